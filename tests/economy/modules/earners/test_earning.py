from itertools import islice

import pytest

from economy.modules.earners.charts import plans_chart
from economy.modules.earners.earning import MOST_UPGRADES, Boosts, Saver, earnings_of, next_earners, plans_for_next
from tests.building import add, change
from tests.economy.modules.games import delivery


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


def test_an_earner_s_costs_are_rounded_after_scaling():
    assert vehicle("kickboard", change("upgrade_tracks", "vehicle", rounding=10)).curve.cost(2) == 90


def test_a_cost_that_was_typed_in_is_scaled_for_each_earner():
    assert vehicle("kickboard", add("upgrade_levels", track="vehicle", level=2, cost=12)).curve.cost(2) == 12 * 8


def test_the_chart_of_plans_splits_each_wait_into_upgrading_and_saving():
    upgrading, saving = plans_chart(list(islice(vehicle("bicycle").plans(30, Saver(1)), 2))).series
    assert upgrading.values == pytest.approx([0, 11.5 / 1.1])
    assert saving.values == pytest.approx([30 / 1.1, 30 / 1.2])
