"""Orders hypotheses by pairwise judging."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.models import LanguageModel, Meter
from arena.campaigns.campaign import Campaign
from arena.debate.state import Hypothesis
from arena.ledger import Ledger, Transaction


@dataclass(frozen=True)
class Placing:
    key: int
    number: int
    """With `key`, of the hypothesis."""
    strength: float | None = None
    low: float | None = None
    high: float | None = None
    """Its Bradley–Terry strength with the 95% interval. None where no model judged."""


@dataclass(frozen=True)
class Ranking:
    placings: tuple[Placing, ...]
    """The best first."""
    judges: tuple[str, ...] = ()
    """Without any, the order is by what checks and simulations verified."""
    comparisons: int = 0
    note: str = ""
    """What a reader must know, such as that the budget ended it early."""


async def rank(
    ledger: Ledger,
    judges: Sequence[LanguageModel],
    meter: Meter,
    entrants: Sequence[Hypothesis],
    campaign: Campaign | None,
) -> Ranking:
    raise NotImplementedError


async def stored(tx: Transaction, campaign: Campaign) -> Ranking | None:
    """The campaign's latest ranking."""
    raise NotImplementedError


def calls_needed(entrants: int) -> int:
    raise NotImplementedError
