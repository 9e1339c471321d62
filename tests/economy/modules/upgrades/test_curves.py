import math
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Refused
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.formula import power, rounded
from tests.building import add, change, edited
from tests.economy.modules.games import (
    delivery,
    found,
    skybound,
    wild_snapshot,
)
from tests.economy.modules.idle_game import ODD, idle_game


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


def test_all_levels_at_once_are_those_worked_out_one_by_one():
    for snapshot in (idle_game(), wild_snapshot(0), wild_snapshot(1)):
        for curve in (replace(each, scale=scale) for each in curves_of(snapshot).values() for scale in (1.0, 0.37)):
            for at_once in curve.some_levels(curve.last_checked, 150)[1:]:
                one_by_one = curve.cost(at_once.level), curve.effect(at_once.level)
                assert (
                    repr((at_once.cost, at_once.effect)) == repr(one_by_one)
                    or (at_once.cost, at_once.effect) == one_by_one
                )


def test_a_long_track_is_charted_from_end_to_end_and_warned_of_where_it_overflows():
    levels = [each.level for each in curves_of(idle_game())["depth"].some_levels(20_000, 300)]
    assert (levels[0], levels[-1], len(levels), levels[-1] - levels[-2]) == (1, 20_000, 300, 67)
    steep = edited(idle_game(), change("upgrade_tracks", "round", top_level=20_000, cost_first=1, cost_growth=10))
    assert [str(each.problem) for each in found(steep, "cost-overflows")] == [
        "From level 311, the cost of x (round) has more than 308 digits."
    ]
    assert found(idle_game(), "cost-overflows") == []


def test_a_typed_cost_is_held_against_the_maximum_to_the_last_digit():
    def above(maximum):
        findings = found(edited(idle_game(), change("currencies", "ore", maximum=maximum)), "cost-above-maximum")
        return [each.key for each in findings if each.key.startswith("typed")]

    assert (above(ODD), above(ODD + 1)) == (["typed/7"], [])
