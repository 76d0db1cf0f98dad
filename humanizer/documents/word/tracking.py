"""Makes the marks of tracked changes."""

import re
from collections.abc import Mapping
from datetime import datetime
from itertools import count

from humanizer.documents.word.markup import Element, qualified

AUTHOR = "Arena"

_ID = re.compile(rb""":id\s*=\s*["']0*(\d{1,10})["']""")


class Tracker:
    def __init__(self, files: Mapping[str, bytes], date: datetime) -> None:
        # Changes, bookmarks and comments draw on one series of ids, across all parts.
        parts = (xml for path, xml in files.items() if path.lower().endswith(".xml"))
        taken = {int(match[1]) for xml in parts for match in _ID.finditer(xml)}
        self._ids = (number for number in count(1) if number not in taken)
        self._date = f"{date:%Y-%m-%dT%H:%M:%SZ}"

    def marked(self, change: str, run: Element) -> Element:
        """The run inside a new "ins" or "del"."""
        details = {"id": str(next(self._ids)), "author": AUTHOR, "date": self._date}
        mark = run.makeelement(qualified(run, change), {qualified(run, key): details[key] for key in details})
        mark.append(run)
        return mark
