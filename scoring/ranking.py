"""Bradley–Terry strengths from pairs that were judged in both orders, and which pairs to judge next.

The item shown first wins with the chance σ(its strength − the other's + the judge's liking for first place).
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Array = NDArray[np.floating[Any]]

Pair = tuple[int, int]

Z95, _SURE = 1.96, 0.975
# The prior on strengths is normal. No one width gives honest intervals both for a field of near-equals
# and for a spread one, so the fit averages over these, each by how well it explains the answers.
_SPREADS = (0.5, 0.75, 1.1, 1.6, 2.3, 3.3, 4.7, 6.7)
_BIAS_SPREAD = 2.0
# Until the answers show otherwise, the two orders of a pair count as one opinion given twice.
_DOUBT = 1.0
# Uncorrected, the 95% intervals covered 93% on seeds 0 to 79 of bench/ranking.py.
_WIDENING = 1.08


class Bout(NamedTuple):
    """Both scores are `a`'s: 1 for a win, 0.5 for a tie and 0 for a loss."""

    a: int
    b: int
    shown_first: float
    shown_second: float
    judge: int = 0


@dataclass(frozen=True)
class Fit:
    strengths: "Array"
    """In log-odds, with a mean of zero."""
    covariance: "Array"
    biases: tuple[float, ...]
    """Each judge's log-odds for the item shown first."""
    echo: float
    """How far a pair's second answer only repeats its first: 0 if independent, 1 if it adds nothing."""
    ahead: "Array"
    """The chance that each row's item is stronger than each column's."""

    def interval(self, item: int) -> tuple[float, float]:
        strength, half = float(self.strengths[item]), Z95 * math.sqrt(max(self.covariance[item, item], 0))
        return strength - half, strength + half

    def places(self, item: int) -> tuple[int, int]:
        """Its best and worst place, counting only the items that differ from it at 95%."""
        above, below = self.ahead[:, item] > _SURE, self.ahead[item] > _SURE
        return 1 + int(above.sum()), len(above) - int(below.sum())


class _Posterior(NamedTuple):
    """A mixture of normals, one for each width of the prior."""

    shares: "Array"
    means: "Array"
    covariances: "Array"

    @property
    def mean(self) -> "Array":
        return self.shares @ self.means

    @property
    def covariance(self) -> "Array":
        apart = self.means - self.mean
        within: Array = (self.shares[:, None, None] * self.covariances).sum(axis=0)
        return within + (apart.T * self.shares) @ apart

    def ahead(self, items: int) -> "Array":
        """Taken at each width, since doubt about how far ahead one is must not become doubt that it is."""
        import numpy as np

        chances = np.zeros((items, items))
        for share, mean, covariance in zip(self.shares, self.means, self.covariances, strict=True):
            gaps, variances = _differences(mean, covariance, items)
            z = gaps / (_WIDENING * variances**0.5)
            # The normal distribution function to 0.0003. numpy has no erf.
            chances += share * (0.5 + 0.5 * np.tanh(0.79788 * (z + 0.044715 * z**3)))
        return chances


def _differences(mean: "Array", covariance: "Array", items: int) -> tuple["Array", "Array"]:
    """How much stronger each row's item is than each column's, and the variance of that."""
    strengths, own = mean[:items], covariance.diagonal()[:items]
    return strengths[:, None] - strengths, (own[:, None] + own - 2 * covariance[:items, :items]).clip(1e-12)


