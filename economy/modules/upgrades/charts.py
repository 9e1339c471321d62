"""Charts of an upgrade track's costs and effects."""

from collections.abc import Iterator, Mapping, Sequence

from economy.checks.before_and_after import earlier_row
from economy.checks.changed_curves import ChartPair
from economy.modules.currencies.goods import good_of
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.survey import Level
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeTrack
from economy.tables.charts import Chart, Series
from economy.tables.snapshot import Snapshot
from economy.text.amounts import plotted
from economy.text.messages import Message, Wording, joined
from economy.text.names import name_of

# The levels first shown of a track that is longer, or has no top.
USUAL_LEVELS = 30
LEVEL_AXIS = Message("Level")


def usual_last_level(curve: Curve) -> int:
    is_short = curve.top is not None and curve.top - curve.start <= 100
    return max(curve.start, curve.last_checked) if is_short else curve.start + USUAL_LEVELS - 1


def cost_charts(curves: Mapping[Wording, Sequence[Level]], unit: Wording, *, logarithmic: bool = False) -> list[Chart]:
    """Cost and running total. The first curve is the track's own; the others are dashed."""
    labels = [each.level for each in next(iter(curves.values()))[1:]]
    return [
        Chart(
            title,
            LEVEL_AXIS,
            unit,
            labels,
            [
                Series(label, [plotted(getattr(each, field)) for each in levels[1:]], dashed=bool(index))
                for index, (label, levels) in enumerate(curves.items())
            ],
            logarithmic=logarithmic,
        )
        for title, field in ((Message("Cost of each level"), "cost"), (Message("Running total"), "total"))
    ]


def effect_chart(levels: Sequence[Level], unit: str) -> Chart:
    series = [Series(Message("Effect"), [plotted(each.effect) for each in levels])]
    return Chart(Message("Effect"), LEVEL_AXIS, unit, [each.level for each in levels], series)


def last_compared_level(old: Curve, new: Curve) -> int:
    """Without a top, as far as is usually shown, or to the last level that was typed in."""
    typed = (level for curve in (old, new) for level, _ in (*curve.costs.given, *curve.effects.given))
    return max(*(usual_last_level(curve) if curve.top is None else curve.top for curve in (old, new)), *typed)


def changed_tracks(before: Snapshot, after: Snapshot) -> Iterator[ChartPair]:
    for new in after[UPGRADE_TRACKS]:
        now = curves_of(after)[new.id]
        if (old := earlier_row(before, UPGRADE_TRACKS, new)) is None:
            yield from ((None, chart) for chart in _of_track(after, new, now, last_compared_level(now, now)))
        elif (was := curves_of(before)[old.id]) != now:
            until = last_compared_level(was, now)
            yield from zip(_of_track(after, new, was, until), _of_track(after, new, now, until), strict=True)


def _of_track(snapshot: Snapshot, track: UpgradeTrack, curve: Curve, until: int) -> list[Chart]:
    walk = curve.walk(until)
    levels = range(walk.start, walk.start + len(walk))
    return [
        Chart(joined(name_of(track), title, by=" › "), LEVEL_AXIS, unit, levels[skip:], [Series(unit, values[skip:])])
        for title, unit, values, skip in (
            (Message("Cost of each level"), good_of(track).name(snapshot), walk.costs.tolist(), 1),
            (Message("Effect"), track.effect_unit or Message("Effect"), walk.effects.tolist(), 0),
        )
    ]
