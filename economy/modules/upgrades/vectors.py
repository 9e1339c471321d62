"""Calls of the upgrade tracks' functions, with their answers."""

import math
from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.vectors import holdings, holdings_for, listed, named
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.purchases import buy_upgrade, upgrade_price
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot

_MOST_AT_ONCE = 10_000


def can_be_played(curve: Curve) -> bool:
    """A table that lacks a level has no answer there. That is an error, which a team may have switched off."""
    if curve.top is not None and curve.top < curve.start:
        return False
    tables = (formula for formula in (curve.costs, curve.effects) if formula.kind == "table")
    return all(level in each.overrides for each in tables for level in range(each.first_level, (curve.top or 0) + 1))


def is_payable(cost: float | None) -> bool:
    """For an infinite cost TypeScript answers Infinity, and C# throws."""
    return cost is None or abs(cost) < math.inf


def some_level(curve: Curve, dice: Dice) -> int:
    last = curve.start + 400 if curve.top is None else curve.top
    return dice.pick([curve.start, last, min(curve.start + dice.between(1, 9), last), dice.between(curve.start, last)])


def affordable(curve: Curve, level: int, dice: Dice) -> tuple[float, dict[str, float]]:
    """A budget, and what it buys. One that is exactly enough tells `<` from `<=`."""
    exact = curve.total_cost(level, level + 2) if curve.has(level + 2) else 0.0
    budget = dice.pick([0.0, 300.0, 5e4, 1e9, exact if 0 <= exact < 1e300 else 0.0])
    return budget, dict(zip(("level", "cost"), curve.affordable(level, budget, _MOST_AT_ONCE), strict=True))


def purchase_cases(
    snapshot: Snapshot,
    track: UpgradeTrack | None,
    curve: Curve,
    whose: dict[str, str],
    names: tuple[str, str],
    dice: Dice,
) -> Iterator[Case]:
    """For a track's functions or an earner's, by their `names`."""
    level = dice.pick([some_level(curve, dice), *(each - 1 for each in sorted(curve.with_lines)[:3])])
    count = dice.pick([1, 1, 2, 5])
    top = level + count if curve.top is None else min(level + count, curve.top)
    price = upgrade_price(snapshot, track, level, top, curve) if track else {}
    # One short of such a double is the same double in TypeScript, and one less in C#.
    if any(isinstance(each, float) and not abs(each) < 2**52 for each in price.values()):
        return
    yield Case(names[0], [*whose.values(), level, top], listed(price))
    made = buy_upgrade(snapshot, track, curve, level, held := holdings_for(price, dice), count)
    refused = {"ok": False, "refusal": made.refusal, "lacking": listed(made.lacking)}
    answer = refused if made.refusal else {"ok": True, "pay": listed(made.pay), "level": made.level}
    yield Case(names[1], [{**whose, "level": level, "held": holdings(held), "count": count}], answer)


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not snapshot[UPGRADE_TRACKS]:
        return
    row = dice.pick(snapshot[UPGRADE_TRACKS])
    curve = curves_of(snapshot)[row.id]
    yield Case("upgradeTrack", [row.id], {"startLevel": curve.start, "topLevel": curve.top} | named(good_of(row)))
    if not can_be_played(curve):
        return
    level, other = some_level(curve, dice), some_level(curve, dice)
    low, high = sorted((level, other))
    cost, total = curve.cost(level + 1) if curve.has(level + 1) else None, curve.total_cost(low, high)
    if level + 1 not in curve.with_lines and is_payable(cost):
        yield Case("upgradeCost", [row.id, level], cost)
    yield Case("upgradeEffect", [row.id, level], curve.effect(level))
    if not any(low < each <= high for each in curve.with_lines) and is_payable(total):
        yield Case("upgradeTotalCost", [row.id, low, high], total)
    budget, bought = affordable(curve, low, dice)
    yield Case("affordableUpgrades", [row.id, low, budget], bought)
    yield from purchase_cases(snapshot, row, curve, {"track": row.id}, ("upgradeCosts", "buyUpgrade"), dice)


VECTORS = Vectors(_cases)
