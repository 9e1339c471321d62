"""Calls of the earners' functions, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.vectors import goods
from economy.modules.earners.earning import Boosts, Saver, earnings_of, next_earners
from economy.modules.earners.tables import EARNERS
from economy.modules.upgrades.tables import UPGRADE_TRACKS
from economy.modules.upgrades.vectors import affordable, can_be_played, is_payable, purchase_cases, some_level
from economy.tables.snapshot import Snapshot


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not snapshot[EARNERS]:
        return
    name = dice.pick(snapshot[EARNERS]).id
    earning, following = earnings_of(snapshot)[name], next_earners(snapshot).get(name)
    yield Case("earnerPrice", [name], goods(earning.bought_with, earning.earner.price))
    yield Case("nextEarner", [name], following and following.id)
    if not can_be_played(curve := earning.curve):
        return
    level, boosts = some_level(curve, dice), Boosts(dice.pick([0, 1, 7]), dice.flip())
    yield Case("earnerIncome", [name, level, boosts._asdict()], earning.income(level, boosts))
    preview = None
    if curve.has(level + 1):
        preview = {"cost": curve.cost(level + 1), "paybackSeconds": earning.payback(level, boosts)}
        preview |= {"income": earning.income(level, boosts), "nextIncome": earning.income(level + 1, boosts)}
    if level + 1 not in curve.with_lines and is_payable(preview["cost"] if preview else None):
        yield Case("earnerUpgradePreview", [name, level, boosts._asdict()], preview)
    track, functions = snapshot[UPGRADE_TRACKS].find(earning.earner.track), ("earnerUpgradeCosts", "buyEarnerUpgrade")
    yield from purchase_cases(snapshot, track, curve, {"earner": name}, functions, dice)
    budget, bought = affordable(curve, level, dice)
    yield Case("affordableEarnerUpgrades", [name, level, budget], bought)
    saver = Saver(dice.pick([curve.start, level]), boosts, dice.pick([0.0, 25.0]), dice.pick([0.0, 3.3]))
    goal = dice.pick([30.0, 900.0, 4e7])
    given = boosts._asdict() | {"savings": saver.savings, "otherIncome": saver.other_income}
    best = earning.best_plan(goal, saver)
    yield Case(
        "upgradeOrSave", [name, saver.level, goal, given], best and {"level": best.level, "seconds": best.seconds}
    )


VECTORS = Vectors(_cases)
