"""Writes events to the ledger together with the posts that they owe."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from arena.debate.events import Event
from arena.debate.flow import next_step
from arena.debate.state import Hypothesis
from arena.ids import platform_of
from arena.ledger import Transaction, hypotheses, mailbox
from arena.ledger.mailbox import Address
from arena.views.posts import Post, merged
from arena.views.thread import posts_for
from config import Settings


class Screen(Protocol):
    """A platform on which debates are shown."""

    def posted(self, h: Hypothesis, posts: Sequence[Post]) -> None:
        """These posts were committed. If the hypothesis has a place, they are in the outbox too."""

    def working(self, h: Hypothesis, who: str) -> AbstractAsyncContextManager[None]:
        """Shows that a model or a solver is at work."""


class Journal:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.screens: list[Screen] = []
        self.couriers: dict[str, Callable[[str], None]] = {}
        """For each platform that this process serves, what delivers a lane of the outbox."""

    async def record(
        self, tx: Transaction, h: Hypothesis, events: Sequence[Event], preface: Sequence[Post] = ()
    ) -> list[Post]:
        """Appends the events and every event that follows from them by the rules alone."""
        posts = list(preface)
        pending = list(events)
        previous = None
        while isinstance(event := pending.pop(0) if pending else next_step(h, self._settings), Event):
            await hypotheses.append(tx, h, event)
            posts += posts_for(event, h, previous)
            previous = event
        posts = merged(posts)
        if h.place:
            await self._owe(tx, h.key, h.place.platform, posts)
        if posts and h.is_shown:
            tx.after_commit.append(lambda: self._show(h, posts))
        return posts

    async def reply(self, tx: Transaction, address: Address, posts: Sequence[Post]) -> None:
        await self._owe(tx, address, address.platform, posts)

    async def tell_operators(self, tx: Transaction, post: Post) -> None:
        for user in self._settings.service.operators:
            platform = platform_of(user)
            await self.reply(tx, Address(platform=platform, person=f"{platform}:{user}"), [post])

    async def _owe(self, tx: Transaction, to: int | Address, platform: str, posts: Sequence[Post]) -> None:
        for post in posts:
            await mailbox.owe(tx, to, platform, post)
        if posts and (wake := self.couriers.get(platform)):
            tx.after_commit.append(lambda: wake(to.lane if isinstance(to, Address) else str(to)))

    def _show(self, h: Hypothesis, posts: Sequence[Post]) -> None:
        for screen in self.screens:
            screen.posted(h, posts)
