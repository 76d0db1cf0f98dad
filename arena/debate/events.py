"""The events of a hypothesis, as the ledger stores them.

An event records what was decided, so replaying old events never applies today's rules to them. Class and
field names are the storage format: add fields with defaults, and rename nothing without a migration.
"""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from science import Finding, FlawKind
from science.simulations.claims import Verdict
from science.simulations.trials import Trial
from scoring import Cause, Merit, RepairState, Route, Severity, Stance


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Person(Record):
    id: str
    name: str


class Player(Record):
    """Who took a turn."""

    holder: str
    """`builtin`, `person` or a model's full name."""
    person: Person | None = None


class Standing(StrEnum):
    """Where a critique stands. The first three are open."""

    PENDING = "pending"
    UPHELD = "upheld"
    AMBIGUOUS = "ambiguous"
    DISMISSED = "dismissed"
    MISQUOTED = "misquoted"
    REPEAT = "repeat"
    FIXED = "fixed"
    VANISHED = "vanished"
    OVERRIDDEN = "overridden"
    ACCEPTED = "accepted"


class PauseCause(StrEnum):
    STOPPED = "stopped"
    STEP = "step"
    PERSON = "person"
    REASON = "reason"
    OUTAGE = "outage"
    FAULT = "fault"
    BUDGET = "budget"
    OPERATOR = "operator"
    CAMPAIGN = "campaign"
    """Its campaign was stopped or has spent its budget."""


PASSING = (PauseCause.OUTAGE, PauseCause.BUDGET, PauseCause.OPERATOR)
"""Causes that pass, after which a debate in chat goes on by itself."""


class Critique(Record):
    id: str
    kind: FlawKind | None = None
    severity: Severity = Severity.MAJOR
    quote: str = ""
    argument: str
    standing: Standing = Standing.PENDING
    finding: Finding | None = None
    """The failed check that proves it."""
    player: Player | None = None
    simulated: bool = False
    """Whether it is a solver's refutation."""

    @property
    def prover(self) -> str:
        return "the simulation" if self.simulated else "a check"


class Reply(Record):
    critique: str
    stance: Stance
    argument: str


class Ruling(Record):
    critique: str
    standing: Standing
    severity: Severity
    reason: str


class Award(Record):
    merit: Merit
    points: int
    holder: str
    critique: str = ""


class Event(Record):
    by: Person | None = None
    """The person who caused it, if one did."""


class Submitted(Event):
    by: Person
    text: str
    campaign: int = 0
    filtered: bool = False
    """Its campaign holds no debates."""
    drafter: str = ""
    """The model that wrote it, if one did."""


class Redrafted(Event):
    text: str
    drafter: str


class Dropped(Event):
    """A campaign's rules rejected it."""

    reason: str
    duplicate_of: int = 0
    """The number of the hypothesis that it is merged into."""


class Revised(Event):
    by: Person
    text: str


class Started(Event):
    """A person set the debate going, for the first time or again."""

    rounds: int = 0
    step: bool = False
    high_stakes: bool = False


class Checked(Event):
    findings: tuple[Finding, ...]
    unread: tuple[str, ...] = ()
    critiques: tuple[Critique, ...] = ()
    """New flaws, and what became of those that earlier checks found."""


class Challenged(Event):
    player: Player
    critiques: tuple[Critique, ...] = ()
    assessment: str = ""
    experiment: str = ""
    high_stakes: bool = False
    awards: tuple[Award, ...] = ()


class Defended(Event):
    player: Player
    replies: tuple[Reply, ...] = ()
    text: str = ""
    """The repair on offer, if there is one."""
    note: str = ""


class RepairChecked(Event):
    findings: tuple[Finding, ...]
    unread: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    new_values: tuple[str, ...] = ()
    """The numbers in the repair that the text did not have."""
    trial: Trial | None = None
    unsettled: str = ""
    """Why it does not answer a solver's refutation, should the judge uphold one."""
    picture: bytes = Field(b"", exclude=True, repr=False)


class Judged(Event):
    player: Player
    rulings: tuple[Ruling, ...] = ()
    repair: RepairState = RepairState.NONE
    reason: str = ""
    experiment: str = ""
    awards: tuple[Award, ...] = ()
    split: bool = False
    """Whether the judges of a panel disagreed."""


class Adopted(Event):
    """The repair on offer became a version."""

    fixed: tuple[str, ...]
    awards: tuple[Award, ...] = ()


class Routed(Event):
    route: Route
    stage: int
    cause: Cause | None = None
    reason: str = ""


class Simulated(Event):
    trial: Trial
    finding: Finding | None
    """None if an earlier result on this version stands."""
    critiques: tuple[Critique, ...] = ()
    picture: bytes = Field(b"", exclude=True, repr=False)
    """For the post. The ledger has the plot's data with the run."""


class SimulationSkipped(Event):
    pass


class ReviewOpened(Event):
    pass


class Paused(Event):
    cause: PauseCause
    reason: str = ""


class Resumed(Event):
    """The cause of a pause has passed."""


class Decided(Event):
    by: Person
    decision: Literal["approve", "go_on", "extend", "reject", "return"]
    stage: int
    reason: str = ""
    allowance: Cause | None = None
    """The spent limit that this decision renews."""
    reason_owed: bool = False


class Objected(Event):
    """A critique outside the challenger's turn, such as a reviewer's reason for a return."""

    critique: Critique


class Overridden(Event):
    by: Person
    critiques: tuple[str, ...]
    reason: str


class Withdrawn(Event):
    by: Person
    reason: str = ""


class Reopened(Event):
    by: Person
    reason: str = ""


class Measured(Event):
    """A result from the lab, compared with the version that was the latest."""

    by: Person
    text: str
    """The measurement, as in "deflection = 11.6 ± 0.3 mm"."""
    verdict: Verdict | None
    """None where the text predicts nothing to compare it with."""
    message: str
    """The comparison, in a sentence or two."""
    quote: str = ""
    """The prediction."""
    version: int


class Remarked(Event):
    """Something that a person wrote in the thread. Agents read it; it changes no state."""

    by: Person
    text: str
