"""Makes many model calls, a few at a time."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from agents.models import BudgetSpent, UnusableReply

AT_ONCE = 4

Call = Callable[[], Awaitable[None]]


async def make_all(calls: Iterable[Call]) -> None:
    """Passes over unusable replies. Raises `BudgetSpent` only for a call that found no room alone."""
    waiting = deque(calls)
    failures: list[Exception] = []

    async def work() -> None:
        while waiting and not failures:
            call = waiting.popleft()
            try:
                with suppress(UnusableReply):
                    await call()
            except BudgetSpent:
                # The others' reservations are far larger than what they will use.
                waiting.appendleft(call)
                return
            except Exception as error:
                # Calls in flight are paid for, so they get to finish.
                failures.append(error)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
    if failures:
        raise failures[0]
    for call in waiting:
        with suppress(UnusableReply):
            await call()
