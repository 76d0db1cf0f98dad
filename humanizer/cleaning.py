"""Takes the paragraph out of whatever a model wrapped round it.

A wrapper is removed only if the original has nothing like it, since a writer may well begin with "Here is".
"""

import re
import unicodedata

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_THINKING = re.compile(rf"(?is)\A.*</{_THOUGHT}>|<{_THOUGHT}>.*\Z")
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
        rf"{_ASSENT}(?:[!.]|,(?= (?:here|let['’]s|I['’](?:d|ll)|I can)\b))",
        r"I(?:['’]d| would|['’]m| am) (?:be )?(?:happy|glad) to (?:help|assist)[^.!:\n]{0,60}[.!]",
        r"(?:here(?:['’]s| is| are)|below is|the following is|let['’]s|let me|I(?:['’]ve| have|['’]ll))\b"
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
    r"|would you like (?:me|any)|is there anything else"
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
_PLAIN = {"\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2010": "-", "\u2011": "-"}


def cleaned(reply: str, original: str) -> str:
    """The paragraph alone, on one line. Empty if the reply holds none."""
    text = reply if _THINKING.search(original) else _THINKING.sub("", reply)
    text = _without_hidden(text, original)
    text = _TAG.sub(lambda tag: tag[0] if tag[0] in original else "", text).strip()
    if "```" not in original and (fenced := _FENCED.search(text)):
        text = fenced[1]
    text = _without_openings(text, original)
    if not _RULE.search(original):
        text = next((part for part in _RULE.split(text) if part.strip()), "")
        text = _without_openings(text.strip(), original)
    text = _without_closing(text, original)
    if "**" not in original:
        text = re.sub(r"\*\*([^*\n]{1,2000})\*\*", r"\1", text)
    if not original.startswith(">"):
        text = re.sub(r"(?m)^> ?", "", text)
    return _unquoted(" ".join(filter(None, re.split(r"[ \t\r\n]+", text))), original)


def _without_hidden(text: str, original: str) -> str:
    new = set(text) - set(original) - {"\n", "\t"}
    plain = {c: "" if unicodedata.category(c) in ("Cc", "Cf") else _PLAIN.get(c, c) for c in new}
    return text.translate(str.maketrans(plain))


def _without_openings(text: str, original: str) -> str:
    for opening in _OPENINGS:
        found, own = opening.match(text), opening.match(original)
        # Where the writer opens that way too, only one that a line break sets apart is the model's.
        if found and (not own or ("\n" in found[0] and opening.match(text[found.end() :]))):
            text = text[found.end() :]
    return text


def _without_closing(text: str, original: str) -> str:
    """A writer's own "Let me know" may come back in other words, so they are counted, not compared."""
    own = len(_CLOSING.findall(f"\n{original}"))
    found = list(_CLOSING.finditer(text))
    remarks = (
        [match for match in found if match[0][0] == "\n"] if own or _INVITATION.search(original) else found
    )
    return text[: remarks[0].start()] if remarks and len(found) > own else text


def _unquoted(text: str, original: str) -> str:
    closing = _QUOTES.get(text[:1])
    if closing and len(text) > 2 and text.endswith(closing):
        is_own = original[:1] in _QUOTES and original[-1:] in _QUOTES.values()
        return text if is_own else text[1:-1].strip()
    return text
