import math

import pytest

from bench.ranking import measure
from scoring.pareto import undominated
from scoring.ranking import Bout, fit, next_round, pairs_needed


@pytest.mark.parametrize(("spread", "repeats", "seeds", "tau"), [(3, 0.5, 50, 0.8), (1, 1, 25, 0.55)])
def test_a_known_order_is_recovered_with_intervals_that_cover(spread, repeats, seeds, tau):
    found = measure(range(5000, 5000 + seeds), spread, repeats)
    assert found.tau >= tau
    assert 0.92 <= found.covered <= 0.98 and found.placed >= 0.95


@pytest.mark.parametrize("items", [0, 1, 2, 3, 6, 7, 8, 9, 13, 31])
def test_the_schedule_has_its_stated_length_and_repeats_no_pair(items):
    bouts = []
    while pairs := next_round(items, bouts, [bout[:2] for bout in bouts]):
        assert len({item for pair in pairs for item in pair}) == 2 * len(pairs)
        bouts += [Bout(a, b, 1, 1) for a, b in pairs]
    assert len({bout[:2] for bout in bouts}) == len(bouts) == pairs_needed(items)


def test_an_unbeaten_item_stays_finite_and_one_win_proves_nothing():
    found = fit(2, [Bout(0, 1, 1, 1)])
    assert found.strengths[0] > 0 and all(map(math.isfinite, found.interval(0)))
    assert found.places(0) == (1, 2)


def test_each_judge_has_a_bias_of_their_own():
    bouts = [Bout(a, b, a % 2, 1 - a % 2, a % 2) for a in range(6) for b in range(a)]
    found = fit(6, bouts)
    assert found.biases[0] < -1 < 1 < found.biases[1] and abs(found.strengths).max() < 0.01


def test_the_front_keeps_equals_and_drops_the_beaten():
    options = [(1, 1), (2, 3), (2, 2), (0.1 + 0.2, 0), (0.3, 0)]
    assert undominated(options, [False, True]) == [True, True, False, True, True]


def test_a_small_field_with_unanimous_answers_tells_its_ends_apart():
    found = fit(5, [Bout(a, b, 1, 1) for a in range(5) for b in range(a)])
    assert found.places(4)[1] < 5 and found.places(0)[0] > 1
