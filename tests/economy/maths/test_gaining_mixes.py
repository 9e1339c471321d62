"""Either answer is its own proof, so each is checked against the columns alone."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from economy.maths import gaining_mixes
from economy.maths.gaining_mixes import GainingMixes
from economy.maths.simplex import Effort


def gains(columns):
    mix, prices = GainingMixes(columns, Effort(2_000_000)).find()
    if mix:
        ends = Counter()
        for number, share in mix.items():
            ends.update({row: share * amount for row, amount in columns[number].items()})
        assert min(mix.values()) > 0 and min(ends.values()) >= 0 < max(ends.values())
    else:
        assert min(prices.values()) > 0
        assert all(sum(prices[row] * amount for row, amount in column.items()) <= 0 for column in columns)
    return bool(mix)


@pytest.mark.parametrize("eliminating", [False, True])
def test_random_columns_of_any_size(monkeypatch, eliminating):
    if eliminating:
        monkeypatch.setattr(gaining_mixes, "_EFFORT_TO_CONFIRM", -1000)
    pick, seen = random.Random(1), Counter()
    for _ in range(200):
        rows = range(pick.randint(3, 9))
        amounts = [-5, -3, -2, -1, -1, 1, 2, Fraction(1, 3), -(10**26), 10**26 - 1]
        sizes = (pick.choice([1, *[2, 3] * 9]) for _ in range(pick.randint(3, 12)))
        seen[gains([{row: pick.choice(amounts) for row in pick.sample(rows, size)} for size in sizes])] += 1
    assert min(seen[True], seen[False]) > 30


@pytest.mark.parametrize("more", [0, 1])
def test_a_gain_of_one_among_a_thousand_recipes_that_break_even_at_up_to_1e26(more):
    pick, costs, columns = random.Random(1), {"gold": 1}, []
    for thing in range(1000):
        parts = {part: pick.randint(1, 4) for part in pick.sample(list(costs), min(2, len(costs)))}
        parts["gold"] = 10 ** pick.choice([0, 0, 9, 26])
        costs[thing] = sum(costs[part] * amount for part, amount in parts.items())
        undone = parts if thing % 2 else {"gold": costs[thing] + more * (thing == 998)}
        columns += [{thing: 1} | {part: -amount for part, amount in parts.items()}, {thing: -1} | undone]
    assert gains(columns) is bool(more)
