"""Takes the paragraph out of whatever a model wrapped round it.

A wrapper is removed only if the original has nothing like it, since a writer may well begin with "Here is",
and only if the rest of the reply does not need it to cover the original.
"""

import re
import unicodedata

from humanizer.prose.sentences import sentences
from humanizer.prose.spans import PLACEHOLDER
from humanizer.validators.facts.words import content

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_THINKING = re.compile(rf"(?is)\A.*[<\[]/{_THOUGHT}[>\]]|[<\[]{_THOUGHT}[>\]].*\Z")
_ENCLOSED = re.compile(
    r"(?ms)(?:^|(?<=: ))[<\[](?P<name>[A-Za-z][A-Za-z_:-]{0,40})(?: [^<>\[\]\n]{0,80})?[>\]]"
    r"(?P<inner>(?:(?![<\[](?P=name)[>\]]).)*?)(?P<close>[<\[]/(?P=name)[>\]])(?!\S)"
)
_TAG = re.compile(r"(?i)</?(?:data[-\w]{0,20}|answer|output|paragraph|rewrite|text|p)>|<\|\w{1,20}\|>")
_FENCED = re.compile(r"(?s)```\w{0,20}\n(.*?)\n?```")
_RULE = re.compile(r"(?:\A|(?<=\s))(?:-{3,}+|\*{3,}+|_{3,}+)(?=\s|\Z)")
_PIECE = r"(?:version|paragraph|text|rewrite|revision|rendition|edit|passage|sentence|rewording|take)s?"
_EDITED = (
    r"(?:re-?writ|revis|edit|refin|polish|correct|proofread|improv|rephras|reword|humani[sz]|updat|enhanc)\w*"
)
_ASSENT = r"(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|got it|understood|no problem)"
_OPENINGS = [
    re.compile(rf"\A{pattern}\s*", re.IGNORECASE)
    for pattern in (
        rf"{_ASSENT}(?:[!.]|(?:,| ?[—–-])(?= ?(?:so )?(?:here|let['’]s|I['’](?:d|ll)|I can)\b))",
        r"(?:I(?:['’]d| would|['’]m| am) (?:be )?(?:happy|glad) to|I can(?: certainly)?|happy to)"
        r" (?:help|assist)[^.!:\n]{0,60}[.!]",
        r"(?:so )?(?:here(?:['’]s| is| are)|below is|the following is|let['’]s|let me"
        r"|I(?:['’]ve| have|['’]ll))\b"
        rf"(?=[^:\n.]{{0,120}}\b(?:{_PIECE}|{_EDITED})\b)[^:\n.]{{0,250}}(?::|\.?(?=\n))",
        r"here (?:it is|you go)[:.!]",
        rf"[#* ]{{0,6}}(?:the )?(?:(?:{_EDITED}|final)(?: {_PIECE})?|after|output|(?:option|version) \d)"
        r"(?: (?:is|to edit))?(?:\*{0,2}:\*{0,2}|\*{0,2}(?=\n))",
    )
]
_CLOSING = re.compile(
    r"(?:(?<=[.!?\"”\]]) +|\n)[(*#_ ]{0,6}(?P<opening>"
    r"(?:please )?(?:let me know|feel free to)|(?:I )?hope (?:this|that|it) (?:helps|captures|works|is what)"
    r"|if you(?:['’]d)? (?:need|like|want|would like) (?:any |me |further|more|additional)"
    r"|would you like (?:me|any)|(?:do you )?want me to|is there anything else"
    rf"|(?:in )?(?:this|the|my) (?:{_EDITED} (?:version|paragraph|text)|rewrite)\b"
    r"|(?:this (?:version|revision)|these (?:changes|edits|revisions)) "
    r"(?:aims?|maintains?|keeps?|preserves?|retains?|incorporates?|uses?|should|adds?|enhances?|improves?)"
    r"|I(?:['’]ve| have)? (?:kept|preserved|removed|replaced|rephrased|corrected|made)\b"
    r"[^.\n]{0,80}\b(?:original|placeholders?|wording|filler|grammar|changes|edits)"
    r"|(?<![.!?\"”\]] )(?:notes?|explanation|(?:key )?(?:changes|edits|corrections)(?: I)?(?: made)?"
    r"|what changed|(?:option|version) 2|alternative(?:ly)?|before)\*{0,2}:)",
    re.IGNORECASE,
)
_INVITATION = re.compile(r"(?i)\b(?:hesitate|reach out|contact (?:me|us)|in touch|(?:let|tell) (?:me|us))")
_QUOTES = {'"': '"', "“": "”", "«": "»", "'": "'", "‘": "’"}
_CITED = re.compile(r"[\"“][^\"“”\n]{1,200}[\"”]")
_FINISHED = re.compile(r"[.!?:…][\"”’')\]*_]{0,3}\s*\Z")
_ABOUT_THE_TEXT = re.compile(rf"(?i)\b(?:here|{_PIECE}|{_EDITED})\b")
_THE_TASK = re.compile(r"(?i)\b(?:paragraph|rewrit)")
_MOST_REMARKS = 3
_PLAIN = {"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2010": "-", "\u2011": "-"}


def cleaned(reply: str, original: str) -> str:
    """The paragraph alone, on one line. Empty if the reply holds none."""
    text = reply if _THINKING.search(original) else _THINKING.sub("", reply)
    text = _without_hidden(text, original)
    text = _ENCLOSED.sub(lambda pair: pair[0] if pair["close"] in original else pair["inner"], text)
    text = _TAG.sub(lambda tag: tag[0] if tag[0] in original else "", text).strip()
    if "```" not in original and (fenced := _FENCED.search(text)):
        text = fenced[1]
    text = _without_openings(text, original)
    if not _RULE.search(original):
        text = next((part for part in _RULE.split(text) if part.strip()), "")
        text = _without_openings(text.strip(), original)
    text = _without_remarks(_without_closing(text, original), original)
    if "**" not in original:
        text = re.sub(r"\*\*([^*\n]{1,2000})\*\*", r"\1", text)
    if not original.startswith(">"):
        text = re.sub(r"(?m)^> ?", "", text)
    return " ".join(filter(None, re.split(r"[ \t\r\n]+", _unquoted(text.strip(), original))))


