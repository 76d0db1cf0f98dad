"""Drives running hypotheses, one step at a time, until each needs a person."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from filelock import FileLock, Timeout

from agents.builtin import BuiltinAgent
from agents.llm import ModelAgent
from agents.models import BudgetSpent, LanguageModel, ModelUnavailable, RequestRejected, UnusableReply
from agents.turns import Agent
from arena.background import Background
from arena.budget import HypothesisMeter, PeriodSpent
from arena.debate import evidence, referee
from arena.debate.briefs import RECENT_REMARKS, brief_for
from arena.debate.events import PASSING, Event, PauseCause, Paused, Player, Resumed
from arena.debate.flow import Work, escalation, next_step
from arena.debate.replay import apply
from arena.debate.simulating import Examiner
from arena.debate.state import Hypothesis, Phase, Status
from arena.errors import Unavailable
from arena.journal import Journal
from arena.ledger import Ledger, hypotheses, notes
from arena.queue import FairQueue
from arena.simulator import Simulator
from config import BUILTIN, Settings
from scoring import Cause

log = logging.getLogger(__name__)

_LOOK_SECONDS = 2


class Driver:
    def __init__(
        self,
        settings: Settings,
        ledger: Ledger,
        journal: Journal,
        simulator: Simulator,
        model_named: Callable[[str, int], LanguageModel],
    ) -> None:
        self._settings = settings
        self._ledger = ledger
        self._journal = journal
        self._simulator = simulator
        self._model_named = model_named
        self.queue = FairQueue(settings.limits.debates_at_once)
        self.background = Background()
        self._runs: dict[int, asyncio.Task[None]] = {}
        self._steps: dict[int, asyncio.Task[list[Event]]] = {}
        self._changed: set[int] = set()
        self._unsaved: dict[int, tuple[int, list[Event]]] = {}
        """Turns that the ledger could not take, each with the revision that it was made for."""
        self.breakdowns = 0
        """How many runs have ended because the ledger or its folder could not be used."""

    def start(self, key: int, sponsor: str) -> None:
        """Drives the hypothesis in the background when its turn comes, unless somebody does already.

        One that is paused for a cause that passes gets a try, which leaves no trace if it meets that again.
        """
        if key not in self._runs:
            self._runs[key] = asyncio.create_task(self._run(key, self.queue.join(key, sponsor)))

    def restart(self, h: Hypothesis) -> None:
        """A person changed the hypothesis, so the step under way is of no more use."""
        if step := self._steps.get(h.key):
            step.cancel()
        if h.status is Status.RUNNING:
            self._changed.add(h.key)
            self.start(h.key, h.sponsor.id)
        else:
            self.queue.let_through(h.key)  # to find that there is nothing to do

    async def idle(self) -> None:
        while self._runs:
            await asyncio.wait(list(self._runs.values()))

    async def close(self) -> None:
        """Ends all runs. Their hypotheses stay `running`, and go on at the next turn when driven again."""
        runs = list(self._runs.values())
        for run in runs:
            run.cancel()
        await asyncio.gather(*runs, return_exceptions=True)

    async def _run(self, key: int, called: asyncio.Event) -> None:
        try:
            await called.wait()
            while True:
                self._changed.discard(key)
                with FileLock(self._settings.home / "locks" / f"{key}.lock", blocking=False):
                    while await self._step(key):
                        pass
                # Looking again after the lock is released catches a command that came just before.
                if not await self._is_running(key) and key not in self._changed:
                    break
        except Timeout:
            log.debug("Another process drives hypothesis %s.", key)
        except (Unavailable, OSError) as error:
            self.breakdowns += 1
            log.error("A debate stopped and will go on from its last turn: %s", error)
        finally:
            del self._runs[key]
            self._changed.discard(key)
            self.queue.leave(key)

    async def _is_running(self, key: int) -> bool:
        async with self._ledger.transaction(write=False) as tx:
            return await hypotheses.status(tx, key) is Status.RUNNING

    async def _step(self, key: int) -> bool:
        """Whether there may be another."""
        await self.background.give_way()
        async with self._ledger.transaction(write=False) as tx:
            h = await hypotheses.load(tx, key)
        revision, cause = h.revision, h.paused_for
        if h.status is not Status.RUNNING and cause not in PASSING:
            return False
        made_for, events = self._unsaved.pop(key, (None, []))
        if made_for != revision:
            resumed: list[Event] = [Resumed()] if cause else []
            for event in resumed:
                apply(h, event)
            if (done := await self._unless_interrupted(h)) is None:
                return True
            if cause and any(isinstance(event, Paused) and event.cause in PASSING for event in done):
                return False
            events = resumed + done
        try:
            return await self._commit(key, revision, events)
        except Unavailable:
            self._unsaved[key] = (revision, events)
            raise
        except Exception:
            return await self._commit(key, revision, [_fault(h)])

    async def _unless_interrupted(self, h: Hypothesis) -> list[Event] | None:
        step = self._steps[h.key] = asyncio.create_task(self._work(h))
        try:
            while not (await asyncio.wait([step], timeout=_LOOK_SECONDS))[0]:
                if await self._stopped_elsewhere(h):
                    step.cancel()
            return None if step.cancelled() else step.result()
        finally:
            del self._steps[h.key]
            if step.cancel():
                await asyncio.wait([step])

    async def _stopped_elsewhere(self, h: Hypothesis) -> bool:
        """Another process, such as `arena stop`, cannot reach this one's solver."""
        with suppress(Unavailable):
            async with self._ledger.transaction(write=False) as tx:
                return not await hypotheses.may_run(tx, h.key)
        return False

    async def _commit(self, key: int, revision: int, events: list[Event]) -> bool:
        """Whether it is running afterwards."""
        async with self._ledger.transaction() as tx:
            now = await hypotheses.load(tx, key)
            if now.revision == revision:
                await self._journal.record(tx, now, events)
        about = {
            "workspace": now.workspace,
            "hypothesis": now.id,
            "event": [type(e).__name__ for e in events],
        }
        log.info("After a step, it is %s.", now.status, extra=about)
        return now.status is Status.RUNNING

    async def _work(self, h: Hypothesis) -> list[Event]:
        try:
            match next_step(h, self._settings):
                case Work.CHECK:
                    return [await evidence.check_version(h, self._settings)]
                case Work.CHECK_REPAIR:
                    checked = await evidence.check_repair(h, self._settings)
                    return await self._examiner(h).check_repair(checked)
                case Work.SIMULATE:
                    if paused := await self._paused_by_operator():
                        return [paused]
                    async with self._showing(h, "The solver"):
                        return await self._examiner(h).simulate()
                case Work.TURN:
                    return await self._turn(h)
            # The settings changed since the last turn, and the journal will add what now follows.
            return []
        except PeriodSpent as error:
            return [Paused(cause=PauseCause.BUDGET, reason=str(error))]
        except BudgetSpent as error:
            return [escalation(h, Cause.BUDGET, str(error))]
        except UnusableReply as error:
            return [escalation(h, Cause.UNUSABLE_REPLY, f"As {h.phase}, {error}")]
        except RequestRejected as error:
            return [Paused(cause=PauseCause.FAULT, reason=str(error))]
        except ModelUnavailable as error:
            return [Paused(cause=PauseCause.OUTAGE, reason=str(error))]
        except Unavailable:
            raise
        except Exception:
            return [_fault(h)]

    async def _turn(self, h: Hypothesis) -> list[Event]:
        if paused := await self._paused_by_operator():
            return [paused]
        async with self._ledger.transaction(write=False) as tx:
            brief = brief_for(h, await hypotheses.remarks(tx, h.key, RECENT_REMARKS))
        player = Player(holder=self._settings.holder(h.phase))
        points = self._settings.points
        async with AsyncExitStack() as progress:
            agent: Agent = BuiltinAgent()
            if player.holder != BUILTIN:
                meter = HypothesisMeter(self._ledger, h, self._settings.budget)
                agent = ModelAgent(self._model_named(player.holder, h.key), meter)
                await progress.enter_async_context(self._showing(h, f"The {h.phase} ({player.holder})"))
            if h.phase is Phase.CHALLENGE:
                return [referee.challenged(h, await agent.challenge(brief), player, points)]
            if h.phase is Phase.DEFEND:
                return [referee.defended(h, await agent.defend(brief), player)]
            return referee.judged(h, await agent.judge(brief), player, points)

    def _examiner(self, h: Hypothesis) -> Examiner:
        name, meter = self._settings.modeller, HypothesisMeter(self._ledger, h, self._settings.budget)
        return Examiner(h, self._simulator, self._model_named(name, h.key) if name else None, meter)

    async def _paused_by_operator(self) -> Paused | None:
        async with self._ledger.transaction(write=False) as tx:
            reason = await notes.read(tx, notes.PAUSE)
        return None if reason is None else Paused(cause=PauseCause.OPERATOR, reason=reason)

    @asynccontextmanager
    async def _showing(self, h: Hypothesis, who: str) -> AsyncIterator[None]:
        async with AsyncExitStack() as shown:
            for screen in self._journal.screens:
                await shown.enter_async_context(screen.working(h, who))
            yield


def _fault(h: Hypothesis) -> Paused:
    """A bug of ours must not leave a hypothesis running for ever with nobody told."""
    log.exception("The debate on %s met a fault.", h.id)
    return Paused(
        cause=PauseCause.FAULT, reason="Arena met a fault of its own; the operator's log has the details."
    )
