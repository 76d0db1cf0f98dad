"""Names the phrases and habits that raised a score."""

from collections import defaultdict
from itertools import pairwise

from humanizer.detector.features import Reading, describe, lexicon
from humanizer.detector.model import ORDINARY, Model

PREDICTABLE = "wording that a language model finds very predictable"
_MOST = 5
# In log-odds. Anything less moves a score by two or three hundredths.
_WORTH_NAMING = 0.1


def signs(model: Model, readings: list[Reading], lift: float = 0.0) -> tuple[str, ...]:
    """The strongest first. Single learned words are not named: a writer can do nothing about "their"."""
    raised: defaultdict[str, float] = defaultdict(float, {PREDICTABLE: lift})
    spelled: dict[str, str] = {}
    for reading in readings:
        for entry, written in reading.wording.items():
            if (grade := lexicon()[entry]) != ORDINARY:
                words = entry.split()
                features = [f"wording:{grade}", *words, *map(" ".join, pairwise(words))]
                sign = spelled.setdefault(entry, f"“{written}”")
                raised[sign] += reading.scale * sum(model.weights.get(name, 0.0) for name in features)
        for habit, value in reading.habits.items():
            raised[describe(habit)] += reading.scale * value * model.weights.get(f"habit:{habit}", 0.0)
    strongest = sorted(raised, key=lambda sign: -raised[sign])[:_MOST]
    return tuple(sign for sign in strongest if raised[sign] >= _WORTH_NAMING)
