"""The worked-out columns beside currencies, upgrade tracks and earners."""

import math
from collections.abc import Callable, Mapping

from economy.derived import Derived, Figures, derived
from economy.goods import Good
from economy.growth.curves import Curve, curves_of
from economy.growth.earning import Boosts, Earning, earnings_of, next_earners, plans_for_next
from economy.growth.figures import cell_amount
from economy.growth.survey import survey
from economy.growth.uses import dearest_prices, uses_of
from economy.messages import Message
from economy.naming import name_of
from economy.schema.currencies import CURRENCIES
from economy.schema.upgrades import UPGRADE_LEVELS, UPGRADE_TRACKS
from economy.snapshot import Snapshot, once_per_snapshot

_Amounts = Callable[[Snapshot], Mapping[str, float | None]]


def _amounts(label: Message, suffix: str = "") -> Callable[[_Amounts], Derived]:
    def column(compute: _Amounts) -> Derived:
        @once_per_snapshot
        def figures(snapshot: Snapshot) -> Figures:
            return {uid: cell_amount(value) for uid, value in compute(snapshot).items()}

        return Derived(label, figures, suffix=suffix, ready_rounded=True)

    return column


@derived(Message("Rows that use it"))
def _use_counts(snapshot: Snapshot) -> Figures:
    return {row.uid: sum(len(use.rows) for use in uses_of(snapshot)[row.id]) for row in snapshot[CURRENCIES]}


@_amounts(Message("Dearest upgrade or earner"))
def _dearest(snapshot: Snapshot) -> Mapping[str, float | None]:
    prices = dearest_prices(snapshot)
    return {
        row.uid: own[0].amount for row in snapshot[CURRENCIES] if (own := prices.get(Good(CURRENCIES.name, row.id)))
    }


@_amounts(Message("Of the maximum"), "%")
def _dearest_share(snapshot: Snapshot) -> Mapping[str, float | None]:
    prices = dearest_prices(snapshot)
    return {
        row.uid: round(100 * own[0].amount / row.maximum, 1)
        for row in snapshot[CURRENCIES]
        if row.maximum and (own := prices.get(Good(CURRENCIES.name, row.id)))
    }


def _of_tracks(label: Message, figure: Callable[[Curve], float | None]) -> Derived:
    return _amounts(label)(
        lambda snapshot: {row.uid: figure(curves_of(snapshot)[row.id]) for row in snapshot[UPGRADE_TRACKS]}
    )


def _of_levels(label: Message, figure: Callable[[Curve, int], float | None], suffix: str = "") -> Derived:
    return _amounts(label, suffix)(
        lambda snapshot: {
            row.uid: figure(curve, row.level)
            for row in snapshot[UPGRADE_LEVELS]
            if (curve := curves_of(snapshot)[row.track]).has(row.level)
        }
    )


@_amounts(Message("Running total"))
def _level_totals(snapshot: Snapshot) -> Mapping[str, float | None]:
    highest = {row.track: row.level for row in snapshot[UPGRADE_LEVELS]}
    totals = {
        (track, each.level): each.total
        for track, level in highest.items()
        for each in curves_of(snapshot)[track].levels(level)
    }
    return {row.uid: totals.get((row.track, row.level)) for row in snapshot[UPGRADE_LEVELS]}


def _cost_rise(curve: Curve, level: int) -> float | None:
    below = curve.cost(level - 1) if level - 1 > curve.start else math.nan
    return round(100 * (curve.cost(level) / below - 1), 1) if below else None


def _of_earners(label: Message, figure: Callable[[Earning, int], float | None]) -> Derived:
    return _amounts(label)(
        lambda snapshot: {each.earner.uid: figure(each, each.curve.start) for each in earnings_of(snapshot).values()}
    )


@derived(Message("Next earner"), decimals=None)
def _next_names(snapshot: Snapshot) -> Figures:
    return {earnings_of(snapshot)[name].earner.uid: name_of(goal) for name, goal in next_earners(snapshot).items()}


@derived(Message("Best level to save at"))
def _best_levels(snapshot: Snapshot) -> Figures:
    earnings = earnings_of(snapshot)
    return {earnings[name].earner.uid: plan.level for name, plan in plans_for_next(snapshot).items() if plan}


@_amounts(Message("Seconds to the next"))
def _best_seconds(snapshot: Snapshot) -> Mapping[str, float | None]:
    earnings = earnings_of(snapshot)
    return {
        earnings[name].earner.uid: plan.seconds if plan else math.inf for name, plan in plans_for_next(snapshot).items()
    }


BESIDE_CURRENCIES = (_use_counts, _dearest, _dearest_share)
BESIDE_TRACKS = (
    _of_tracks(Message("Growth in use"), lambda curve: None if curve.costs.kind == "table" else curve.costs.rate),
    _of_tracks(Message("Up to level"), lambda curve: survey(curve).last.level),
    _of_tracks(Message("Its cost"), lambda curve: survey(curve).last.cost),
    _of_tracks(Message("Running total"), lambda curve: survey(curve).last.total),
    _of_tracks(Message("Its effect"), lambda curve: survey(curve).last.effect),
)
BESIDE_LEVELS = (
    _of_levels(Message("Formula's cost"), lambda curve, at: curve.formula_cost(at) if at > curve.start else None),
    _of_levels(Message("Cost rise"), _cost_rise, "%"),
    _level_totals,
    _of_levels(Message("Formula's effect"), lambda curve, at: curve.effects.computed(at)),
    _of_levels(
        Message("Effect gained"),
        lambda curve, at: curve.effect(at) - curve.effect(at - 1) if at > curve.start else None,
    ),
)
BESIDE_EARNERS = (
    _of_earners(Message("Income a second"), lambda each, start: each.income(start, Boosts())),
    _of_earners(Message("During an ad"), lambda each, start: each.income(start, Boosts(ad=True))),
    _of_earners(Message("First payback (s)"), lambda each, start: each.payback(start, Boosts())),
    _next_names,
    _best_levels,
    _best_seconds,
)
