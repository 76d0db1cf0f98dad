"""Which options no other beats on every objective."""

import math
from collections.abc import Sequence


def undominated(options: Sequence[Sequence[float]], maximise: Sequence[bool]) -> list[bool]:
    def beats(one: Sequence[float], other: Sequence[float]) -> bool:
        # Converting units leaves equal values a rounding apart.
        better = [
            (a > b) == more for a, b, more in zip(one, other, maximise, strict=True) if not math.isclose(a, b)
        ]
        return bool(better) and all(better)

    return [not any(beats(rival, option) for rival in options) for option in options]
