"""The one door to language models. Importing it loads no provider's SDK."""

from agents.models.allowance import Allowance, ping, require_room
from agents.models.contract import (
    BudgetSpent,
    LanguageModel,
    Meter,
    ModelUnavailable,
    Prompt,
    RequestRejected,
    Spend,
    UnusableReply,
)
from agents.models.prices import estimated, price_is_known
from agents.models.registry import Models

__all__ = [
    "Allowance",
    "BudgetSpent",
    "LanguageModel",
    "Meter",
    "ModelUnavailable",
    "Models",
    "Prompt",
    "RequestRejected",
    "Spend",
    "UnusableReply",
    "estimated",
    "ping",
    "price_is_known",
    "require_room",
]
