"""The worked-out columns beside upgrade tracks and their levels."""

from collections.abc import Callable, Mapping

from economy.maths.amounts import as_double
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import Curve, curves_of, levels_of
from economy.modules.upgrades.purchases import level_costs, price_text, summed
from economy.modules.upgrades.tables import (
    UPGRADE_COSTS,
    UPGRADE_LEVELS,
    UPGRADE_TRACKS,
    UpgradeCost,
    UpgradeLevel,
    UpgradeTrack,
)
from economy.tables.derived import Derived, Figure, Grid, derived_amounts, derived_by_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def _of_tracks(label: Message, figure: Callable[[Curve], float | None]) -> Derived:
    @derived_amounts(UPGRADE_TRACKS, label)
    def column(snapshot: Snapshot, track: UpgradeTrack) -> Mapping[str, float | None]:
        return {track.uid: figure(curves_of(snapshot)[track.id])}

    return column


def _of_levels(label: Message, figure: Callable[[Curve, int], float | None], suffix: str = "") -> Derived:
    @derived_amounts(UPGRADE_TRACKS, label, suffix)
    def column(snapshot: Snapshot, track: UpgradeTrack) -> Mapping[str, float | None]:
        curve = curves_of(snapshot)[track.id]
        return {row.uid: figure(curve, row.level) for row in levels_of(snapshot, track) if curve.has(row.level)}

    return column


@derived_amounts(UPGRADE_TRACKS, Message("Running total"))
def _level_totals(snapshot: Snapshot, track: UpgradeTrack) -> Mapping[str, float | None]:
    rows = levels_of(snapshot, track)
    curve = curves_of(snapshot)[track.id]
    totals = dict(enumerate(curve.walk(rows[-1].level if rows else 0).totals.tolist(), curve.start))
    return {row.uid: totals.get(row.level) for row in rows}


def _cost_rise(curve: Curve, level: int) -> float | None:
    below = curve.cost(level - 1) if level - 1 > curve.start else None
    return round(100 * (as_double(curve.cost(level)) / below - 1), 1) if below else None


@derived_by_row(UPGRADE_COSTS, Message("The level costs in all"), decimals=None)
def _whole_costs(snapshot: Snapshot, line: UpgradeCost) -> Figure:
    track = snapshot[UPGRADE_TRACKS].find(line.track)
    if not track or line.level not in curves_of(snapshot)[track.id].with_lines:
        return None
    return price_text(snapshot, level_costs(snapshot, track, line.level))


@derived_by_row(UPGRADE_LEVELS, Message("Further costs"), decimals=None)
def _further_costs(snapshot: Snapshot, row: UpgradeLevel) -> Figure:
    track = snapshot[UPGRADE_TRACKS].find(row.track)
    return price_text(snapshot, summed(lines)) if track and (lines := cost_lines(snapshot, track, row.level)) else None


_BESIDE_TRACKS = (
    _of_tracks(Message("Growth in use"), lambda curve: None if curve.costs.kind == "table" else curve.costs.rate),
    _of_tracks(Message("Up to level"), lambda curve: curve.survey.last.level),
    _of_tracks(Message("Its cost"), lambda curve: curve.survey.last.cost),
    _of_tracks(Message("Running total"), lambda curve: curve.survey.last.total),
    _of_tracks(Message("Its effect"), lambda curve: curve.survey.last.effect),
)
_BESIDE_LEVELS = (
    _of_levels(Message("Formula's cost"), lambda curve, at: curve.formula_cost(at) if at > curve.start else None),
    _of_levels(Message("Cost rise"), _cost_rise, "%"),
    _level_totals,
    _of_levels(Message("Formula's effect"), lambda curve, at: curve.effects.computed(at)),
    _of_levels(
        Message("Effect gained"),
        lambda curve, at: curve.effect(at) - curve.effect(at - 1) if at > curve.start else None,
    ),
    _further_costs,
)
GRIDS = (
    Grid(UPGRADE_TRACKS, _BESIDE_TRACKS),
    Grid(UPGRADE_LEVELS, _BESIDE_LEVELS),
    Grid(UPGRADE_COSTS, (_whole_costs,)),
)
