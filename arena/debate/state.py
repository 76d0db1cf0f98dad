"""A hypothesis as its events leave it."""

from dataclasses import dataclass, field
from enum import StrEnum

from arena.debate.events import (
    PASSING,
    Award,
    Critique,
    Decided,
    Dropped,
    Measured,
    Overridden,
    PauseCause,
    Paused,
    Person,
    Player,
    RepairChecked,
    Reply,
    Routed,
    Standing,
)
from arena.ids import format_id
from science import Finding
from science import Status as CheckStatus
from science.simulations.claims import Verdict
from science.simulations.trials import Trial
from scoring import Cause, RepairState, Route, Severity

AUTHORING, ANALYTICAL, SIMULATION, REVIEW = 1, 2, 3, 4
LIMITS = (Cause.ROUND_LIMIT, Cause.BUDGET)


class Status(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    PAUSED = "paused"
    ESCALATED = "escalated"
    IN_REVIEW = "in_review"
    APPROVED = "approved"
    RETURNED = "returned"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


WAITING = (Status.ESCALATED, Status.IN_REVIEW)
SURVIVING = (Status.IN_REVIEW, Status.APPROVED)
CLOSED = (Status.APPROVED, Status.REJECTED, Status.WITHDRAWN)


class Phase(StrEnum):
    """What a round needs next. The first three are the seats' names."""

    CHALLENGE = "challenger"
    DEFEND = "defender"
    JUDGE = "judge"
    ROUTE = "route"


@dataclass(frozen=True)
class Place:
    """Where a debate is shown."""

    platform: str
    channel: str
    anchor: str | None = None
    """The message that the thread hangs from."""
    thread: str | None = None


@dataclass(frozen=True)
class Version:
    text: str
    player: Player
    is_repair: bool = False
    note: str = ""
    new_values: tuple[str, ...] = ()


@dataclass
class Case:
    """A critique and what has happened to it."""

    critique: Critique
    standing: Standing
    severity: Severity
    version: int
    """The version on which it was raised or last ruled on."""
    reply: Reply | None = None
    defender: Player | None = None
    ruling: str = ""
    upheld_before: bool = False

    @property
    def id(self) -> str:
        return self.critique.id

    @property
    def outcome(self) -> str:
        """`proven`, `valid` or `invalid`, or nothing if it was never decided."""
        if self.critique.finding or self.upheld_before:
            return "proven" if self.critique.finding else "valid"
        return "invalid" if self.standing in (Standing.DISMISSED, Standing.MISQUOTED) else ""

    @property
    def is_open(self) -> bool:
        return self.standing in (Standing.PENDING, Standing.UPHELD, Standing.AMBIGUOUS)


@dataclass
class Offer:
    """A repair that is not a version yet."""

    version: Version
    checked: RepairChecked | None = None

    @property
    def passes_checks(self) -> bool:
        return self.checked is not None and not self.checked.faults


@dataclass
class Hypothesis:
    key: int
    workspace: str
    number: int
    place: Place | None = None
    audience: str = ""
    """The private channel or direct message that it is confined to, if any."""
    revision: int = 0
    """Counts the events that changed it. A turn prepared for an older revision is discarded."""

    author: Person = field(default_factory=lambda: Person(id="", name=""))
    sponsor: Person = field(default_factory=lambda: Person(id="", name=""))
    """Who last set the debate going, and so pays for it and stands in the queue."""
    versions: list[Version] = field(default_factory=list)
    findings: tuple[Finding, ...] | None = None
    """Of the latest version; None until it has been checked."""
    earlier_findings: tuple[Finding, ...] = ()
    """Of the last version that was checked before a revision."""
    unread: tuple[str, ...] = ()
    trial: Trial | None = None
    """The simulation of the latest version. Its finding is among the others."""
    refutation: Trial | None = None
    """The last one that refuted any version."""
    rerun: bool = False
    """A reviewer wants it simulated again, past the cache."""
    cases: dict[str, Case] = field(default_factory=dict)
    overrides: list[Overridden] = field(default_factory=list)
    awards: list[Award] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    measurements: list[Measured] = field(default_factory=list)
    experiment: str = ""
    players: dict[str, Player] = field(default_factory=dict)
    """Who last held each seat."""

    status: Status = Status.OPEN
    stage: int = ANALYTICAL
    phase: Phase = Phase.CHALLENGE
    offer: Offer | None = None
    repair: RepairState = RepairState.NONE
    failed_repair: str = ""
    setbacks: int = 0

    rounds: int = 0
    rounds_before_version: int = 0
    rounds_wanted: int = 0
    rounds_forgiven: int = 0
    """The rounds that had been held when a reviewer last renewed the round limit."""
    budgets: int = 1
    step: bool = False
    turn_granted: bool = False

    campaign: int = 0
    managed: bool = False
    """Its campaign drives it and pays for it, until a person acts on it."""
    filtered: bool = False
    generated: bool = False
    """The latest draft is a model's, so stage 1 means another draft."""
    redrafts: int = 0
    redraft_reason: str = ""
    reached: int = AUTHORING
    """The furthest stage of the latest draft."""
    dropped: Dropped | None = None
    split: bool = False

    high_stakes: bool = False
    version_seen: int = 0
    card: int = 0
    """The number of the latest review card. It is live while the status is one of WAITING."""
    escalation: Routed | None = None
    pause: Paused | None = None
    decision: Decided | None = None
    reason_owed_by: Person | None = None

    @property
    def id(self) -> str:
        return format_id(self.number)

    @property
    def text(self) -> str:
        return self.versions[-1].text

    @property
    def version(self) -> int:
        return len(self.versions)

    @property
    def cause(self) -> Cause | None:
        """Why it is escalated, while it is."""
        return self.escalation.cause if self.escalation and self.status is Status.ESCALATED else None

    @property
    def paused_for(self) -> PauseCause | None:
        return self.pause.cause if self.pause and self.status is Status.PAUSED else None

    @property
    def is_shown(self) -> bool:
        """A campaign reports on its own hypotheses, until one gets a thread."""
        return self.place is not None or not self.managed

    @property
    def needs_a_person(self) -> bool:
        """Whether it is paused for a cause that neither time nor its campaign ends."""
        return self.paused_for not in (None, *PASSING, PauseCause.CAMPAIGN)

    @property
    def is_simulated(self) -> bool:
        return self.trial is not None and self.trial.verdict in (Verdict.SUPPORTED, Verdict.REFUTED)

    @property
    def waived(self) -> frozenset[str]:
        findings = (case.critique.finding for case in self.having(Standing.OVERRIDDEN))
        return frozenset(finding.fingerprint for finding in findings if finding)

    @property
    def failing(self) -> list[Finding]:
        """The failed checks that no reviewer has waived."""
        waived = self.waived
        return [
            f for f in self.findings or () if f.status is CheckStatus.FAIL and f.fingerprint not in waived
        ]

    @property
    def major_flaws(self) -> list[Case]:
        return [case for case in self.having(Standing.UPHELD) if case.severity is Severity.MAJOR]

    @property
    def contested(self) -> bool:
        """Whether the defender and the judge have anything to speak about."""
        return bool(self.major_flaws or self.having(Standing.PENDING))

    @property
    def repair_awaits_reviewer(self) -> bool:
        """Whether a repair passed the checks, no judge settled it, and a reviewer's ✅ would adopt it."""
        return (
            self.cause in (Cause.AMBIGUOUS, Cause.PANEL_SPLIT, Cause.UNUSABLE_REPLY)
            and self.offer is not None
            and self.offer.passes_checks
            and bool(self.having(Standing.UPHELD))
        )

    def owes_reason(self, person: Person) -> bool:
        return self.reason_owed_by is not None and self.reason_owed_by.id == person.id

    def having(self, *standings: Standing) -> list[Case]:
        return [case for case in self.cases.values() if case.standing in standings]

    def points(self, seat: str) -> int:
        return sum(award.points for award in self.awards if award.merit.seat == seat)

    def critique_id(self, offset: int = 0) -> str:
        """The id for the next critique, or for one `offset` after it."""
        return f"C{len(self.cases) + offset + 1}"
