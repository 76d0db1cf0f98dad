import pytest

from arena.ranking import Placing, Ranking
from arena.ranking.wording import lead, method, preview
from tests.support.ranking import campaign_of, designs


def judged(*spans, strength=1.0, flipped=0):
    placings = (
        Placing(key, key, -key * strength, -9, 9, best, worst) for key, (best, worst) in enumerate(spans, 1)
    )
    return Ranking(tuple(placings), ("m",), 6, reversed_pairs=flipped)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Wax buffer\nParaffin melts. E = m*L.", "Wax buffer"),
        (
            "simulate: beam load=2 N\nIt holds 1.5 kg, e.g. A sink. It is cheap.",
            "It holds 1.5 kg, e.g. A sink.",
        ),
        ("Q = h*A*dT. Fins cool it.", "Fins cool it."),
        ("The guard absorbs E = 0.5*m*v^2.", "The guard absorbs…"),
        ("E = m*c^2", "E = m*c^2"),
    ],
)
def test_a_preview_is_prose(text, shown):
    assert preview(text, 70) == shown


def test_places_close_up_when_some_have_left():
    left = judged((1, 2), (1, 3), (2, 4), (3, 4)).among({2, 3})
    assert [(p.best, p.worst) for p in left.placings] == [(1, 2), (1, 2)]
    assert lead(left) == "The top two are too close to call."
    assert method(left) == "The opinion of m on 3 pairs."


def test_a_judge_that_always_says_first_finds_no_order():
    assert "shown first" in lead(judged((1, 3), (1, 3), (1, 3), strength=0, flipped=3))


@pytest.mark.parametrize(
    "aims", ["cost against mass", "--objectives min cost, min mass", "CP-1 by cost vs mass"]
)
async def test_objectives_need_no_quotation_marks(table, aims):
    await campaign_of(table, designs(2))
    answer = await table.answer(f"!rank {aims}")
    assert "Pareto front: min cost" in answer and "min mass" in answer
    assert "No order was found" in answer and "1. HT" not in answer
