"""A file's text with Unix line ends, and the way back to its own bytes."""

import re
from bisect import bisect_left
from collections.abc import Iterable

from config.decoding import NotText, decode_exactly
from humanizer.options import BadInput

LINE_END = re.compile(r"\r\n?|\n")


class Source:
    def __init__(self, data: bytes) -> None:
        try:
            self._raw, self._encoding, self._mark = decode_exactly(data, last_resort="latin-1")
        except NotText as error:
            cause, _, remedy = str(error).partition("; ")
            raise BadInput(f"I{cause[1:]}: {remedy}.") from error
        self.text = self._raw.replace("\r\n", "\n").replace("\r", "\n")
        self._pairs = [match.start() - n for n, match in enumerate(re.finditer("\r\n", self._raw))]

    def raw(self, start: int, end: int) -> str:
        """That stretch of `text`, with the file's own line ends."""
        return self._raw[start + bisect_left(self._pairs, start) : end + bisect_left(self._pairs, end)]

    def holds(self, char: str) -> bool:
        return bool(char.encode(self._encoding, "ignore")) and not "\ud800" <= char <= "\udfff"

    def line(self, position: int) -> int:
        return self.text.count("\n", 0, position) + 1

    def spliced(self, changes: Iterable[tuple[int, int, str]]) -> bytes:
        """The file with those stretches of `text` replaced. They must not overlap."""
        parts, position = [], 0
        for start, end, new in sorted(changes):
            parts += [self.raw(position, start), new]
            position = end
        return self._mark + "".join([*parts, self.raw(position, len(self.text))]).encode(self._encoding)
