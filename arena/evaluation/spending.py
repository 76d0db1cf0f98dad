"""Charges a run's calls to the real ledger, while its debates are held on throwaway ones."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from agents.models import Allowance, BudgetSpent, LanguageModel, Meter, Prompt, Spend
from agents.models.contract import T
from arena.budget import LedgerMeter
from arena.errors import Unavailable
from arena.ids import LOCAL
from arena.ledger import Ledger
from arena.ledger.accounts import Payer
from config.sections import Budget

EVALUATOR = "evaluator"


def run_meter(ledger: Ledger, workspace: str, budget: Budget, usd: float) -> Allowance:
    return Allowance(usd, sys.maxsize, LedgerMeter(ledger, Payer(workspace, LOCAL, EVALUATOR), budget))


class Tab:
    """One method's calls on one case, each charged to the run."""

    def __init__(self, run: Meter) -> None:
        self._run = run
        self._calls: dict[int, Spend] = {}
        self.refusal = ""
        """Why the run had no room. The driver would take that for the hypothesis's own budget."""

    @property
    def calls(self) -> tuple[Spend, ...]:
        """A request that a provider turned away used nothing, and is no call."""
        return tuple(call for call in self._calls.values() if call.input_tokens)

    async def reserve(self, model: str, estimate: Spend) -> int:
        try:
            reservation = await self._run.reserve(model, estimate)
        except (BudgetSpent, Unavailable) as error:
            is_own = type(error) is BudgetSpent
            self.refusal = f"The run's budget (--budget) is spent. {error}" if is_own else str(error)
            raise BudgetSpent(self.refusal) from error
        self._calls[reservation] = estimate
        return reservation

    async def settle(self, reservation: int, actual: Spend) -> None:
        self._calls[reservation] = actual
        await self._run.settle(reservation, actual)


class _Both:
    def __init__(self, debate: Meter, tab: Tab) -> None:
        self._debate = debate
        self._tab = tab
        self._on_tab: dict[int, int] = {}

    async def reserve(self, model: str, estimate: Spend) -> int:
        # The debate's first: a reservation that it refused must not stay on the real ledger.
        reservation = await self._debate.reserve(model, estimate)
        self._on_tab[reservation] = await self._tab.reserve(model, estimate)
        return reservation

    async def settle(self, reservation: int, actual: Spend) -> None:
        await self._tab.settle(self._on_tab.pop(reservation), actual)
        await self._debate.settle(reservation, actual)


@dataclass(frozen=True)
class ChargedModel:
    """A model whose every call also goes on a tab."""

    model: LanguageModel
    tab: Tab

    @property
    def name(self) -> str:
        return self.model.name

    async def ask(
        self, prompt: Prompt, reply: type[T], meter: Meter, verify: Callable[[T], None] | None = None
    ) -> T:
        return await self.model.ask(prompt, reply, _Both(meter, self.tab), verify)

    async def write(self, prompt: Prompt, meter: Meter) -> str:
        return await self.model.write(prompt, _Both(meter, self.tab))
