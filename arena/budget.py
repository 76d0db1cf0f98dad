"""Keeps spending on models within its budgets, and records it in the ledger."""

from contextlib import suppress

from agents.models import Allowance, BudgetSpent, Spend, require_room
from arena.debate.state import AUTHORING, Hypothesis
from arena.errors import Unavailable
from arena.ids import LOCAL
from arena.ledger import Ledger, Transaction, accounts, campaigns
from arena.ledger.accounts import Bill, Payer
from config.sections import Budget

HUMANIZER, DRAFTER, RANKER = "humanizer", "drafter", "ranker"

_WHOSE = {"user": "{}'s", "workspace": "This workspace's", "everyone": "Arena's own"}
_RENEWED = {"day": "at midnight UTC", "month": "on the first of the month"}


class PeriodSpent(BudgetSpent):
    """A budget for the day or the month, which time renews and no reviewer can."""


class CampaignSpent(BudgetSpent):
    """A campaign's own budget, which only a person renews."""


class LedgerMeter:
    def __init__(self, ledger: Ledger, payer: Payer, budget: Budget, name: str = "One person") -> None:
        self._ledger = ledger
        self._payer = payer
        self._budget = budget
        self._name = name

    async def reserve(self, model: str, estimate: Spend) -> int:
        async with self._ledger.transaction() as tx:
            await self._require_room(tx, estimate)
            return await accounts.reserve(tx, self._payer, model, estimate)

    async def settle(self, reservation: int, actual: Spend) -> None:
        # The answer is paid for. Rather than lose it, leave the call at its reservation.
        with suppress(Unavailable):
            async with self._ledger.transaction() as tx:
                await accounts.settle(tx, reservation, actual)

    async def _require_room(self, tx: Transaction, estimate: Spend) -> None:
        if self._payer.campaign:
            c = await campaigns.load(tx, self._payer.campaign)
            try:
                require_room(_spends(await accounts.bills(tx, c)), estimate, c.usd, c.tokens)
            except BudgetSpent as error:
                raise CampaignSpent(f"The budget of {c.id} is spent. {error}") from None
        wanted = {"usd": estimate.usd, "tokens": estimate.input_tokens + estimate.output_tokens}
        for (whose, period, unit), used in (await accounts.spent(tx, self._payer)).items():
            setting = f"{unit}_per_{period}" if whose == "everyone" else f"{unit}_per_{whose}_{period}"
            limit = getattr(self._budget, setting, None)
            is_exempt = whose == "user" and self._payer.person == LOCAL
            if limit is not None and not is_exempt and wanted[unit] and used + wanted[unit] > limit:
                amount = f"${limit:.2f}" if unit == "usd" else f"{limit:,} tokens"
                raise PeriodSpent(
                    f"{_WHOSE[whose].format(self._name)} budget of {amount} a {period} (budget.{setting}) "
                    f"has no room for another call. It is renewed {_RENEWED[period]}."
                )


class HypothesisMeter(LedgerMeter):
    def __init__(self, ledger: Ledger, h: Hypothesis, budget: Budget) -> None:
        super().__init__(ledger, payer_of(h), budget, h.sponsor.name)
        self._h = h
        self._limits = (budget.usd_per_hypothesis * h.budgets, budget.tokens_per_hypothesis * h.budgets)

    async def _require_room(self, tx: Transaction, estimate: Spend) -> None:
        require_room(_spends(await accounts.bills(tx, self._h)), estimate, *self._limits)
        await super()._require_room(tx, estimate)


def payer_of(h: Hypothesis) -> Payer:
    seat = DRAFTER if h.stage == AUTHORING else h.phase
    return Payer(h.workspace, h.sponsor.id, seat, h.key, h.campaign if h.managed else None, h.stage)


def _spends(bills: list[Bill]) -> list[Spend]:
    return [Spend(bill.input_tokens, bill.output_tokens, usd=bill.usd) for bill in bills]


def ranking_meter(ledger: Ledger, workspace: str, person: str, budget: Budget) -> Allowance:
    account = LedgerMeter(ledger, Payer(workspace, person, RANKER), budget)
    return Allowance(budget.usd_per_ranking, budget.tokens_per_ranking, account)


def rewrite_meter(ledger: Ledger, workspace: str, person: str, budget: Budget) -> Allowance:
    account = LedgerMeter(ledger, Payer(workspace, person, HUMANIZER), budget)
    return Allowance(budget.usd_per_rewrite, budget.tokens_per_rewrite, account)


def document_meter(ledger: Ledger, workspace: str, person: str, budget: Budget) -> Allowance:
    account = LedgerMeter(ledger, Payer(workspace, person, HUMANIZER), budget)
    return Allowance(budget.usd_per_document, budget.tokens_per_document, account)
