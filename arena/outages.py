"""Stops calling a model that is down or talks rubbish, tells the operator once, and tries it now and then."""

import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from agents.models import (
    BudgetSpent,
    LanguageModel,
    Meter,
    ModelUnavailable,
    Prompt,
    RequestRejected,
    UnusableReply,
    ping,
)
from agents.models.contract import T
from arena.journal import Journal
from arena.ledger import Ledger, notes
from arena.views.posts import notice

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 30.0, 900.0
RUBBISH_IN_A_ROW = 3
QUIET_SECONDS = 3600
"""A model that comes and goes is reported no more often than this."""


@dataclass
class _Outage:
    reason: str
    is_rubbish: bool = False
    is_costly: bool = False
    was_told: bool = False
    wait: float = 0.0
    retry_at: float = 0.0

    def postpone(self) -> None:
        self.wait = min(self.wait * 2 or FIRST_WAIT, LONGEST_WAIT)
        self.retry_at = time.monotonic() + self.wait


class Outages:
    def __init__(self, ledger: Ledger, journal: Journal) -> None:
        self._ledger = ledger
        self._journal = journal
        self._down: dict[str, _Outage] = {}
        self._rubbish: defaultdict[str, set[int]] = defaultdict(set)
        self._quiet_until: dict[str, float] = {}

    async def recall(self) -> None:
        """Takes over what an earlier run knew, so that a restart neither floods a model nor tells again."""
        async with self._ledger.transaction(write=False) as tx:
            known = await notes.starting_with(tx, notes.OUTAGE)
        for model, reason in known.items():
            self._down.setdefault(model, _Outage(reason, was_told=True))

    def try_now(self) -> None:
        """A person asks for another try."""
        for outage in self._down.values():
            outage.retry_at = 0

    @asynccontextmanager
    async def watching(self, model: LanguageModel, debate: int | None) -> AsyncIterator[None]:
        """Around one question. Only debates count rubbish: a model too weak for a seat may still edit."""
        name = model.name
        outage = self._down.get(name)
        if outage and outage.is_rubbish and debate is None:
            yield
            return
        if outage and time.monotonic() < outage.retry_at:
            raise ModelUnavailable(outage.reason)
        waited = outage.wait if outage else 0
        if outage:
            outage.postpone()  # this question is the one try, and the others go on waiting
        try:
            if outage and outage.is_costly:
                # Each time-out counts at its whole reservation, which would drain the debate that tries.
                with suppress(UnusableReply):
                    await ping(model)
            yield
        except BudgetSpent:
            if outage:
                outage.wait, outage.retry_at = waited, 0  # the try is still to be made
            raise
        except RequestRejected:
            await self._end(name)
            raise
        except ModelUnavailable as error:
            await self._begin(name, str(error), is_costly=error.maybe_billed)
            raise
        except UnusableReply as error:
            # A refusal or an overlong prompt is about one text, and not about the model.
            if debate is not None and error.cause in ("unreadable", "cut_off"):
                self._rubbish[name].add(debate)
                if len(self._rubbish[name]) >= RUBBISH_IN_A_ROW:
                    reason = f"{error} That makes {RUBBISH_IN_A_ROW} debates in a row."
                    await self._begin(name, reason, is_rubbish=True)
                    raise ModelUnavailable(reason) from error
            await self._end(name)
            raise
        if debate is not None:
            self._rubbish[name].clear()
        await self._end(name)

    async def _begin(
        self, model: str, reason: str, *, is_rubbish: bool = False, is_costly: bool = False
    ) -> None:
        if (outage := self._down.get(model)) is None:
            outage = self._down[model] = _Outage(reason)
            outage.postpone()
        outage.reason, outage.is_rubbish, outage.is_costly = reason, is_rubbish, is_costly
        is_news = not outage.was_told and time.monotonic() >= self._quiet_until.get(model, 0)
        if is_news:
            outage.was_told, self._quiet_until[model] = True, time.monotonic() + QUIET_SECONDS
            log.warning("%s is paused: %s", model, reason)
        async with self._ledger.transaction() as tx:
            await notes.write(tx, notes.OUTAGE + model, reason)
            if is_news:
                told = notice("**{} is paused.** {} I keep trying, and debates wait.", model, reason)
                await self._journal.tell_operators(tx, told)

    async def _end(self, model: str) -> None:
        if outage := self._down.pop(model, None):
            log.info("%s answers again.", model)
            async with self._ledger.transaction() as tx:
                await notes.remove(tx, notes.OUTAGE + model)
                if outage.was_told:
                    await self._journal.tell_operators(tx, notice("{} answers again.", model))


@dataclass(frozen=True)
class WatchedModel:
    model: LanguageModel
    outages: Outages
    debate: int | None = None
    """The key of the hypothesis that it argues over."""

    @property
    def name(self) -> str:
        return self.model.name

    async def ask(
        self, prompt: Prompt, reply: type[T], meter: Meter, verify: Callable[[T], None] | None = None
    ) -> T:
        async with self.outages.watching(self.model, self.debate):
            return await self.model.ask(prompt, reply, meter, verify)

    async def write(self, prompt: Prompt, meter: Meter) -> str:
        async with self.outages.watching(self.model, self.debate):
            return await self.model.write(prompt, meter)