def pairs_needed(items: int) -> int:
    """⌈n·log₂ n⌉, or every pair if that is fewer, as it is up to 6 items."""
    return min(items * (items - 1) // 2, math.ceil(items * math.log2(items))) if items > 1 else 0


def next_round(items: int, bouts: Sequence[Bout], tried: Collection[Pair]) -> list[Pair]:
    """The untried pairs that would teach most, with no item in two. Empty once the schedule is over."""
    import numpy as np

    # One middling prior is enough to choose pairs by, at a twentieth of the cost.
    now = _Answers(items, bouts).posterior(0.7, (2.3,))
    gaps, variances = _differences(now.mean, now.covariance, items)
    met = Counter(item for pair in tried for item in pair)
    left = pairs_needed(items) - len(tried)
    # Pairs kept from an earlier ranking can fill the count while a newcomer has hardly been seen.
    newcomers = [item for item in range(items) if met[item] < min(items - 1, math.log2(items))]
    # Rounded, so that equal pairs are chosen alike on every machine.
    worth = (variances / np.cosh(gaps / 2) ** 2).round(9)
    np.fill_diagonal(worth, -1)
    for a, b in tried:
        worth[a, b] = worth[b, a] = -1
    pairs: list[Pair] = []
    for a in sorted(range(items), key=met.__getitem__):
        b = int(worth[a].argmax())
        if worth[a, b] >= 0 and (len(pairs) < left or (left <= 0 and a in newcomers)):
            pairs.append((min(a, b), max(a, b)))
            worth[[a, b], :] = worth[:, [a, b]] = -1
    return pairs


def fit(items: int, bouts: Sequence[Bout]) -> Fit:
    import numpy as np

    answers = _Answers(items, bouts)
    # Each needs the other, and two passes settle both.
    rough = answers.posterior(0.5).mean
    echo = answers.echo(answers.posterior(1 / (1 + answers.echo(rough))).mean)
    found = answers.posterior(1 / (1 + echo))
    mean, covariance = found.mean, found.covariance
    # Only differences are known, so strengths are given against the field's mean.
    centre = np.eye(items) - 1 / max(items, 1)
    biases = tuple(map(float, mean[items:]))
    covariance = _WIDENING**2 * centre @ covariance[:items, :items] @ centre
    return Fit(centre @ mean[:items], covariance, biases, echo, found.ahead(items))


class _Answers:
    """One row for each answer. The parameters are the strengths, then the judges' biases."""

    def __init__(self, items: int, bouts: Sequence[Bout]) -> None:
        import numpy as np

        self._items = items
        self._size = items + 1 + max((bout.judge for bout in bouts), default=0)
        rows = [(x.a, x.b, items + x.judge) for x in bouts] + [(x.b, x.a, items + x.judge) for x in bouts]
        self._terms = np.array(rows, dtype=int).reshape(-1, 3)
        self._signs = np.array([1.0, -1.0, 1.0])
        self._cells = (self._terms[:, :, None] * self._size + self._terms[:, None, :]).ravel()
        self._won = np.array([x.shown_first for x in bouts] + [1 - x.shown_second for x in bouts])

    def echo(self, at: "Array") -> float:
        """From how much less the two orders disagree than independent answers would."""
        chances = self._chances(at)
        forth, back = (self._won - chances).reshape(2, -1)
        return max(0.0, 1 - float(((forth + back) ** 2).sum() / ((chances * (1 - chances)).sum() + _DOUBT)))

    def posterior(self, weight: float, spreads: Sequence[float] = _SPREADS) -> _Posterior:
        """By Laplace's approximation at each width of the prior."""
        import numpy as np

        at: Array = np.zeros(self._size)
        modes, covariances, evidence = [], [], []
        for spread in spreads:
            prior = np.where(np.arange(self._size) < self._items, spread, _BIAS_SPREAD) ** -2.0
            at, curvature = self._mode(at, prior, weight)
            covariances.append(np.linalg.inv(curvature))
            modes.append(at + self._skew(at, covariances[-1], weight))
            volume = np.log(prior).sum() - np.linalg.slogdet(curvature)[1]
            evidence.append(self._height(at, prior, weight) + volume / 2)
        shares = np.exp(np.array(evidence) - max(evidence))
        return _Posterior(shares / shares.sum(), np.array(modes), np.array(covariances))

    def _mode(self, at: "Array", prior: "Array", weight: float) -> tuple["Array", "Array"]:
        import numpy as np

        size, signs = self._size, self._signs
        for _ in range(100):
            chances = self._chances(at)
            pulls = np.outer(self._won - chances, signs).ravel()
            bends = np.outer(chances * (1 - chances), np.outer(signs, signs)).ravel()
            slope = weight * np.bincount(self._terms.ravel(), pulls, size) - prior * at
            curvature = weight * np.bincount(self._cells, bends, size**2).reshape(size, size) + np.diag(prior)
            step = np.linalg.solve(curvature, slope)
            longest = abs(step).max()
            # A full Newton step can overshoot where the curve is flat.
            at = at + step / max(1.0, longest / 2)
            if longest < 1e-3:
                break
        return at, curvature

    def _skew(self, at: "Array", covariance: "Array", weight: float) -> "Array":
        """From the mode to the mean. Wins bound a strength from below only, so the mode is too modest."""
        import numpy as np

        chances, signs = self._chances(at), self._signs
        variances = covariance.ravel()[self._cells].reshape(-1, 9) @ np.outer(signs, signs).ravel()
        pulls = np.outer(chances * (1 - chances) * (chances - 0.5) * variances, signs).ravel()
        return weight * covariance @ np.bincount(self._terms.ravel(), pulls, self._size)

    def _chances(self, at: "Array") -> "Array":
        import numpy as np

        chances: Array = 0.5 + 0.5 * np.tanh(at[self._terms] @ self._signs / 2)
        return chances

    def _height(self, at: "Array", prior: "Array", weight: float) -> float:
        import numpy as np

        odds = at[self._terms] @ self._signs
        return float(weight * (self._won * odds - np.logaddexp(0, odds)).sum() - (prior * at**2).sum() / 2)
