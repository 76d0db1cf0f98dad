"""The ways to rewrite, which take turns. None adds hedges or dashes: both read as machine prose."""

from typing import NamedTuple


class Strategy(NamedTuple):
    name: str
    instruction: str


STRATEGIES = (
    Strategy("standard", ""),
    Strategy(
        "restructure",
        "This time, work on the shape of the sentences. Split one that is overloaded, join two that belong "
        "together, and let their lengths and openings differ. Keep the points in their order.",
    ),
    Strategy(
        "voice",
        "This time, work on the verbs. Where the paragraph says who acts, make them the subject. "
        "Turn abstract nouns back into verbs. Write “we” or “I” only if the paragraph does.",
    ),
    Strategy(
        "vocabulary",
        "This time, work on the words. Swap each inflated or fashionable one for the short, exact word "
        "that someone would say aloud. Leave technical terms as they are, even where they repeat.",
    ),
    Strategy(
        "reorder",
        "This time, you may move clauses and sentences so that the main point comes first. "
        "Each reason, number and citation moves with the claim that it supports.",
    ),
)


def strategy_for(turn: int) -> Strategy:
    return STRATEGIES[turn % len(STRATEGIES)]
