"""Stage 1: has a campaign's hypotheses drafted, or takes them from its file, and merges those that repeat."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass, field

from agents import drafter
from agents.drafter import PREDICTION, Assignment
from agents.models import BudgetSpent, LanguageModel, ModelUnavailable, UnusableReply
from arena.budget import DRAFTER, LedgerMeter
from arena.campaigns.campaign import Campaign, Variant
from arena.campaigns.duplicates import ALIKE, Wording
from arena.debate.events import Dropped, Event, Routed, Submitted
from arena.debate.state import AUTHORING, Status
from arena.ids import format_id
from arena.journal import Journal
from arena.ledger import Ledger, Transaction, accounts, campaigns, hypotheses
from arena.ledger.accounts import Payer
from arena.ledger.campaigns import Pending
from arena.text import clean
from config import Settings
from scoring import Route

BATCH = 5
"""Drafts in one call. More would be cut off, and fewer would repeat the prompt too often."""
_FILE_BATCH = 50
_EXAMPLES = 3


async def assignment_for(tx: Transaction, c: Campaign) -> Assignment:
    keys = await hypotheses.listed(tx, c.scope, [Status.APPROVED], _EXAMPLES, newest_first=True)
    counts = [(count.kind, count.proven + count.valid) for count in await accounts.flaw_counts(tx, c.scope)]
    approved = [(await hypotheses.load(tx, key)).text for key in keys]
    return Assignment(c.problem, tuple(approved), tuple(count for count in counts[:4] if count[1]))


def checkpoint_one(text: str) -> list[Event]:
    """Code holds it, since a debate before the free checks would pay for what those find."""
    if re.search(rf"(?m)^{PREDICTION}(?=.*[^\W\d]).*\d", text):
        return []
    return [Routed(route=Route.REJECT, stage=AUTHORING, reason="It makes no prediction with a number in it.")]


def merger(into: int) -> Dropped:
    return Dropped(reason=f"It is merged into {format_id(into)}, which says the same.", duplicate_of=into)


@dataclass
class Drafting:
    c: Campaign
    settings: Settings
    ledger: Ledger
    journal: Journal
    model: LanguageModel | None
    """None for a campaign from a file."""
    entered: int = 0
    _distinct: list[tuple[int, Wording]] = field(default_factory=list)

    async def recall(self) -> None:
        async with self.ledger.transaction(write=False) as tx:
            members = await campaigns.members(tx, self.c)
        self.entered = len(members)
        firsts = (h for h in members if not (h.dropped and h.dropped.duplicate_of))
        self._distinct = [
            (h.number, Wording.of(h.versions[0].text)) for h in firsts if self._can_stand(h.versions[0].text)
        ]

    async def next_batch(self, pending: Pending) -> None:
        """Raises as a model does."""
        c, began = self.c, time.monotonic()
        payer = Payer(c.workspace, c.person.id, DRAFTER, campaign=c.key, stage=AUTHORING)
        meter = LedgerMeter(self.ledger, payer, self.settings.budget, c.person.name)
        batch, left = pending[:_FILE_BATCH], pending[_FILE_BATCH:]
        if self.model:
            async with self.ledger.transaction(write=False) as tx:
                assignment = await assignment_for(tx, c)
            count, earlier = min(BATCH, c.wanted - self.entered), [w.text for _, w in self._distinct]
            texts = await drafter.draft(assignment, count, earlier, self.entered // BATCH, self.model, meter)
            batch = [(None, clean(text)) for text in texts]
        wordings = [Wording.of(text) for _, text in batch]
        originals = await self._originals(wordings, meter)
        async with self.ledger.transaction() as tx:
            if await campaigns.pending(tx, c) is None:
                return  # Its author was erased meanwhile.
            for (label, _), wording, original in zip(batch, wordings, originals, strict=True):
                await self._enter(tx, label, wording, original)
            await campaigns.set_pending(tx, c, left if self.entered < c.wanted else None)
            await accounts.add_effort(tx, payer, time.monotonic() - began)

    async def _originals(self, wordings: list[Wording], meter: LedgerMeter) -> list[Wording | None]:
        """For each, the earlier one that it repeats."""
        earlier = [wording for _, wording in self._distinct]
        originals: list[Wording | None] = []
        doubtful: dict[int, Wording] = {}
        for at, wording in enumerate(wordings):
            originals.append(next(filter(wording.says, earlier), None))
            if originals[-1] is None:
                nearest = max(earlier, key=wording.likeness, default=None) if self.model else None
                if nearest and wording.likeness(nearest) >= ALIKE:
                    doubtful[at] = nearest
                earlier += [wording] * self._can_stand(wording.text)
        if doubtful and self.model:
            # The drafts are paid for, and are kept even if this question fails.
            with suppress(BudgetSpent, ModelUnavailable, UnusableReply):
                pairs = [(nearest.text, wordings[at].text) for at, nearest in doubtful.items()]
                for at, is_same in zip(
                    doubtful, await drafter.same_ideas(pairs, self.model, meter), strict=True
                ):
                    originals[at] = doubtful[at] if is_same else None
        for at, original in enumerate(originals):
            if original in wordings[:at]:  # which may itself have been merged
                originals[at] = originals[wordings.index(original)] or original
        return originals

    def _can_stand(self, text: str) -> bool:
        """Nothing is merged into a draft that is on its way out."""
        return self.model is None or not checkpoint_one(text)

    async def _enter(
        self, tx: Transaction, label: str | None, wording: Wording, original: Wording | None
    ) -> None:
        c, name = self.c, self.model.name if self.model else ""
        h = await hypotheses.create(tx, c.workspace, c.audience, None, label, None)
        is_filtered = c.variant is Variant.FILTER
        events: list[Event] = [
            Submitted(by=c.person, text=wording.text, campaign=c.key, filtered=is_filtered, drafter=name)
        ]
        if original:
            number = next(number for number, known in self._distinct if known == original)
            events.append(merger(number))
        elif self._can_stand(wording.text):
            self._distinct.append((h.number, wording))
        else:
            events += checkpoint_one(wording.text)
        await self.journal.record(tx, h, events)
        self.entered += 1
