"""How a campaign stands: briefly while it runs, and in full when asked."""

from collections import Counter
from dataclasses import dataclass

from arena import ranking
from arena.campaigns.campaign import Campaign
from arena.campaigns.funnel import Step, funnel
from arena.debate.state import SURVIVING, Hypothesis, Status
from arena.ledger import Transaction, accounts, campaigns
from arena.ledger.scope import Scope


@dataclass(frozen=True)
class Progress:
    counts: Counter[str]
    """By status."""
    is_drafting: bool
    usd: float
    calls: int


@dataclass(frozen=True)
class Standing:
    campaign: Campaign
    members: list[Hypothesis]
    steps: list[Step]
    ranking: ranking.Ranking | None
    entered: int
    """With those that the reader may not see."""
    most: int
    """How many make a shortlist."""

    @property
    def shortlist(self) -> list[Hypothesis]:
        return [h for h in self.members if h.status in SURVIVING][: self.most]

    @property
    def undecided(self) -> list[Hypothesis]:
        """The first of those that need a person before they can go on."""
        return [h for h in self.members if h.status is Status.ESCALATED or h.needs_a_person][: self.most]


async def progress_of(tx: Transaction, c: Campaign) -> Progress:
    bills, is_drafting = await accounts.bills(tx, c), await campaigns.pending(tx, c) is not None
    # A reservation is no spending yet, and would make the sum jump about.
    usd = await accounts.settled_usd(tx, c)
    return Progress(
        await campaigns.counts(tx, c), is_drafting, usd, sum(b.calls - b.unsettled for b in bills)
    )


async def standing_of(tx: Transaction, c: Campaign, scope: Scope, most: int) -> Standing:
    members = await campaigns.members(tx, c, scope)
    steps = funnel(members, await accounts.efforts(tx, c))
    return Standing(
        c, members, steps, await ranking.stored(tx, c), (await campaigns.counts(tx, c)).total(), most
    )
