"""Keeps spending on models within its budgets, and records it in the ledger."""

from agents.models import Allowance, Meter, Spend, require_room
from arena.debate.state import Hypothesis
from arena.ledger import Ledger, Transaction, accounts
from arena.ledger.accounts import Payer
from config.settings import Budget

HUMANIZER = "humanizer"


class LedgerMeter:
    def __init__(self, ledger: Ledger, payer: Payer) -> None:
        self._ledger = ledger
        self._payer = payer

    async def reserve(self, model: str, estimate: Spend) -> int:
        async with self._ledger.transaction() as tx:
            await self._require_room(tx, estimate)
            return await accounts.reserve(tx, self._payer, model, estimate)

    async def settle(self, reservation: int, actual: Spend) -> None:
        async with self._ledger.transaction() as tx:
            await accounts.settle(tx, reservation, actual)

    async def _require_room(self, tx: Transaction, estimate: Spend) -> None:
        """The limits that are counted in the ledger."""


class HypothesisMeter(LedgerMeter):
    def __init__(self, ledger: Ledger, h: Hypothesis, budget: Budget) -> None:
        super().__init__(ledger, Payer(h.workspace, h.author.id, h.phase, h.key))
        self._h = h
        self._limits = (budget.usd_per_hypothesis * h.budgets, budget.tokens_per_hypothesis * h.budgets)

    async def _require_room(self, tx: Transaction, estimate: Spend) -> None:
        bills = await accounts.bills(tx, self._h)
        spent = [Spend(bill.input_tokens, bill.output_tokens, usd=bill.usd) for bill in bills]
        require_room(spent, estimate, *self._limits)


def rewrite_meter(ledger: Ledger, workspace: str, person: str, budget: Budget) -> Meter:
    account = LedgerMeter(ledger, Payer(workspace, person, HUMANIZER))
    return Allowance(budget.usd_per_rewrite, budget.tokens_per_rewrite, account)
