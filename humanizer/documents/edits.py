"""The word-level edits that turn a block's text into its rewrite."""

from humanizer.documents.model import ISLAND, Edit
from humanizer.prose.diff import word_diff


def edits_between(old: str, new: str, offset: int = 0) -> list[Edit]:
    """Both have the same islands. What lies between two of them is compared on its own."""
    edits: list[Edit] = []
    for before, after in zip(old.split(ISLAND), new.split(ISLAND), strict=True):
        at = offset
        for kind, text in word_diff(before, after) if before != after else ():
            end = at if kind == "added" else at + len(text)
            if kind != "same":
                start, _, added = edits.pop() if edits and edits[-1].end == at else (at, at, "")
                edits.append(Edit(start, end, added + text * (kind == "added")))
            at = end
        offset += len(before) + 1
    return [_trimmed(edit, old, offset - len(old) - 1) for edit in edits]


def _trimmed(edit: Edit, old: str, offset: int) -> Edit:
    """What both sides share stays: a leading space, which in the file may be a line break, or a last word."""
    start, end, new = edit
    was = old[start - offset : end - offset]
    if was.startswith(" ") and new.startswith(" "):
        return Edit(start + 1, end, new[1:])
    if was and new.endswith(f" {was}"):
        return Edit(start, start, new.removesuffix(was))
    return Edit(start, end - len(new), "") if new and was.endswith(f" {new}") else edit
