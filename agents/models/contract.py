"""What callers give a model, what they get back, and how a call can fail."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel

T = TypeVar("T", bound=BaseModel)
Cause = Literal["unreadable", "cut_off", "refused", "too_long"]


@dataclass(frozen=True)
class Prompt:
    """`instructions` and `stable` must not change by a byte between turns, or the provider's cache misses."""

    instructions: str
    stable: str
    changing: str = ""
    temperature: float | None = None
    """Sent only to a model that takes one."""


@dataclass(frozen=True)
class Spend:
    """What one call used. `cached_tokens` are the part of `input_tokens` that was read from a cache."""

    input_tokens: int
    output_tokens: int
    cached_tokens: int = 0
    usd: float = 0.0
    price_assumed: bool = False


class Meter(Protocol):
    """The application's budget."""

    async def reserve(self, model: str, estimate: Spend) -> int:
        """Set the estimate aside and name the reservation, or raise `BudgetSpent`."""

    async def settle(self, reservation: int, actual: Spend) -> None:
        """Replace a reservation with what was used. One that is never settled stays spent."""


class BudgetSpent(Exception):
    """The budget has no room for another call."""


class ModelUnavailable(Exception):
    """The model cannot answer now. The message names the model, the cause and the remedy."""

    maybe_billed = False


class RequestRejected(ModelUnavailable):
    """The provider turned down this very request. It may well take others."""


class UnusableReply(Exception):
    """The model gave nothing that can be used, and asking again did not or would not help."""

    def __init__(self, message: str, cause: Cause = "unreadable") -> None:
        super().__init__(message)
        self.cause = cause


class LanguageModel(Protocol):
    @property
    def name(self) -> str:
        """The full name, such as `anthropic:claude-sonnet-5-5`."""

    async def ask(
        self, prompt: Prompt, reply: type[T], meter: Meter, verify: Callable[[T], None] | None = None
    ) -> T:
        """The model's answer as a `reply`. `verify` raises ValueError to reject a well-formed one.

        Raises `BudgetSpent`, `ModelUnavailable` or `UnusableReply`.
        """

    async def write(self, prompt: Prompt, meter: Meter) -> str:
        """The model's whole answer as it wrote it, from one request. Raises as `ask` does."""
