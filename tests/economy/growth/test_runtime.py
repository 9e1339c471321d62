"""The exported functions give what Python's give, to the last bit."""

import json
import math
import random

import pytest

from economy.checks.validation import validate
from economy.export.constants import constants_of
from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from economy.modules.earners.earning import MOST_UPGRADES, Boosts, Saver, earnings_of, next_earners
from economy.modules.upgrades.curves import curves_of
from tests.building import sample_snapshot
from tests.economy.growth.games import delivery, wild_snapshot
from tests.typescript import AS_MODULES, node, tsc, write_export

# JSON has neither infinity nor NaN.
CALLING = """
    const plain = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value);
    const game = given.data ? shop.createShop(given.data) : shop;
    return given.calls.map(([name, ...values]) => {
        try { return JSON.stringify(game[name](...values), plain); }
        catch (error) { return JSON.stringify(error.message); }
    });
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = write_export(delivery(), tmp_path_factory.mktemp("delivery"))
    assert tsc(folder, *AS_MODULES, "index.ts") == ""
    (folder / "package.json").write_text('{"type": "module"}')

    def answers(calls, snapshot=None):
        data = snapshot and {each.name: each.value for each in constants_of(snapshot)}
        data = data and {"EARNERS": []} | data
        return [json.loads(each, parse_int=float) for each in node(folder, CALLING, {"data": data, "calls": calls})]

    return answers


def plain(value):
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


def currency_calls(snapshot, pick):
    amounts = [0, 0.1, 1, 999.9, 1000, 99_999, 1e14, 1e20]
    for row in snapshot.rows("currencies"):
        yield ["currencyMaximum", row.id], row.maximum
        for balance, gain in ((pick(amounts), pick(amounts)) for _ in range(40)):
            yield ["addCurrency", row.id, balance, gain], add_currency(row, balance, gain)._asdict()
            yield ["spendCurrency", row.id, balance, gain], spend_currency(balance, gain)._asdict()
            yield ["claimMailbox", row.id, balance, gain], claim_mailbox(row, balance, gain)._asdict()


def some_levels(curve):
    return [at for at in (*range(10), 57, 199, 399, 400, 9000) if curve.has(at)]


def affordable(curve, at, budget):
    return dict(zip(("level", "cost"), curve.affordable(at, budget, MOST_UPGRADES), strict=True))


def track_calls(snapshot, pick, skipped):
    for name, curve in curves_of(snapshot).items():
        row, levels = snapshot.rows("upgrade_tracks").find(name), some_levels(curve)
        yield (
            ["upgradeTrack", name],
            {"startLevel": curve.start, "topLevel": curve.top, "currency": row.currency, "item": row.item},
        )
        if name in skipped or not levels:
            continue
        for at in levels:
            yield ["upgradeCost", name, at], curve.cost(at + 1) if curve.has(at + 1) else None
            yield ["upgradeEffect", name, at], curve.effect(at)
        low, high = sorted((pick(levels[:12]), pick(levels[:12])))
        yield ["upgradeTotalCost", name, low, high], curve.total_cost(low, high)
        budget = pick([0, 300, 5e4, 1e16])
        yield ["affordableUpgrades", name, low, budget], affordable(curve, low, budget)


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


@pytest.mark.parametrize("game", ["delivery", "skybound", "general-store", 0, 1, 2, 3])
def test_the_runtime_equals_python(run, game):
    snapshot, pick = sample_snapshot(game) if isinstance(game, str) else wild_snapshot(game), random.Random(1).choice
    # Where a table lacks a level the runtime throws, and the export is blocked.
    skipped = {each.key.split("/")[0] for each in validate(snapshot) if each.code == "level-missing"}
    cases = [
        *currency_calls(snapshot, pick),
        *track_calls(snapshot, pick, skipped),
        *earner_calls(snapshot, pick, skipped),
    ]
    answers = run([call for call, _ in cases], snapshot)
    assert len(cases) > 200
    assert [(call, got, want) for (call, want), got in zip(cases, answers, strict=True) if got != plain(want)] == []


def test_the_export_gives_the_designed_answers(run):
    preview, plan = run(
        [["earnerUpgradePreview", "bicycle", 1, {"prestiges": 1}], ["upgradeOrSave", "e-kickboard", 1, 15_000]]
    )
    assert (preview["income"], preview["nextIncome"]) == pytest.approx((1.65, 1.8))
    assert (plan["level"], round(plan["seconds"], 2)) == (5, 245.67)


def test_bad_arguments_are_named(run):
    cases = {
        'There is no currency "toString".': ["addCurrency", "toString", 1, 1],
        "amount must be a finite number of 0 or more, not -1.": ["spendCurrency", "coin", 1, -1],
        'balance must be a finite number of 0 or more, not "5".': ["addCurrency", "coin", "5", 1],
        "fromLevel must be a whole number from 1 to 1000000, not 0.": ["upgradeCost", "vehicle", 0],
        "toLevel must be a whole number from 5 to 1000000, not 4.": ["upgradeTotalCost", "vehicle", 5, 4],
        "level must be a whole number from 1 to 1000000, not 1.5.": ["earnerIncome", "bicycle", 1.5],
        "ad must be true or false, not 1.": ["earnerIncome", "bicycle", 1, {"ad": 1}],
        "goal must be a finite number of 0 or more, not null.": ["upgradeOrSave", "bicycle", 1, None],
    }
    assert run(list(cases.values())) == list(cases)
