"""Takes one campaign from wherever it stands to its end. The cheap stages come first."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from agents.models import LanguageModel, Meter, Spend, UnusableReply
from arena import ranking
from arena.budget import RANKER, LedgerMeter, PeriodSpent, payer_of
from arena.campaigns.campaign import LIVE, Campaign, State
from arena.campaigns.drafting import Drafting, merger
from arena.campaigns.duplicates import Wording
from arena.debate import evidence
from arena.debate.events import PASSING, PauseCause, Started
from arena.debate.state import ANALYTICAL, REVIEW, SURVIVING, Hypothesis, Status
from arena.driver import Driver
from arena.journal import Journal
from arena.ledger import Ledger, Transaction, accounts, campaigns, hypotheses, notes
from arena.ledger.accounts import Payer
from config import Settings

_BARREN_BATCHES = _FAULTS_IN_A_ROW = 3


class Halt(Exception):
    """The campaign cannot go on now."""

    def __init__(self, state: State, reason: str) -> None:
        super().__init__(reason)
        self.state = state


def is_unfinished(h: Hypothesis) -> bool:
    return h.managed and h.status in (Status.OPEN, Status.RUNNING, Status.PAUSED) and not h.needs_a_person


@dataclass
class CampaignWork:
    c: Campaign
    settings: Settings
    ledger: Ledger
    journal: Journal
    driver: Driver
    model_named: Callable[[str], LanguageModel]
    _faults: int = 0

    async def run(self) -> None:
        """Raises `Halt`, or as a model does."""
        await self._draft()
        async with self.ledger.transaction(write=False) as tx:
            members = [h for h in await campaigns.members(tx, self.c) if is_unfinished(h)]
        members = [await self._check(h) for h in members]
        # Those that fail no check go first, so that a budget that ends early has bought the most.
        await self._drive([h.key for h in sorted(members, key=lambda h: bool(h.failing or h.redraft_reason))])
        await self._rank()

    async def _draft(self) -> None:
        name = None if self.c.imported else self.settings.drafter
        model = self.model_named(name) if name else None
        drafting, failures = Drafting(self.c, self.settings, self.ledger, self.journal, model), 0
        await drafting.recall()
        while True:
            async with self.ledger.transaction(write=False) as tx:
                await self.require_leave(tx)
                if (pending := await campaigns.pending(tx, self.c)) is None:
                    return
            if not (model or self.c.imported):
                raise Halt(State.STOPPED, "No model is set any more to draft its hypotheses.")
            try:
                await drafting.next_batch(pending)
                await self.made_progress()
                failures = 0
            except UnusableReply as error:
                if (failures := failures + 1) == _BARREN_BATCHES:
                    await self._end_drafting(drafting.entered, str(error))

    async def _end_drafting(self, entered: int, why: str) -> None:
        if not entered:
            raise Halt(State.STOPPED, f"No draft could be used. {why}")
        async with self.ledger.transaction() as tx:
            await campaigns.set_pending(tx, self.c, None)

    async def _check(self, h: Hypothesis) -> Hypothesis:
        if h.status is not Status.OPEN or h.findings is not None or h.stage != ANALYTICAL:
            return h
        began, checked = time.monotonic(), await evidence.check_version(h, self.settings)
        async with self.ledger.transaction() as tx:
            await accounts.add_effort(tx, payer_of(h), time.monotonic() - began)
            now = await hypotheses.load(tx, h.key)
            if now.revision == h.revision:
                await self.journal.record(tx, now, [checked])
        return now

    async def _drive(self, keys: list[int]) -> None:
        held: list[int] = []

        async def lane() -> None:
            while keys and not held:
                if is_unfinished(h := await self._drive_one(keys.pop(0))):
                    held.append(h.key)

        lanes = [asyncio.create_task(lane()) for _ in range(self.settings.campaigns.at_once)]
        try:
            await asyncio.gather(*lanes)
        finally:
            for task in lanes:
                task.cancel()
        # What was held may only have met the others' reservations, so the rest go one at a time.
        for key in held + keys:
            h = await self._drive_one(key)
            if is_unfinished(h):
                state = State.SPENT if h.paused_for is PauseCause.CAMPAIGN else State.WAITING
                raise Halt(
                    state, h.pause.reason if h.paused_for and h.pause else f"{h.id} could not be driven."
                )

    async def _drive_one(self, key: int) -> Hypothesis:
        async with self.ledger.transaction() as tx:
            await self.require_leave(tx)
            h = await hypotheses.load(tx, key)
            if not is_unfinished(h):
                return h
            if h.status is not Status.RUNNING and h.paused_for not in PASSING:
                await self.journal.record(tx, h, [Started()])
        await self.driver.drive(key, self.c.person.id)
        async with self.ledger.transaction(write=False) as tx:
            h = await hypotheses.load(tx, key)
        self._faults = self._faults + 1 if h.needs_a_person and h.managed else 0
        if self._faults >= _FAULTS_IN_A_ROW and h.pause:
            raise Halt(State.STOPPED, h.pause.reason or "A person now holds a seat.")
        if not is_unfinished(h):
            await self.made_progress()
        return h

    async def _rank(self) -> None:
        c, began = self.c, time.monotonic()
        async with self.ledger.transaction() as tx:
            await self.require_leave(tx)
            survivors = await self._distinct_survivors(tx)
        payer = Payer(c.workspace, c.person.id, RANKER, campaign=c.key, stage=REVIEW)
        meter = _RankingMeter(self, LedgerMeter(self.ledger, payer, self.settings.budget, c.person.name))
        judges = list(map(self.model_named, self.settings.judges))
        if judges and len(survivors) > ranking.MOST_ENTRANTS:
            by_key = {h.key: h for h in survivors}
            by_evidence = await ranking.rank(self.ledger, [], meter, survivors, None)
            survivors = [by_key[placing.key] for placing in by_evidence.placings[: ranking.MOST_ENTRANTS]]
        await ranking.rank(self.ledger, judges, meter, survivors, c)
        async with self.ledger.transaction() as tx:
            await accounts.add_effort(tx, payer, time.monotonic() - began)

    async def _distinct_survivors(self, tx: Transaction) -> list[Hypothesis]:
        """Repairs and redrafts may have made two the same."""
        survivors, firsts = [], dict[object, Hypothesis]()
        for h in sorted(await campaigns.members(tx, self.c, self.c.scope), key=lambda h: h.number):
            if h.status in SURVIVING:
                first = firsts.setdefault(Wording.of(h.text).sentences, h)
                if first is not h and h.managed:
                    await self.journal.record(tx, h, [merger(first.number)])
                else:
                    survivors.append(h)
        return survivors

    async def require_leave(self, tx: Transaction) -> None:
        if (state := (await campaigns.load(tx, self.c.key)).state) not in LIVE:
            raise Halt(state, "")
        if (reason := await notes.read(tx, notes.PAUSE)) is not None:
            raise Halt(State.WAITING, reason)

    async def made_progress(self) -> None:
        if self.c.state is State.WAITING:
            self.c.state = State.RUNNING
            async with self.ledger.transaction() as tx:
                if (now := await campaigns.load(tx, self.c.key)).state is State.WAITING:
                    now.state, now.reason = State.RUNNING, ""
                    await campaigns.save(tx, now)


@dataclass(frozen=True)
class _RankingMeter:
    """A ranking ends early with the campaign's own budget, but waits out whatever passes."""

    work: CampaignWork
    account: Meter

    async def reserve(self, model: str, estimate: Spend) -> int:
        async with self.work.ledger.transaction(write=False) as tx:
            await self.work.require_leave(tx)
        try:
            return await self.account.reserve(model, estimate)
        except PeriodSpent as error:
            raise Halt(State.WAITING, str(error)) from None

    async def settle(self, reservation: int, actual: Spend) -> None:
        await self.account.settle(reservation, actual)
        if actual.output_tokens:
            await self.work.made_progress()
