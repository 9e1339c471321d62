import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Refused
from economy.changes.dependents import dependents
from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.modules.earners.earning import MOST_UPGRADES, Boosts, Saver, earnings_of, next_earners, plans_for_next
from economy.modules.upgrades.curves import curves_of, power, rounded
from economy.text.amounts import amount, duration
from tests.building import add, change, row_of
from tests.economy.growth.games import delivery, skybound


def vehicle(name, *steps):
    return earnings_of(delivery(*steps))[name]


def test_the_bicycle_pays_back_as_designed():
    paybacks = [vehicle("bicycle").payback(level, Boosts()) for level in (1, 5, 10, 20)]
    assert [round(seconds, 1) for seconds in paybacks] == [115, 201.1, 404.6, 1636.7]


def test_a_preview_includes_the_multipliers():
    bicycle = vehicle("bicycle")
    assert [bicycle.income(level, Boosts(1)) for level in (1, 2)] == pytest.approx([1.65, 1.8])
    assert bicycle.income(1, Boosts(1, ad=True)) == pytest.approx(3.3)
    assert bicycle.payback(1, Boosts(1, ad=True)) == pytest.approx(115 / 3)


def test_every_vehicle_follows_the_stated_formulas():
    for each in earnings_of(delivery()).values():
        base = each.earner.base_income
        for level in (1, 2, 57, 199):
            assert each.curve.cost(level + 1) == pytest.approx(base * 10 * 1.15**level, rel=1e-13)
            assert each.income(level, Boosts(3)) == pytest.approx(base * (1 + 0.1 * level) * 2.5, rel=1e-13)


@pytest.mark.parametrize(
    ("name", "goal", "level", "seconds", "other_level", "other_seconds"),
    [
        ("bicycle", 30, 1, 27.27, 2, 35.45),
        ("e-kickboard", 15_000, 5, 245.67, 1, 272.73),
        ("e-kickboard", 40_000, 10, 524.69, 1, 727.27),
    ],
)
def test_upgrade_or_save(name, goal, level, seconds, other_level, other_seconds):
    best = vehicle(name).best_plan(goal, Saver(1))
    other = next(plan for plan in vehicle(name).plans(goal, Saver(1)) if plan.level == other_level)
    assert (best.level, round(best.seconds, 2), round(other.seconds, 2)) == (level, seconds, other_seconds)


def test_each_vehicle_saves_for_the_next():
    following = {name: goal.id for name, goal in next_earners(delivery()).items()}
    assert following == {"bicycle": "kickboard", "kickboard": "e-kickboard", "e-kickboard": "scooter"}
    assert [plans_for_next(delivery())[name].level for name in ("bicycle", "e-kickboard")] == [1, 5]
    for_gems = add("currencies", id="gem", name="젬"), change("earners", "kickboard", price_currency="gem")
    assert next_earners(delivery(*for_gems))["bicycle"].id == "e-kickboard"


def test_the_solver_looks_past_a_bad_level_to_a_milestone():
    steps = add("upgrade_levels", track="vehicle", level=4, effect=1000)
    assert vehicle("bicycle", steps).best_plan(60, Saver(1)).level == 4
    assert vehicle("bicycle").best_plan(60, Saver(1)).level == 1


def test_savings_and_other_income_count():
    assert vehicle("bicycle").best_plan(30, Saver(1, savings=30)) == (1, 0, 0)
    assert vehicle("bicycle").best_plan(30, Saver(1, savings=9, other_income=1)).seconds == pytest.approx(10)
    # 20 pays for level 2 at once, and the 8.5 left go towards level 3.
    plans = vehicle("bicycle").plans(1000, Saver(1, savings=20))
    assert [next(plans).upgrading_seconds for _ in range(3)] == pytest.approx([0, 0, (13.225 - 8.5) / 1.2])


def test_a_goal_above_the_maximum_is_never_reached_and_free_levels_end_the_search():
    assert vehicle("bicycle", change("currencies", "coin", maximum=29)).best_plan(30, Saver(1)) is None
    free = vehicle("bicycle", change("upgrade_tracks", "vehicle", cost_first=0))
    assert free.best_plan(30, Saver(1)).level == 1 + MOST_UPGRADES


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


def test_an_earner_s_costs_are_rounded_after_scaling():
    assert vehicle("kickboard", change("upgrade_tracks", "vehicle", rounding=10)).curve.cost(2) == 90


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


@pytest.mark.parametrize(
    ("overflow", "balance", "expected"),
    [
        ("discard", 90, (100, 10, 20, 0, 0)),
        ("refuse", 90, (90, 0, 0, 30, 0)),
        ("mailbox", 90, (100, 10, 0, 0, 20)),
        ("refuse", 70, (100, 30, 0, 0, 0)),
        ("mailbox", 150, (150, 0, 0, 0, 30)),
    ],
)
def test_a_gain_of_30_with_a_maximum_of_100(overflow, balance, expected):
    assert add_currency(Currency(id="g", name="g", maximum=100, overflow=overflow), balance, 30) == expected


def test_spending_and_the_mailbox():
    assert [spend_currency(10, price) for price in (10, 11)] == [(True, 0), (False, 10)]
    assert claim_mailbox(Currency(id="g", name="g", maximum=100), 95, 20) == (100, 15)


def test_a_track_is_paid_in_exactly_one_thing():
    stone = add("items", id="stone", name="돌", category="material")
    for values in ({"currency": None}, {"item": "stone"}):
        with pytest.raises(Refused):
            delivery(stone, change("upgrade_tracks", "vehicle", **values))


def test_dependence_crosses_the_modules():
    snapshot = delivery(add("upgrade_levels", track="vehicle", level=2, cost=12))
    level = row_of(snapshot, "upgrade_levels", ("vehicle", 2))
    found = [each.table.key_text(each.row) for each in dependents(snapshot, snapshot.tables["upgrade_levels"], level)]
    assert found == ["vehicle", "bicycle", "e-kickboard", "kickboard", "scooter"]
    tables = {each.table.name for each in dependents(snapshot, CURRENCIES, row_of(snapshot, "currencies", "coin"))}
    assert tables == {"upgrade_tracks", "upgrade_levels", "earners"}


def test_figures_read_well_at_every_size():
    values = [0, 0.00123, 1.6500000001, 27.2727, 1636.65, 1_200_000, 2e15, math.inf, math.nan]
    assert list(map(amount, values)) == ["0", "0.00123", "1.65", "27.27", "1,636.7", "1,200,000", "2e+15", "∞", "–"]
    assert [str(duration(each)) for each in (245.671, 9000, 259_200, None)] == ["245.67 s", "2.5 h", "3 days", "never"]
