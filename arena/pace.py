"""How fast each person may give commands."""

import time
from collections import deque

from arena.errors import Refusal

_WINDOW = 60


class TooFast(Refusal):
    """`is_news` the first time in a burst, so that a flood of commands gets no flood of answers."""

    def __init__(self, most: int, is_news: bool) -> None:
        super().__init__("That is over {} commands in a minute, so I skip yours until it has passed.", most)
        self.is_news = is_news


class Pace:
    def __init__(self, per_minute: int) -> None:
        """Zero sets no limit."""
        self._most = per_minute
        self._recent: dict[str, deque[float]] = {}
        self._told: set[str] = set()

    def count(self, person: str) -> None:
        """Raises `TooFast`."""
        if not self._most:
            return
        now = time.monotonic()
        times = self._recent.setdefault(person, deque(maxlen=self._most))
        if len(times) == self._most and now - times[0] < _WINDOW:
            is_news = person not in self._told
            self._told.add(person)
            raise TooFast(self._most, is_news)
        self._told.discard(person)
        times.append(now)
