"""What a platform tells a command, and what the command can do."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from arena.app import App
from arena.commands.spec import Arguments
from arena.debate.events import Challenged, Event, Person, Started
from arena.debate.state import Hypothesis, Place, Status
from arena.errors import Refusal
from arena.ledger import Transaction, hypotheses, mailbox
from arena.views.overview import seating, status_name
from arena.views.posts import Post, notice

Supplement = Callable[[Arguments], Awaitable[Arguments]]


@dataclass(frozen=True)
class Caller:
    """Who asks, and where."""

    workspace: str
    person: Person
    is_reviewer: bool
    place: Place | None = None
    """The chat channel or thread in which they wrote. A terminal has none."""
    current: int | None = None
    """The hypothesis that a terminal is on, which stands in for a thread."""
    can_be_asked: bool = True
    """False for a one-off command in a shell, where no answer can follow."""
    in_private: bool = False
    """Whether only they see the replies, as in a direct message."""

    @property
    def is_alone(self) -> bool:
        return self.in_private or self.place is None


@dataclass(frozen=True)
class Request:
    caller: Caller
    key: str | None = None
    """The platform's id of the event. A second request with the same key does nothing."""
    label: str | None = None
    """The caller's own name for a hypothesis that is submitted."""
    supplement: Supplement | None = None
    """Adds what an attachment or the message replied to holds."""
    say: Callable[[Post], Awaitable[None]] | None = None
    """Shows the caller a post at once, ahead of the replies."""


@dataclass
class Outcome:
    replies: list[Post] = field(default_factory=list)
    """For the caller, where they asked. What the thread is owed goes through the outbox instead."""
    hypothesis: Hypothesis | None = None
    data: list[dict[str, object]] | None = None
    """The answer for programs, if it is not the hypothesis."""
    error: Refusal | None = None


@dataclass
class Context:
    app: App
    request: Request
    arguments: Arguments
    tx: Transaction
    outcome: Outcome = field(default_factory=Outcome)
    afterwards: Callable[[], Awaitable[None]] | None = None
    """Slow work, to be done once the transaction is over."""

    @property
    def caller(self) -> Caller:
        return self.request.caller

    @property
    def person(self) -> Person:
        return self.caller.person

    @property
    def text(self) -> str:
        return self.arguments.text

    @property
    def h(self) -> Hypothesis:
        """The hypothesis that the command is about."""
        assert self.outcome.hypothesis is not None
        return self.outcome.hypothesis

    def reply(self, post: Post) -> None:
        self.outcome.replies.append(post)

    async def say(self, post: Post) -> None:
        if self.request.say:
            await self.request.say(post)
        else:
            self.reply(post)

    def require_reviewer(self, command: str) -> None:
        if not self.caller.is_reviewer:
            raise Refusal(
                "Only a reviewer can `!{}`. The operator names reviewers in the settings; "
                "if none are named, they are those who manage the server.",
                command,
            )

    def require_author(self, command: str) -> None:
        h = self.h
        if not self.caller.is_reviewer and h.author.id != self.person.id:
            raise Refusal("Only {}, who wrote {}, or a reviewer can `!{}` it.", h.author.name, h.id, command)

    async def move_if_homeless(self) -> None:
        """A debate that could get no thread where it was first asked for moves to where it is now."""
        h, here = self.h, self.caller.place
        if here and h.place and h.place.thread is None and h.place.channel != here.channel:
            h.place = here
            await hypotheses.set_place(self.tx, h.key, here)
            await mailbox.readdress(self.tx, h.key, here.platform)
            await self.app.journal.record(self.tx, h, [], [notice("The debate on {} has moved here.", h.id)])

    async def record(self, *events: Event) -> None:
        """Appends events to the hypothesis and drives it on from there."""
        h, here, there = self.h, self.caller.place, self.h.place
        begins = any(isinstance(event, Started | Challenged) for event in events)
        preface = [seating(self.app.settings)] if begins and h.status is Status.OPEN else []
        if here and there is None and (begins or h.status is not Status.OPEN):
            h.place = here
            await hypotheses.set_place(self.tx, h.key, here)
        posts = await self.app.journal.record(self.tx, h, events, preface)
        if here and h.place is None:
            self.outcome.replies += posts
        elif here and there and there.thread != here.channel:
            self.reply(
                notice("{} is now {}. See <#{}>.", h.id, status_name(h), there.thread or there.channel)
            )
        self.tx.after_commit.append(lambda: self.app.driver.restart(h.key))
