"""A post: what to show, with no platform's markup in it.

Every string in a post is plain text, and each platform escapes all of it. Styles come only from our own
templates, so nothing that a user or a model wrote can format, link or ping.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from arena.errors import Refusal
from arena.text import clean


class Voice(StrEnum):
    ARENA = "arena"
    CHALLENGER = "challenger"
    DEFENDER = "defender"
    JUDGE = "judge"
    HUMANIZER = "humanizer"

    @property
    def emblem(self) -> str:
        return {"arena": "🏛️", "challenger": "⚔️", "defender": "🛡️", "judge": "⚖️", "humanizer": "✍️"}[self.value]


class Action(StrEnum):
    """What a reviewer can do with a card."""

    APPROVE = "✅"
    REJECT = "❌"
    RETURN_1 = "1\ufe0f\u20e3"
    RETURN_2 = "2\ufe0f\u20e3"
    RETURN_3 = "3\ufe0f\u20e3"

    @classmethod
    def of(cls, emoji: str) -> "Action | None":
        bare = re.sub("[\ufe0f\U0001f3fb-\U0001f3ff]", "", emoji)
        return next((action for action in cls if action.value.replace("\ufe0f", "") == bare), None)

    @property
    def command(self) -> str:
        return self.name.partition("_")[0].lower()

    @property
    def stage(self) -> int | None:
        return int(self.value[0]) if self.value[0].isdigit() else None


class Span(BaseModel):
    text: str
    style: Literal["plain", "bold", "code", "channel", "removed", "added"] = "plain"


class Line(BaseModel):
    kind: Literal["line"] = "line"
    spans: tuple[Span, ...]


class Quote(BaseModel):
    kind: Literal["quote"] = "quote"
    text: str


class Code(BaseModel):
    kind: Literal["code"] = "code"
    text: str
    language: Literal["", "diff"] = ""


class Copy(BaseModel):
    """Text for the reader to take. Where a platform cannot show it exactly, it comes as a file."""

    kind: Literal["copy"] = "copy"
    name: str
    text: str


Block = Line | Quote | Code | Copy


class Button(BaseModel):
    """Pressing it is the same as typing its command."""

    label: str
    command: str


class Card(BaseModel):
    number: int
    labels: dict[Action, str]


class File(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    content: bytes = Field(repr=False)
    command: str = ""
    """The subcommand that writes it, for a terminal."""


class Update(BaseModel):
    """A post about progress, which takes the place of the last one with this identity."""

    identity: str
    done: int
    total: int


class Post(BaseModel):
    blocks: list[Block]
    voice: Voice = Voice.ARENA
    byline: str = ""
    card: Card | None = None
    buttons: list[Button] = []
    files: list[File] = []
    update: Update | None = None
    private: bool = False
    """For the caller's eyes only, wherever they asked."""
    ping_reviewers: bool = False
    ping_person: str | None = None

    @property
    def speaker(self) -> str:
        return self.voice.title() + (f" ({self.byline})" if self.byline else "")

    def naming(self, attached: Sequence[Copy]) -> "Post":
        """The post with these texts as files, and a pointer in place of each."""
        blocks = [
            line("See the file {}.", b.name) if isinstance(b, Copy) and b in attached else b
            for b in self.blocks
        ]
        files = [File(name=copy.name, content=copy.text.encode()) for copy in attached]
        return self.model_copy(update={"blocks": blocks, "files": self.files + files})


_STYLES = re.compile(
    r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|<#(?P<channel>.+?)>|(?P<plain>.[^*`<]*)", re.DOTALL
)


def line(template: str, *values: object) -> Line:
    """A line from our own template, which may use **bold**, `code` and <#channel>. Values stay plain text."""
    runs = [(match.lastgroup, match[match.lastgroup or 0]) for match in _STYLES.finditer(template)]
    # One call fills all the runs, so that each `{}` gets its turn. `clean` keeps the separator out of values.
    texts = "\0".join(text for _, text in runs).format(*map(_flat, values)).split("\0")
    spans = [{"style": style, "text": text} for (style, _), text in zip(runs, texts, strict=False) if text]
    return Line.model_validate({"spans": spans})


def _flat(value: object) -> object:
    return value if isinstance(value, int | float) else " ".join(clean(str(value)).split())


def notice(template: str, *values: object) -> Post:
    return Post(blocks=[line(template, *values)])


def refusal(error: Refusal) -> Post:
    return notice(error.template, *error.values)


def merged(posts: Iterable[Post]) -> list[Post]:
    """Joins neighbours in one voice, so that a phone buzzes once. A card stands alone; a file ends a post."""
    result: list[Post] = []
    for post in posts:
        last = result[-1] if result else None
        if (
            last
            and last.speaker == post.speaker
            and not (last.card or post.card or last.ping_person or last.files)
        ):
            result[-1] = post.model_copy(update={"blocks": last.blocks + post.blocks})
        else:
            result.append(post)
    return result


GAP = Line(spans=())
