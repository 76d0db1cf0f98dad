"""Measurements from the lab."""

from arena.debate.events import Measured
from arena.debate.state import Hypothesis
from arena.views.posts import Post, notice


def measured_post(event: Measured, h: Hypothesis) -> Post:
    return notice("{} measured {} for {}. {}", event.by.name, event.text, h.id, event.message)
