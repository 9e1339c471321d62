"""An earner's income, what an upgrade takes to pay for itself, and whether to upgrade or to save."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from economy.modules.currencies.goods import Good, paid_in
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.currencies.uses import Price, maximums_of
from economy.modules.earners.tables import EARNERS, Earner
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.formula import Formula
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.caching import cached
from economy.tables.row_caching import per_row, rows_by_value
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Snapshot
from economy.text.names import name_of

# A plan looks no further ahead than this many upgrades.
MOST_UPGRADES = 10_000

_ONE = Formula("linear", 1.0, None, None, 1, 1, ())
_NO_TRACK = Curve(1, 1, _ONE, _ONE, None)


class Boosts(NamedTuple):
    prestiges: int = 0
    ad: bool = False


class Saver(NamedTuple):
    """A player who saves for something."""

    level: int
    boosts: Boosts = Boosts()
    savings: float = 0.0
    # A second, from everything else that they own.
    other_income: float = 0.0


class Plan(NamedTuple):
    """Upgrade to `level`, each time as soon as the money is there, and then save."""

    level: int
    # Spent on the upgrades, and in all.
    upgrading_seconds: float
    seconds: float


@dataclass(frozen=True)
class Earning:
    earner: Earner
    # Its track, with the costs scaled.
    curve: Curve
    # Only then can an upgrade pay for itself, or be bought on the way to a goal.
    pays_own_upgrades: bool
    # The most that a player can hold of what it earns.
    maximum: float | None

    @property
    def earns(self) -> Good:
        return Good(CURRENCIES.name, self.earner.currency)

    @property
    def bought_with(self) -> Good:
        return paid_in(self.earner) if self.earner.has_own_price_good else self.earns

    def income(self, level: int, boosts: Boosts) -> float:
        """A second."""
        earner = self.earner
        income = earner.base_income * self.curve.effect(level) * (1 + earner.prestige_bonus * boosts.prestiges)
        return income * earner.ad_multiplier if boosts.ad else income

    def payback(self, level: int, boosts: Boosts) -> float | None:
        """The seconds in which the upgrade from `level` earns its cost back. None for never, or no upgrade."""
        if not self._pays_for(level + 1):
            return None
        gain = self.income(level + 1, boosts) - self.income(level, boosts)
        seconds = self.curve.cost(level + 1) / gain if gain > 0 else math.inf
        return seconds if math.isfinite(seconds) else None

    def plans(self, goal: float, saver: Saver) -> Iterator[Plan]:
        """One for each level that can be reached, from the saver's own."""
        savings, elapsed = saver.savings, 0.0
        for level in range(saver.level, saver.level + MOST_UPGRADES + 1):
            income = self.income(level, saver.boosts) + saver.other_income
            yield Plan(level, elapsed, elapsed + self._wait(goal, savings, income))
            if not self._pays_for(level + 1):
                return
            cost = self.curve.cost(level + 1)
            elapsed += self._wait(cost, savings, income)
            if not math.isfinite(elapsed):
                return
            savings = max(0.0, savings - cost)

    def best_plan(self, goal: float, saver: Saver) -> Plan | None:
        """The soonest, and of equals the lowest level. None if the goal is never reached."""
        best = None
        for plan in self.plans(goal, saver):
            soonest = best.seconds if best else math.inf
            if plan.upgrading_seconds >= soonest:
                break
            if plan.seconds < soonest:
                best = plan
        return best

    def _pays_for(self, level: int) -> bool:
        """Income alone does not buy a level with further costs."""
        return self.pays_own_upgrades and self.curve.has(level) and level not in self.curve.with_lines

    def _wait(self, price: float, savings: float, income: float) -> float:
        price = float(price)
        if price <= savings:
            return 0.0
        fits = self.maximum is None or price <= float(self.maximum)
        return (price - savings) / income if fits and income > 0 else math.inf


@per_row(EARNERS)
def earning_by_uid(snapshot: Snapshot, earner: Earner) -> Earning:
    track = snapshot[UPGRADE_TRACKS].find(earner.track)
    scale = earner.base_income if earner.cost_scale is None else earner.cost_scale
    curve = replace(curves_of(snapshot)[track.id], scale=float(scale)) if track else _NO_TRACK
    own = track is not None and track.currency == earner.currency
    return Earning(earner, curve, own, maximums_of(snapshot).get(earner.currency))


@cached
def earnings_of(snapshot: Snapshot) -> Mapping[str, Earning]:
    """By the earner's id, cheapest first."""
    earnings = earning_by_uid(snapshot)
    return {earner.id: earnings[earner.uid] for earner in sorted(snapshot[EARNERS], key=lambda row: row.price)}


@cached
def next_earners(snapshot: Snapshot) -> Mapping[str, Earner]:
    """What each one's owner saves for: the cheapest of a higher base income that earns and costs the same currency."""
    following: dict[str, Earner] = {}
    # By currency, those still without a next one, the highest base income first.
    waiting: dict[str, list[Earner]] = {}
    for earner in sorted(snapshot[EARNERS], key=lambda row: -row.base_income):
        waiting.setdefault(earner.currency, []).append(earner)
    for earning in earnings_of(snapshot).values():
        earner, weaker = earning.earner, waiting[earning.earner.currency]
        while earning.bought_with == earning.earns and weaker and weaker[-1].base_income < earner.base_income:
            following[weaker.pop().id] = earner
    return following


@per_row(EARNERS)
def goal_by_uid(snapshot: Snapshot, earner: Earner) -> Earner | None:
    """Any change may give every earner another next one. Through this, only those that got one plan again."""
    return next_earners(snapshot).get(earner.id)


@entries_per_row(EARNERS)
def plans_for_next(snapshot: Snapshot, earner: Earner) -> dict[str, Plan | None]:
    """By the id of each earner that reaches a next one: from nothing, at the start level, without boosts."""
    earning, goal = earning_by_uid(snapshot)[earner.uid], goal_by_uid(snapshot).get(earner.uid)
    return {earner.id: earning.best_plan(goal.price, Saver(earning.curve.start))} if goal else {}


def seconds_to_fill(earning: Earning) -> float | None:
    """From nothing to the currency's maximum, at the start level."""
    income = earning.income(earning.curve.start, Boosts())
    return earning.maximum / income if earning.maximum is not None and income > 0 else None


def scaled_tracks(snapshot: Snapshot, track: UpgradeTrack) -> Iterator[tuple[Curve, Earner]]:
    users = rows_by_value(snapshot, EARNERS, "track").get(track.id.lower(), ())
    return ((earning_by_uid(snapshot)[each.uid].curve, each) for each in sorted(users, key=lambda row: row.price))


def earner_prices(snapshot: Snapshot) -> Iterator[tuple[Good, Price]]:
    for earning in earnings_of(snapshot).values():
        if earning.earner.price:
            yield earning.bought_with, Price(earning.earner.price, name_of(earning.earner), EARNERS, earning.earner)
