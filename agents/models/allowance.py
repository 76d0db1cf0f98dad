"""A budget for one piece of work."""

import math
from collections.abc import Iterable
from itertools import count

from agents.models.contract import BudgetSpent, LanguageModel, Meter, Prompt, Spend


def require_room(spent: Iterable[Spend], estimate: Spend, usd: float, tokens: int) -> None:
    """Raises `BudgetSpent` unless the next call fits within both limits."""
    calls = list(spent)
    used = sum(call.usd for call in calls)
    if used + estimate.usd > usd:
        raise BudgetSpent(f"It used ${used:.2f} of ${usd:.2f}; the next call may cost ${estimate.usd:.2f}.")
    used = sum(call.input_tokens + call.output_tokens for call in calls)
    wanted = estimate.input_tokens + estimate.output_tokens
    if used + wanted > tokens:
        raise BudgetSpent(f"It used {used:,} of {tokens:,} tokens; the next call may take {wanted:,}.")


async def ping(model: LanguageModel) -> None:
    """Asks for one word, at nobody's expense. Raises as `write` does."""
    await model.write(Prompt("", "Reply with the one word: ready"), Allowance(math.inf, 10**9))


class Allowance:
    """A meter that counts in memory. Each call is also charged to `account`, if there is one."""

    def __init__(self, usd: float, tokens: int, account: Meter | None = None) -> None:
        self._limits = (usd, tokens)
        self._account = account
        self._numbers = count()
        self._calls: dict[int, Spend] = {}
        self._open: dict[int, int] = {}

    @property
    def usd(self) -> float:
        return sum(call.usd for call in self._calls.values())

    @property
    def tokens(self) -> int:
        return sum(call.input_tokens + call.output_tokens for call in self._calls.values())

    async def reserve(self, model: str, estimate: Spend) -> int:
        require_room(self._calls.values(), estimate, *self._limits)
        number = next(self._numbers)
        self._calls[number] = estimate
        if self._account:
            try:
                self._open[number] = await self._account.reserve(model, estimate)
            except BaseException:
                del self._calls[number]
                raise
        return number

    async def settle(self, reservation: int, actual: Spend) -> None:
        self._calls[reservation] = actual
        if self._account:
            await self._account.settle(self._open.pop(reservation), actual)
