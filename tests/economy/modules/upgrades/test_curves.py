import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Refused
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.formula import power, rounded
from tests.building import add, change
from tests.economy.modules.games import (
    delivery,
    skybound,
)


@pytest.mark.parametrize("stat", ["HP", "ATK", "SPEED", "MAGNET", "GOLD_GAIN"])
def test_five_geometric_levels_from_300_to_8000(stat):
    levels = list(curves_of(skybound())[stat].levels(99))[1:]
    assert [each.cost for each in levels] == [300, 682, 1549, 3520, 8000]
    assert levels[-1].total == 14_051


def test_nova_burst_fires_every_5_4_and_3_seconds():
    assert [(each.level, each.effect) for each in curves_of(skybound())["nova_burst"].levels(9)] == [
        (1, 5),
        (2, 4),
        (3, 3),
    ]


def test_an_override_changes_one_level_and_is_not_rounded():
    curve = curves_of(skybound(add("upgrade_levels", track="HP", level=3, cost=1499.5)))["HP"]
    assert [curve.cost(level) for level in (2, 3, 4)] == [682, 1499.5, 3520]
    assert curve.affordable(0, 2481.5, most=9) == (3, 2481.5)


def test_a_table_without_a_top_ends_with_its_rows():
    assert curves_of(skybound(change("upgrade_tracks", "nova_burst", top_level=None)))["nova_burst"].top == 3


@pytest.mark.parametrize(
    ("value", "step", "expected"),
    [
        (2.5, 1, 3),
        (100 * 1.15, 10, 120),
        (0.29, 0.1, 0.3),
        (1249, 500, 1000),
        (1.234, None, 1.234),
        (math.inf, 1, math.inf),
    ],
)
def test_rounding(value, step, expected):
    assert rounded(value, step) == expected


@given(st.floats(0.5, 2), st.integers(0, 500))
def test_powers_are_close_to_the_exact_ones(base, exponent):
    assert power(base, exponent) == pytest.approx(float(Fraction(base) ** exponent), rel=1e-12, abs=0)


def test_a_track_is_paid_in_exactly_one_thing():
    stone = add("items", id="stone", name="돌", category="material")
    for values in ({"currency": None}, {"item": "stone"}):
        with pytest.raises(Refused):
            delivery(stone, change("upgrade_tracks", "vehicle", **values))
