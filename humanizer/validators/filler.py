"""Takes out wording that claims nothing, so that an entailment model does not miss it in a rewrite."""

import re
from functools import cache

from humanizer.tables import table


def plain(sentence: str) -> str:
    """For a model's eyes only, and done to both texts alike. Empty if the sentence is all filler."""
    text = " ".join(sentence.replace("’", "'").split())
    for pattern, replacement in _rules():
        text = pattern.sub(replacement, text).strip()
    if not any(character.isalnum() for character in text):
        return ""
    # "pH" and "mRNA" keep their case.
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


@cache
def _rules() -> list[tuple[re.Pattern[str], str]]:
    data = table("meaning")

    def either(name: str) -> str:
        return f"(?:{'|'.join(data[name])})"

    rules = [
        (rf"\b{either('frames')} ", ""),
        (rf"^(?:{either('openers')}, ){{1,3}}", ""),
        (rf"^{either('empty_sentences')}[.!:]?$", ""),
        *((rf"\b(?:{stock})\b", simple) for stock, simple in data["plainer"]),
    ]
    return [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in rules]
