"""What the modules' tests of their runtimes share."""

import json
import math
import random

from economy.checks.validation import validate
from economy.modules.earners.earning import MOST_UPGRADES
from tests.building import sample_snapshot
from tests.economy.modules.games import wild_snapshot
from tests.typescript import node

CALLING = (
    "return given.map(([name, ...values]) => { try { return shop[name](...values) } catch (e) { return e.message } })"
)
# Samples, and seeds of wild games.
GAMES = ["delivery", "skybound", "general-store", 0, 1, 2, 3]


def named(good):
    return {"currency": good.id if good.is_currency else None, "item": None if good.is_currency else good.id}


def goods(row, times=1):
    return (
        {"currency": row.currency, "item": row.item, "amount": row.amount * times} if row.currency or row.item else None
    )


def plain(value):
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


def some_levels(curve):
    return [at for at in (*range(10), 57, 199, 399, 400, 9000) if curve.has(at)]


def affordable(curve, at, budget):
    return dict(zip(("level", "cost"), curve.affordable(at, budget, MOST_UPGRADES), strict=True))


def check_causes(built, calls):
    for cause, said in zip(calls, node(built, CALLING, list(calls.values())), strict=True):
        assert cause in said


def check_calls(run, game, calls_of, least):
    """`calls_of(snapshot, pick, tracks to skip)` yields (a call, Python's answer). `game` is one of GAMES."""
    snapshot = sample_snapshot(game) if isinstance(game, str) else wild_snapshot(game)
    # Where a table lacks a level the runtime throws, and the export is blocked.
    skipped = {each.key.split("/")[0] for each in validate(snapshot) if each.code == "level-missing"}
    cases = list(calls_of(snapshot, random.Random(1).choice, skipped))
    answers = run([call for call, _ in cases], snapshot)
    assert len(cases) > least
    assert [(call, got, want) for (call, want), got in zip(cases, answers, strict=True) if got != plain(want)] == []
