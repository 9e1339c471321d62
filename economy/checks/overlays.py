"""One chart, as it was and as it is, laid over each other."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from economy.checks.before_and_after import NOISE
from economy.tables.charts import Chart, Series
from economy.text.amounts import amount, plotted
from economy.text.messages import Message, Wording, joined

MOST_POINTS = 120
MOST_BARS = 8
MOST_SERIES = 3
# Beyond this ratio of the largest value to the smallest, a straight axis would show only the last few points.
_WIDEST_STRAIGHT_AXIS = 10_000
_NEW = Message("This is new, so it has no “before”.")

# A number; or a name, and how many of that name came before it.
Place = Any
Points = Mapping[Place, float]


class _Pair(NamedTuple):
    label: Wording
    was: Points
    now: Points

    @property
    def moved(self) -> list[Place]:
        return [at for at, now in self.now.items() if not math.isclose(self.was.get(at, now), now, rel_tol=NOISE)]

    def distance(self, at: Place, by_ratio: bool) -> float:
        if at not in self.was or at not in self.now:
            return 0.0
        was, now = self.was[at], self.now[at]
        return abs(math.log(now) - math.log(was)) if by_ratio else abs(now - was)


def overlays(before: Chart | None, after: Chart) -> Iterator[Chart]:
    """Only the series that have changed or are new, a few to a chart. Against names they are bars, and else lines."""
    if before == after:
        return
    before = before or replace(after, series=[])
    to_scale = all(isinstance(label, int | float) for label in (*before.labels, *after.labels))
    old, new = (_series(chart, to_scale) for chart in (before, after))
    pairs = [_Pair(label, old[name][1], points) for name, (label, points) in new.items() if name in old]
    changed = [pair for pair in pairs if pair.moved]
    # A new series may stretch the axis that the others share, which is no change of theirs.
    if not changed and to_scale and old.keys() == new.keys():
        changed = [pair for pair in pairs if pair.was.keys() != pair.now.keys()]
    # Where a series has gone, one that seems new may be the same under another name.
    come = new.keys() - old.keys() if old.keys() <= new.keys() else ()
    added = [_Pair(label, {}, points) for name, (label, points) in new.items() if name in come]
    # A level line, such as a track's effect where it has none, says nothing.
    added = [pair for pair in added if (len({*pair.now.values()}) > 1 if to_scale else any(pair.now.values()))]
    for drawn in (changed, added):
        for start in range(0, len(drawn), MOST_SERIES):
            yield _overlay(drawn[start : start + MOST_SERIES], after, to_scale)


def _overlay(drawn: Sequence[_Pair], after: Chart, to_scale: bool) -> Chart:
    heights = [height for pair in drawn for side in (pair.was, pair.now) for height in side.values()]
    is_steep = after.logarithmic or min(heights) * _WIDEST_STRAIGHT_AXIS < max(heights)
    logarithmic = to_scale and is_steep and min(heights) > 0
    every = list(dict.fromkeys(at for pair in drawn for at in (*pair.now, *pair.was)))
    is_new = not any(pair.was for pair in drawn)
    if is_new:
        moves = {at: max(abs(pair.now.get(at, 0)) for pair in drawn) for at in every}
    else:
        moves = {at: max(pair.distance(at, logarithmic) for pair in drawn) for at in every}
    places = _thinned(sorted(every), moves, drawn) if to_scale else _most_moved(every, moves)
    said = [_NEW if is_new else _largest_change(drawn, after, moves, logarithmic)]
    if len(places) < (count := len(every) if to_scale else sum(map(bool, moves.values()))):
        said.append(Message("Drawn: {shown:,} of {count:,}.", shown=len(places), count=count))
    return replace(
        after,
        labels=places if to_scale else [name for name, _ in places],
        series=[
            Series(pair.label, [side.get(at) for at in places], "line" if to_scale else "bar", earlier=side is pair.was)
            for pair in drawn
            for side in ((pair.now,) if is_new else (pair.was, pair.now))
        ],
        stacked=False,
        caption=joined(*said),
        logarithmic=logarithmic,
        to_scale=to_scale,
    )


def _numbered(names: Sequence[object]) -> list[tuple[str, int]]:
    """Two rows may have one name."""
    seen, numbered = Counter[str](), []
    for name in map(str, names):
        numbered.append((name, seen[name]))
        seen[name] += 1
    return numbered


def _series(chart: Chart, to_scale: bool) -> dict[tuple[str, int], tuple[Wording, Points]]:
    places: Sequence[Place] = chart.labels if to_scale else _numbered(chart.labels)

    def points(series: Series) -> Points:
        heights = (plotted(value) if isinstance(value, int | float) else None for value in series.values)
        return {at: height for at, height in zip(places, heights, strict=False) if height is not None}

    names = _numbered([each.label for each in chart.series])
    return {name: (each.label, points(each)) for name, each in zip(names, chart.series, strict=True)}


def _thinned(places: list[Place], moves: Mapping[Place, float], pairs: Sequence[_Pair]) -> list[Place]:
    """Of each stretch the point that moved most, so that one mistyped level in thousands still shows."""
    if len(places) <= MOST_POINTS:
        return places
    ends = {pick(side) for pair in pairs for side in (pair.was, pair.now) if side for pick in (min, max)}
    length = math.ceil(len(places) / (MOST_POINTS - len(ends)))
    stretches = (places[start : start + length] for start in range(0, len(places), length))
    return sorted({*ends, *(max(stretch, key=moves.__getitem__) for stretch in stretches)})


def _most_moved(places: list[Place], moves: Mapping[Place, float]) -> list[Place]:
    kept = set(sorted(filter(moves.__getitem__, places), key=lambda at: -moves[at])[:MOST_BARS])
    return [at for at in places if at in kept]


def _largest_change(pairs: Sequence[_Pair], chart: Chart, moves: Mapping[Place, float], by_ratio: bool) -> Message:
    if not any(pair.moved for pair in pairs):
        return Message("Points: {now:,}, was {was:,}.", now=len(pairs[0].now), was=len(pairs[0].was))
    at = max(moves, key=moves.__getitem__)
    pair = max(pairs, key=lambda each: each.distance(at, by_ratio))
    place: Wording = at[0] if isinstance(at, tuple) else joined(chart.x_title, amount(at))
    return Message(
        "Largest change, at {place}: {was} → {now}.",
        place=joined(place, pair.label, by=" · ") if len(pairs) > 1 else place,
        was=amount(pair.was[at]),
        now=amount(pair.now[at]),
    )
