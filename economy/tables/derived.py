"""What stands beside a table in its grid: read-only columns worked out from the snapshot, and charts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from economy.tables.caching import cached
from economy.tables.charts import Chart
from economy.tables.row_caching import PerRow
from economy.tables.row_entries import entries_per_row
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Row, Table
from economy.tables.values import number_spellings
from economy.text.amounts import cell_amount
from economy.text.messages import Message, Wording

Figure = int | float | Wording | None
# By row uid.
Figures = Mapping[str, Figure]


@dataclass(frozen=True)
class Derived:
    label: Message
    figures: Callable[[Snapshot], Figures]
    # Digits after the point; None for text.
    decimals: int | None = 0
    suffix: str = ""
    # For figures of very different sizes: each is shown with the digits that it has.
    ready_rounded: bool = False

    def spellings(self, figure: object) -> Sequence[str]:
        """What a search finds a figure by, the one on screen first."""
        if isinstance(figure, int | float):
            decimals = None if self.ready_rounded else self.decimals
            return [text + self.suffix for text in number_spellings(figure, decimals)]
        return ("" if figure is None else str(figure),)


def derived_name(index: int) -> str:
    """As the grid and its address name a derived column. No real column's name can start with `=`."""
    return f"={index}"


def derived(
    label: Message, decimals: int | None = 0, suffix: str = ""
) -> Callable[[Callable[[Snapshot], Figures]], Derived]:
    return lambda compute: Derived(label, cached(compute), decimals, suffix)


def derived_by_row(
    table: Table[R], label: Message, decimals: int | None = 0, suffix: str = ""
) -> Callable[[Callable[[Snapshot, R], Figure]], Derived]:
    """From a function of one row, which runs again only for the rows that a change touches, as `per_row` does."""
    return lambda compute: Derived(label, PerRow(table.name, compute), decimals, suffix)


def derived_by_parent(
    parents: Table[R], label: Message, decimals: int | None = 0, suffix: str = ""
) -> Callable[[Callable[[Snapshot, R], Figures]], Derived]:
    """For rows whose figures hang together, as a track's levels do. A change reruns only its parent's function."""
    return lambda compute: Derived(label, entries_per_row(parents)(compute), decimals, suffix)


def derived_amounts(
    table: Table[R], label: Message, suffix: str = ""
) -> Callable[[Callable[[Snapshot, R], Mapping[str, float | None]]], Derived]:
    """As `derived_by_parent`, for amounts of any size. A row may also give its own."""

    def column(compute: Callable[[Snapshot, R], Mapping[str, float | None]]) -> Derived:
        def figures(snapshot: Snapshot, row: Any) -> Figures:
            return {uid: cell_amount(value) for uid, value in compute(snapshot, row).items()}

        return replace(derived_by_parent(table, label, suffix=suffix)(figures), ready_rounded=True)

    return column


@dataclass(frozen=True)
class Grid:
    """A module's part. It may also add derived columns to the table of a module that it needs."""

    table: Table[Row]
    derived: tuple[Derived, ...] = ()
    charts: tuple[Callable[[Snapshot], Chart], ...] = ()
    # The column that the grid is first sorted by, where that is not the key.
    order_by: str | None = None
    # Each column that matters more or less than its place in a file says, and the one after which the grid shows it.
    shown_after: tuple[tuple[str, str], ...] = ()
    # Where its rows come from, if nobody types them. The grid says so instead of asking for a row.
    filled_by: Message | None = None
    # Columns of another module's table that only this one reads. While it is off, the grid starts without them.
    reads_alone: tuple[str, ...] = ()


def grid_of(snapshot: Snapshot, table_name: str) -> Grid:
    grids = [grid for grid in snapshot.parts(Grid) if grid.table.name == table_name]
    first = grids[0] if grids else Grid(snapshot.tables[table_name])
    return replace(first, derived=tuple(column for grid in grids for column in grid.derived))


def idle_columns(snapshot: Snapshot, table_name: str) -> set[str]:
    """The names of those that only a module which is off would read."""
    off = snapshot.declared.parts(Grid, frozenset(snapshot.declared.modules) - snapshot.modules)
    return {name for grid in off if grid.table.name == table_name for name in grid.reads_alone}
