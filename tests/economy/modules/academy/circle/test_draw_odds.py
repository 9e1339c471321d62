from collections import defaultdict
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.modules.academy.circle.draw_odds import chance_of_any, item_chances

far_apart = st.one_of(st.integers(1, 4), st.floats(0, 9).map(lambda power: round(10**power)))


def chances(weights, slots):
    return item_chances(np.array(weights, float), slots).tolist()


def every_shop(weights, slots):
    """Each possible order of draws, with its chance as an exact fraction."""
    for order in permutations(range(len(weights)), min(slots, len(weights))):
        chance, left = Fraction(1), sum(weights)
        for index in order:
            chance *= Fraction(weights[index], left)
            left -= weights[index]
        yield order, chance


@pytest.mark.parametrize(
    ("weights", "slots", "percents"),
    [
        ([10, 10, 5, 5, 2], 3, [81.1277, 81.1277, 56.0857, 56.0857, 25.5731]),
        ([10, 10, 5, 5, 6], 3, [74.4110, 74.4110, 48.0212, 48.0212, 55.1356]),
        ([10, 10, 10, 10, 1], 2, [48.6035, 48.6035, 48.6035, 48.6035, 5.5862]),
        ([3, 0, 1], 1, [75, 0, 25]),
        ([], 4, []),
    ],
)
def test_known_answers(weights, slots, percents):
    assert [round(100 * chance, 4) for chance in chances(weights, slots)] == percents


@given(st.lists(far_apart, min_size=1, max_size=6), st.integers(1, 5), st.integers(1, 3))
def test_it_equals_enumeration(weights, slots, wanted):
    shops = list(every_shop(weights, slots))
    exact = [float(sum(chance for order, chance in shops if index in order)) for index in range(len(weights))]
    assert chances(weights, slots) == pytest.approx(exact, rel=1e-10, abs=0)
    any_wanted = float(sum(chance for order, chance in shops if min(order) < wanted))
    found = chance_of_any(sum(weights[:wanted]), np.array(weights[wanted:], float), slots)
    assert found == pytest.approx(any_wanted, rel=1e-10, abs=0)


@given(st.lists(st.tuples(far_apart, st.sampled_from([1, 2, 19, 500])), min_size=3, max_size=3), st.integers(1, 20))
def test_large_shops_equal_a_count_of_draws_by_group(groups, slots):
    states = {(0, 0, 0): 1.0}
    for _ in range(min(slots, sum(count for _, count in groups))):
        following = defaultdict(float)
        for drawn, chance in states.items():
            left = [weight * (count - taken) for (weight, count), taken in zip(groups, drawn, strict=True)]
            for group, weight in enumerate(left):
                if weight:
                    following[tuple(n + (g == group) for g, n in enumerate(drawn))] += chance * weight / sum(left)
        states = following
    exact = [sum(drawn[g] * chance for drawn, chance in states.items()) / groups[g][1] for g in range(3)]
    weights, counts = zip(*groups, strict=True)
    assert chances(np.repeat(weights, counts), slots) == pytest.approx(np.repeat(exact, counts), rel=1e-10, abs=0)


@given(st.lists(far_apart, max_size=300), st.integers(1, 20))
def test_chances_sum_to_the_slots(weights, slots):
    assert sum(chances(weights, slots)) == pytest.approx(min(slots, len(weights)), abs=1e-9)


@given(st.lists(far_apart, max_size=20), st.integers(0, 3))
def test_a_pool_no_larger_than_the_slots_is_certain(weights, spare):
    assert chances(weights, len(weights) + spare) == [1] * len(weights)


@pytest.mark.parametrize("slots", [1, 4, 20])
def test_weights_hundreds_of_digits_apart(slots):
    found = chances([1e270] * (slots - 1) + [3e-200, 1e-200, 1e-300], slots)
    assert found == pytest.approx([1] * (slots - 1) + [0.75, 0.25, 0.25e-100], rel=1e-10, abs=0)


@pytest.mark.parametrize("slots", [1, 2, 4, 9, 20])
@pytest.mark.parametrize("spread", [0.1, 1, 2])
def test_the_quick_way_for_crowds_equals_the_general_one(slots, spread, monkeypatch):
    weights = np.random.default_rng(slots).lognormal(0, spread, 1500)
    quick = [*item_chances(weights, slots), chance_of_any(weights[0], weights[1:], slots)]
    monkeypatch.setattr("economy.modules.academy.circle.draw_odds._is_crowded", lambda *_: False)
    general = item_chances(weights, slots)
    assert quick == pytest.approx([*general, general[0]], rel=1e-11, abs=0)