def _without_hidden(text: str, original: str) -> str:
    new = set(text) - set(original) - {"\n", "\t"}
    plain = {c: "" if unicodedata.category(c) in ("Cc", "Cf") else _PLAIN.get(c, c) for c in new}
    return text.translate(str.maketrans(plain))


def _without_openings(text: str, original: str) -> str:
    kept = rest = text
    for opening in _OPENINGS:
        found, own = opening.match(rest), opening.match(original)
        # Where the writer opens that way too, only one that a line break sets apart is the model's.
        if found and (not own or ("\n" in found[0] and opening.match(rest[found.end() :]))):
            rest = rest[found.end() :]
            is_apart = "\n" in found[0] or bool(_RULE.match(rest))
            if _is_spare(text.removesuffix(rest), rest, original, edge=0, is_apart=is_apart):
                kept = rest
    return kept


def _without_closing(text: str, original: str) -> str:
    """A writer's own "Let me know" may come back in other words, so they are counted, not compared."""
    own = len(_CLOSING.findall(f"\n{original}"))
    found = list(_CLOSING.finditer(text))
    remarks = (
        [match for match in found if match[0][0] == "\n"] if own or _INVITATION.search(original) else found
    )
    for remark in remarks if len(found) > own else ():
        rest, cut = text[: remark.start()], text[remark.start() :]
        if _is_spare(cut, rest, original, edge=-1, is_apart=cut[0] == "\n"):
            return rest
    return text


def _without_remarks(text: str, original: str) -> str:
    """Without the first and last lines that stand apart and are about something else."""
    for _ in range(_MOST_REMARKS):
        first, _, rest = text.strip().partition("\n")
        is_apart = _FINISHED.search(first) or re.match(r"[#*]", first) or re.match(r"\s*\n", rest)
        if not (is_apart and _is_remark(first, rest, original, edge=0)):
            break
        text = rest
    for _ in range(_MOST_REMARKS):
        rest, _, last = text.strip().rpartition("\n")
        is_apart = _FINISHED.search(rest[-200:]) or re.search(r"\n\s*\Z", rest[-200:])
        if not (is_apart and _is_remark(last, rest, original, edge=-1)):
            break
        text = rest
    return text


def _is_remark(line: str, rest: str, original: str, *, edge: int) -> bool:
    if not rest.strip() or PLACEHOLDER.search(line):
        return False
    if re.match(r"#{1,6} ", line) and not original.startswith("#"):
        return _is_spare(line, rest, original, edge=edge, is_apart=True)
    words = content(line)
    if 4 * len(words & content(original)) > len(words):
        return False
    stop = line.rstrip(" \r*_")[-1:]
    if (stop == "?" and "?" not in original) or (stop == ":" and _ABOUT_THE_TEXT.search(line)):
        return True
    # Otherwise it may be one of the writer's sentences in other words.
    return _covers(rest, original, edge)


def _is_spare(cut: str, rest: str, original: str, *, edge: int, is_apart: bool) -> bool:
    """Whether the reply can do without its start (edge 0) or its end (edge -1)."""
    words = content(_CITED.sub("", cut))
    only_here = (words & content(original)) - content(rest)
    is_foreign = not only_here or 3 * len(only_here) < len(words)
    # With as many statements left as the original has, the one at the edge may be there in other words.
    has_room = len(_statements(rest)) >= len(_statements(original))
    is_covered = not rest.strip() or has_room or _covers(rest, original, edge)
    if is_apart or (_THE_TASK.search(cut) and not _THE_TASK.search(original)):
        return is_foreign or is_covered
    return is_foreign and is_covered


def _covers(text: str, original: str, edge: int) -> bool:
    """Whether a text has the words of the original's first or last statement."""
    wanted = content((_statements(original) or [original])[edge])
    return 3 * len(wanted & content(text)) >= len(wanted)


def _statements(text: str) -> list[str]:
    return [part for sentence in sentences(text) for part in sentence.split(": ") if " " in part]


def _unquoted(text: str, original: str) -> str:
    """Without quotation marks round the whole, or round each line."""
    if _inside(original) is not None:
        return text
    if (whole := _inside(text)) is not None:
        return whole
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    bare = [line if PLACEHOLDER.fullmatch(line) else _inside(line) for line in lines]
    is_own = original[:1] in _QUOTES and original[-1:] in _QUOTES.values()
    return text if is_own or None in bare else "\n".join(filter(None, bare))


def _inside(text: str) -> str | None:
    """What stands between the first and the last character, if they are a pair of quotation marks."""
    opening, closing = text[:1], _QUOTES.get(text[:1])
    stop = "." if text.endswith(f"{closing}.") else ""
    text = text.removesuffix(stop)
    if not closing or len(text) <= 2 or not text.endswith(closing):
        return None
    inner, depth = text[1:-1], 0
    for mark in re.finditer(f"[{opening}{closing}]", inner):
        before, after = inner[mark.start() - 1 : mark.start()], inner[mark.end() : mark.end() + 1]
        if mark[0] in "'’" and before.isalpha() and (after.isalpha() or (before == "s" and not depth)):
            continue  # an apostrophe
        opens = mark[0] == opening and (opening != closing or before in " \n([—")
        depth += 1 if opens else -1
        if depth < 0:
            return None
    return inner.strip() + stop
