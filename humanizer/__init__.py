"""Rewrites prose without changing what it says. docs/humanizer.md describes these names."""

from humanizer.api import detect, detect_async, humanize, humanize_async, validate, validate_async
from humanizer.detector import Detection
from humanizer.options import BadInput
from humanizer.results import Decision, Paragraph, Result
from humanizer.validators import Check, Recommendation, Status, Validation

__all__ = [
    "BadInput",
    "Check",
    "Decision",
    "Detection",
    "Paragraph",
    "Recommendation",
    "Result",
    "Status",
    "Validation",
    "detect",
    "detect_async",
    "humanize",
    "humanize_async",
    "validate",
    "validate_async",
]
