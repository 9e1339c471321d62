"""The exported functions under Node give exactly what Python gives."""

import pytest

from economy.modules.upgrades.curves import curves_of
from tests.economy.modules.runtime_calls import GAMES, affordable, check_calls, some_levels


def track_calls(snapshot, pick, skipped):
    for name, curve in curves_of(snapshot).items():
        row, levels = snapshot.rows("upgrade_tracks").find(name), some_levels(curve)
        yield (
            ["upgradeTrack", name],
            {"startLevel": curve.start, "topLevel": curve.top, "currency": row.currency, "item": row.item},
        )
        if name in skipped or not levels or curve.with_lines:
            continue
        for at in levels:
            yield ["upgradeCost", name, at], curve.cost(at + 1) if curve.has(at + 1) else None
            yield ["upgradeEffect", name, at], curve.effect(at)
        low, high = sorted((pick(levels[:12]), pick(levels[:12])))
        yield ["upgradeTotalCost", name, low, high], curve.total_cost(low, high)
        budget = pick([0, 300, 5e4, 1e16])
        yield ["affordableUpgrades", name, low, budget], affordable(curve, low, budget)


@pytest.mark.parametrize("game", GAMES)
def test_the_runtime_equals_python(run, game):
    check_calls(run, game, track_calls, 20)


def test_bad_arguments_are_named(run):
    cases = {
        "fromLevel must be a whole number from 1 to 1000000, not 0.": ["upgradeCost", "vehicle", 0],
        "toLevel must be a whole number from 5 to 1000000, not 4.": ["upgradeTotalCost", "vehicle", 5, 4],
    }
    assert run(list(cases.values())) == list(cases)
