"""The exported functions under Node give exactly what Python gives."""

import pytest

from economy.modules.earners.earning import Boosts, Saver, earnings_of, next_earners
from tests.economy.modules.runtime_calls import (
    affordable,
    check_calls,
    some_levels,
)


def earner_calls(snapshot, pick, skipped):
    for name, each in earnings_of(snapshot).items():
        good, following, curve = each.bought_with, next_earners(snapshot).get(name), each.curve
        price = {"currency": None, "item": None, "currency" if good.is_currency else "item": good.id}
        yield ["earnerPrice", name], price | {"amount": each.earner.price}
        yield ["nextEarner", name], following and following.id
        if each.earner.track in skipped or not (levels := some_levels(curve)):
            continue
        for at in levels:
            boosts = Boosts(pick([0, 1, 7]), pick([True, False]))
            yield ["earnerIncome", name, at, boosts._asdict()], each.income(at, boosts)
            preview = None
            if curve.has(at + 1):
                preview = {"cost": curve.cost(at + 1), "paybackSeconds": each.payback(at, boosts)}
                preview |= {"income": each.income(at, boosts), "nextIncome": each.income(at + 1, boosts)}
            yield ["earnerUpgradePreview", name, at, boosts._asdict()], preview
        yield ["affordableEarnerUpgrades", name, levels[0], 5e4], affordable(curve, levels[0], 5e4)
        for goal in (30, 900, 4e7):
            saver = Saver(pick(levels[:3]), boosts, pick([0, 0, 25]), pick([0, 0, 3.3]))
            given, best = (
                boosts._asdict() | {"savings": saver.savings, "otherIncome": saver.other_income},
                each.best_plan(goal, saver),
            )
            yield (
                ["upgradeOrSave", name, saver.level, goal, given],
                best and {"level": best.level, "seconds": best.seconds},
            )


@pytest.mark.parametrize("game", ["delivery", 0, 1, 2, 3])
def test_the_runtime_equals_python(run, game):
    check_calls(run, game, earner_calls, 20)


def test_the_export_gives_the_designed_answers(run):
    preview, plan = run(
        [["earnerUpgradePreview", "bicycle", 1, {"prestiges": 1}], ["upgradeOrSave", "e-kickboard", 1, 15_000]]
    )
    assert (preview["income"], preview["nextIncome"]) == pytest.approx((1.65, 1.8))
    assert (plan["level"], round(plan["seconds"], 2)) == (5, 245.67)


def test_bad_arguments_are_named(run):
    cases = {
        "level must be a whole number from 1 to 1000000, not 1.5.": ["earnerIncome", "bicycle", 1.5],
        "ad must be true or false, not 1.": ["earnerIncome", "bicycle", 1, {"ad": 1}],
        "goal must be a finite number of 0 or more, not null.": ["upgradeOrSave", "bicycle", 1, None],
    }
    assert run(list(cases.values())) == list(cases)
