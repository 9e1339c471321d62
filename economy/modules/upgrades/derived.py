"""The worked-out columns beside upgrade tracks and their levels."""

from collections.abc import Callable, Mapping

from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.survey import survey
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS
from economy.tables.derived import Derived, Grid, derived_amounts
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


def _of_tracks(label: Message, figure: Callable[[Curve], float | None]) -> Derived:
    return derived_amounts(label)(
        lambda snapshot: {row.uid: figure(curves_of(snapshot)[row.id]) for row in snapshot[UPGRADE_TRACKS]}
    )


def _of_levels(label: Message, figure: Callable[[Curve, int], float | None], suffix: str = "") -> Derived:
    return derived_amounts(label, suffix)(
        lambda snapshot: {
            row.uid: figure(curve, row.level)
            for row in snapshot[UPGRADE_LEVELS]
            if (curve := curves_of(snapshot)[row.track]).has(row.level)
        }
    )


@derived_amounts(Message("Running total"))
def _level_totals(snapshot: Snapshot) -> Mapping[str, float | None]:
    highest = {row.track: row.level for row in snapshot[UPGRADE_LEVELS]}
    totals = {
        (track, each.level): each.total
        for track, level in highest.items()
        for each in curves_of(snapshot)[track].levels(level)
    }
    return {row.uid: totals.get((row.track, row.level)) for row in snapshot[UPGRADE_LEVELS]}


def _cost_rise(curve: Curve, level: int) -> float | None:
    below = curve.cost(level - 1) if level - 1 > curve.start else None
    return round(100 * (curve.cost(level) / below - 1), 1) if below else None


_BESIDE_TRACKS = (
    _of_tracks(Message("Growth in use"), lambda curve: None if curve.costs.kind == "table" else curve.costs.rate),
    _of_tracks(Message("Up to level"), lambda curve: survey(curve).last.level),
    _of_tracks(Message("Its cost"), lambda curve: survey(curve).last.cost),
    _of_tracks(Message("Running total"), lambda curve: survey(curve).last.total),
    _of_tracks(Message("Its effect"), lambda curve: survey(curve).last.effect),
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
)
GRIDS = (Grid(UPGRADE_TRACKS, _BESIDE_TRACKS), Grid(UPGRADE_LEVELS, _BESIDE_LEVELS))
