"""A campaign, as the ledger keeps it."""

from dataclasses import dataclass
from enum import StrEnum

from arena.debate.events import Person
from arena.debate.state import Place
from arena.ids import format_campaign
from arena.ledger.scope import Scope

MAX_HYPOTHESES = 1000


class Variant(StrEnum):
    FILTER = "filter"
    """Checks and simulations only. What fails is dropped."""
    REFINERY = "refinery"
    """With debates, repairs and redrafts."""


class State(StrEnum):
    PROPOSED = "proposed"
    RUNNING = "running"
    WAITING = "waiting"
    """For a cause that passes, such as an outage or a daily budget."""
    STOPPED = "stopped"
    SPENT = "spent"
    DONE = "done"


LIVE = (State.RUNNING, State.WAITING)


@dataclass
class Campaign:
    workspace: str
    audience: str
    person: Person
    problem: str
    variant: Variant
    wanted: int
    imported: bool
    usd: float
    tokens: int
    """With `usd`, its budget."""
    place: Place | None = None
    state: State = State.PROPOSED
    reason: str = ""
    """Why it is in that state, or why it has fewer hypotheses than were wanted."""
    key: int = 0
    number: int = 0

    @property
    def id(self) -> str:
        return format_campaign(self.number)

    @property
    def scope(self) -> Scope:
        """What its prompts may draw on: nothing that its own readers cannot see."""
        return Scope(self.workspace, ("", self.audience))
