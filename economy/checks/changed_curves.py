"""Every curve that is new or differs between two snapshots, with both of its states in one chart."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from economy.changes.renaming import with_names_of
from economy.checks.impact import TimedImpact, unbuilt
from economy.checks.overlays import overlays
from economy.tables.charts import Chart, Series
from economy.tables.columns import Column
from economy.tables.derived import Grid, derived_name, grid_of
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Wording, joined

# A new curve has no chart before.
ChartPair = tuple[Chart | None, Chart]
_FEWEST_POINTS = 3


@dataclass(frozen=True)
class Curves:
    """A module's part, where each row has a curve of its own. The charts of its `Grid`s are compared without one."""

    # Before and after, for each row whose curve may have changed or is new.
    pairs: Callable[[Snapshot, Snapshot], Iterable[ChartPair]]
    # The grid's chart, if it shows only the first few of the same curves.
    instead_of: Callable[[Snapshot], Chart] | None = None


class Plot(NamedTuple):
    """One column against another, by the names that the grid gives them. Without `x`, against the rows."""

    table: str
    y: str
    x: str = ""


def changed_curves(before: Snapshot, after: Snapshot, plots: Sequence[Plot] = ()) -> Iterator[Chart]:
    """Each is worked out only when it is asked for. `plots` are those that the team has saved."""
    before, drawn = with_names_of(after, before), []
    for chart in _overlays(before, after, plots):
        drawn.append(chart)
        yield chart
    for scene in (scene for part in after.parts(TimedImpact) for scene in part.scenes(before, after)):
        # What changes at all times has been drawn, and so has what an earlier scene shares with this one.
        for chart in (each for each in _overlays(scene.before, scene.after, plots) if each not in drawn):
            drawn.append(chart)
            yield replace(chart, title=joined(chart.title, scene.title, by=" · "))


def _overlays(before: Snapshot, after: Snapshot, plots: Sequence[Plot]) -> Iterator[Chart]:
    return (chart for pair in _pairs(before, after, plots) for chart in overlays(*pair))


def _pairs(before: Snapshot, after: Snapshot, plots: Sequence[Plot]) -> Iterator[ChartPair]:
    parts, were_on = after.parts(Curves), before.parts(Curves)
    for part in parts:
        yield from part.pairs(before if part in were_on else unbuilt(after), after)
    tables = after.active_tables
    own = [plot for table in tables.values() if table.own for plot in _own_plots(table)]
    for plot in dict.fromkeys([*own, *plots]):
        if plot.table in tables:
            yield from _plotted(before, after, plot)
    had = {chart for grid in before.parts(Grid) for chart in grid.charts}
    for chart in dict.fromkeys(chart for grid in after.parts(Grid) for chart in grid.charts):
        if all(part.instead_of is not chart for part in parts):
            yield chart(before) if chart in had else None, chart(after)


def _own_plots(table: Table[Row]) -> list[Plot]:
    """A team's table is a curve where its key ends in a number, such as a level. Without a key, its first column."""
    axis = next(iter(table.key_columns[-1:] or table.columns), None)
    if axis is None or not _is_figure(axis):
        return []
    figures = (column for column in table.columns if column.custom and _is_figure(column) and not column.key)
    return [Plot(table.name, column.name, axis.name) for column in figures if column is not axis]


def _is_figure(column: Column) -> bool:
    return column.type.is_amount and not column.refers_to


class _Axis(NamedTuple):
    label: Wording
    of: Callable[[Row], object]


def _axis(snapshot: Snapshot, table: Table[Row], name: str) -> _Axis | None:
    beside = {derived_name(index): each for index, each in enumerate(grid_of(snapshot, table.name).derived)}
    if derived := beside.get(name):
        figures = derived.figures(snapshot)
        return _Axis(derived.label, lambda row: figures.get(row.uid))
    column = table.column_by_name.get(name)
    return _Axis(column.label, lambda row: _number(column.of(row))) if column and column.type.is_amount else None


def _number(value: Value) -> object:
    """A big number is kept as its digits."""
    return float(value) if isinstance(value, str) and value else value


def _plotted(before: Snapshot, after: Snapshot, plot: Plot) -> Iterator[ChartPair]:
    is_stored = {plot.x, plot.y} <= {"", *after.tables[plot.table].column_by_name}
    if is_stored and before.by_uid(plot.table) is after.by_uid(plot.table):
        return
    old = _curves(before, plot) if plot.table in before.active_tables else {}
    known = {uid for curve in old.values() for uid in curve.uids}
    for group, curve in _curves(after, plot).items():
        if group in old:
            yield old[group].chart, curve.chart
        elif not known.issuperset(curve.uids):  # Or else its owner was only renamed.
            yield None, curve.chart


class _Curve(NamedTuple):
    chart: Chart
    uids: list[str]


def _curves(snapshot: Snapshot, plot: Plot) -> dict[tuple[str, ...], _Curve]:
    """Against the last column of a key of several, there is one for each value of the others, such as each hero."""
    table = snapshot.tables[plot.table]
    x, y = _axis(snapshot, table, plot.x), _axis(snapshot, table, plot.y)
    if y is None:
        return {}
    grouping = table.key_columns[:-1] if plot.x in [column.name for column in table.key_columns[-1:]] else ()
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in snapshot[table]:
        groups[tuple(str(column.of(row)) for column in grouping)].append(row)

    def chart(group: tuple[str, ...], rows: list[Row]) -> Chart:
        title, series = joined(table.title, *group, y.label, by=" › "), [Series(y.label, [*map(y.of, rows)])]
        places = [x.of(row) for row in rows] if x else []
        if x and len({at for at in places if isinstance(at, int | float) and abs(at) < 1e300}) == len(rows):
            return Chart(title, x.label, y.label, places, series)
        return Chart(title, "", y.label, [row_title(snapshot, table, row) for row in rows], series)

    drawn = {group: rows for group, rows in groups.items() if len(rows) >= _FEWEST_POINTS}
    return {group: _Curve(chart(group, rows), [row.uid for row in rows]) for group, rows in drawn.items()}
