"""Lets a few things run at once, and has the rest wait. People take turns, so nobody's pile blocks others."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field

NOBODY = ""
"""Holds the tickets of the service's own tries. They take turns like one person's, and fill no quota."""


@dataclass
class _Ticket:
    person: str
    lap: int
    """Each further ticket of one person is for the next lap."""
    called: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    def __init__(self, at_once: int) -> None:
        """Zero sets no limit."""
        self._at_once = at_once
        self._waiting: dict[Hashable, _Ticket] = {}
        self._running: dict[Hashable, _Ticket] = {}
        self._lap = 0

    def __contains__(self, item: Hashable) -> bool:
        return item in self._waiting or item in self._running

    def join(self, item: Hashable, person: str) -> asyncio.Event:
        """The event is set when the item's turn has come. It must `leave` in any case."""
        ticket = self._waiting[item] = _Ticket(person, self._next_lap(person))
        self._call()
        return ticket.called

    def let_through(self, item: Hashable) -> None:
        if ticket := self._waiting.pop(item, None):
            self._running[item] = ticket
            ticket.called.set()

    def leave(self, item: Hashable) -> None:
        self._waiting.pop(item, None)
        self._running.pop(item, None)
        self._call()

    def position(self, item: Hashable, person: str) -> int:
        """Where it stands, or would if it joined now. Zero means that it need not wait."""
        if item in self._waiting:
            return self._order().index(item) + 1
        if item in self._running or self._has_room():
            return 0
        lap = self._next_lap(person)
        return sum(ticket.lap <= lap for ticket in self._waiting.values()) + 1

    def waiting(self, person: str | None = None) -> int:
        return sum(person in (None, t.person) for t in self._waiting.values() if t.person != NOBODY)

    def _next_lap(self, person: str) -> int:
        own = [t.lap for t in (*self._waiting.values(), *self._running.values()) if t.person == person]
        return max(self._lap, max(own, default=-1) + 1)

    def _order(self) -> list[Hashable]:
        return sorted(self._waiting, key=lambda item: self._waiting[item].lap)

    def _has_room(self) -> bool:
        return not self._at_once or len(self._running) < self._at_once

    def _call(self) -> None:
        while self._waiting and self._has_room():
            first = self._order()[0]
            self._lap = max(self._lap, self._waiting[first].lap)
            self.let_through(first)
