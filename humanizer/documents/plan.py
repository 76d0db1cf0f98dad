"""How a document is to be edited."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeVar

from config import BUILTIN, Settings
from humanizer.options import BadInput


class Mode(StrEnum):
    SURGICAL = "surgical"
    HOLISTIC = "holistic"
    HYBRID = "hybrid"


class Chunking(StrEnum):
    PARAGRAPH = "paragraph"
    SECTION = "section"
    ADAPTIVE = "adaptive"


E = TypeVar("E", Mode, Chunking)


@dataclass(frozen=True)
class Plan:
    mode: Mode
    chunking: Chunking
    has_model: bool
    sections: tuple[str, ...] = ()
    auto_accept: bool = False
    threshold: float | None = None
    """A chunk of which the model is less sure is flagged. Unset, the model is not asked."""
    workers: int = 4

    @classmethod
    def of(
        cls,
        settings: Settings,
        mode: str | None = None,
        chunk_strategy: str | None = None,
        sections: str | None = None,
        auto_accept: bool = False,
        confidence_threshold: str | float | None = None,
    ) -> Self:
        """From what a person asked for, and else from the settings. Raises `BadInput`."""
        own, has_model = settings.documents, settings.editor != BUILTIN
        chosen = _one_of(Mode, mode or own.mode or (Mode.HYBRID if has_model else Mode.SURGICAL), "mode")
        if chosen is not Mode.SURGICAL and not has_model:
            raise BadInput(f"The mode {chosen} needs a model, and none is set up: see ARENA_MODEL.")
        if confidence_threshold is None and auto_accept:
            confidence_threshold = own.confidence_threshold
        return cls(
            chosen,
            _one_of(Chunking, chunk_strategy or own.chunk_strategy, "chunk strategy"),
            has_model,
            tuple(name.strip() for name in (sections or "").split(",") if name.strip()),
            auto_accept,
            None if confidence_threshold is None else _share(confidence_threshold),
            own.workers,
        )


def _one_of(kind: type[E], name: str, called: str) -> E:
    try:
        return kind(name.lower())
    except ValueError:
        raise BadInput(f"There is no {called} {name[:40]!r}. Choose from {', '.join(kind)}.") from None


def _share(value: str | float) -> float:
    try:
        if 0 <= (share := float(value)) <= 1:
            return share
    except ValueError:
        pass
    raise BadInput("Give the confidence threshold as a number from 0 to 1, such as 0.9.")
