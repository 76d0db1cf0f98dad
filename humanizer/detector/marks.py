"""Marks of a human hand, which chat models smooth away. They only ever lower a score.

Several are commonest in plain and in non-native English: short words, repeated words, few commas.
"""

import re
import statistics

_WORD = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_NUMBER = re.compile(r"\b\d[\d.,]*")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")
# How far back, in words of four letters or more, a word counts as repeated.
_NEARBY = 15


def marks(text: str, sentences: list[str]) -> dict[str, float]:
    """`sentences` are the text's finished ones. Counts are damped, so that no one mark decides."""
    words = _WORD.findall(text.lower())
    # Any answer repeats the words of its question.
    statements = " ".join(sentence for sentence in sentences if not sentence.endswith("?"))
    longer = [word for word in _WORD.findall(statements.lower()) if len(word) >= 4]
    lengths = [len(sentence.split()) for sentence in sentences]
    repeats = sum(word in longer[max(0, at - _NEARBY) : at] for at, word in enumerate(longer))
    unbroken = sum("," not in sentence and len(sentence.split()) >= 20 for sentence in sentences)
    short_share = sum(len(word) <= 4 for word in words) / max(len(words), 1)
    # Shares are weighed like counts, which grow with the length.
    size = len(words) ** 0.5
    return {
        "uneven_sentences": size * min(max(0.0, spread(lengths) - 0.3), 0.4) / 2 if len(lengths) > 2 else 0.0,
        "long_sentences": sum(length > 38 for length in lengths) ** 0.7,
        "few_commas": unbroken**0.7,
        "repeated_words": repeats**0.7,
        "short_words": size * max(0.0, short_share - 0.35) * 2,
        "colons": (text.count(":") + text.count(";")) ** 0.7,
        "numbers": len(_NUMBER.findall(text)) ** 0.5,
        "names": len(_NAME.findall(text)) ** 0.5,
    }


def spread(lengths: list[int]) -> float:
    """The standard deviation over the mean."""
    return statistics.stdev(lengths) / statistics.fmean(lengths)
