"""Snapshot against snapshot. Rows are paired by uid, so a rename is a change and not a delete and an add."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import cast

from economy.tables.columns import Column
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.tables.table import BOOKKEEPING, OwnRow, Row, declared_columns
from economy.tables.values import Value


@dataclass(frozen=True, slots=True)
class RowChange:
    table: str
    before: Row | None
    after: Row | None

    @property
    def row(self) -> Row:
        """The row as it last was."""
        row = self.after or self.before
        assert row is not None
        return row

    @property
    def key(self) -> str:
        """Empty in an own table, where only the snapshot knows the key."""
        return "/".join(str(column.of(self.row)) for column in self._columns if column.key)

    @property
    def _columns(self) -> tuple[Column, ...]:
        return declared_columns(cast("type", type(self.row)))

    def cells(self) -> dict[str, tuple[Value, Value]]:
        """(before, after) by column, for the cells that differ, if only in being overridden."""
        cells = self._values()
        if self.before and self.after and self.before.overrides != self.after.overrides:
            held = self.after.cells()
            switched = sorted(set(self.before.overrides) ^ set(self.after.overrides))
            cells |= {name: (held.get(name), held.get(name)) for name in switched if name not in cells}
        return cells

    def _values(self) -> dict[str, tuple[Value, Value]]:
        if self.before and self.after and not (self.before.extra or self.after.extra):
            # Nearly every row of a large change. A built-in column never changes its type.
            names = [column.name for column in self._columns]
            values = attrgetter(*names)
            cells = zip(names, values(self.before), values(self.after), strict=True)
            return {name: (old, new) for name, old, new in cells if old != new}
        before = self.before.cells() if self.before else {}
        after = self.after.cells() if self.after else {}
        pairs = {name: (before.get(name), after.get(name)) for name in before | after}
        return {name: (old, new) for name, (old, new) in pairs.items() if old != new or type(old) is not type(new)}


def diff(before: Snapshot, after: Snapshot) -> list[RowChange]:
    changes: list[RowChange] = []
    for name in {**before.by_table, **after.by_table}:
        old, new = before.by_uid(name), after.by_uid(name)
        for uid in changed_keys(old, new):
            was, row = old.get(uid), new.get(uid)
            if row is None or not row.same_as(was):
                changes.append(RowChange(name, was, row))
    return changes


def moved_rows(changes: Sequence[RowChange]) -> set[str]:
    """The uids of those that have gone, as they were, from an own table's old name to its new one."""
    left = {change.before.uid: change.before for change in changes if change.before and not change.after}
    come = (change.after for change in changes if change.after and not change.before) if left else ()
    return {row.uid for row in come if row.same_as(left.get(row.uid))}


def rewind(snapshot: Snapshot, newest_first: Iterable[RowChange]) -> Snapshot:
    """The snapshot as it was before these changes."""
    earlier: dict[str, dict[str, Row | None]] = {}
    for change in newest_first:
        earlier.setdefault(change.table, {})[change.row.uid] = change.before
    return snapshot.with_rows(earlier)


def replay_cells(snapshot: Snapshot, oldest_first: Iterable[RowChange]) -> Snapshot:
    """With just the cells that these changes entered, and nothing else that their rows had come to hold."""
    later: dict[str, dict[str, Row | None]] = {}
    for change in oldest_first:
        rows, uid = later.setdefault(change.table, {}), change.row.uid
        if not (change.before and change.after):
            rows[uid] = change.after
        elif row := rows.get(uid, snapshot.by_uid(change.table).get(uid)):
            rows[uid] = with_cells_of(change.after, row, change.cells().keys() - BOOKKEEPING)
    return snapshot.with_rows(later)


def with_cells_of(giver: Row, row: Row, names: set[str]) -> Row:
    custom = names - {column.name for column in declared_columns(cast("type", type(row)))}
    extra = {name: value for name, value in row.extra.items() if name not in custom}
    extra |= {name: value for name, value in giver.extra.items() if name in custom}
    overrides = tuple(sorted({*(set(row.overrides) - names), *names.intersection(giver.overrides)}))
    return replace(row, **{name: getattr(giver, name) for name in names - custom}, extra=extra, overrides=overrides)


def with_place_of(giver: Row, start: Row | None, row: Row) -> Row:
    """An own table's row in the giver's place, unless it has itself moved since `start`."""
    if isinstance(row, OwnRow) and isinstance(start, OwnRow) and isinstance(giver, OwnRow):
        return replace(row, row_order=giver.row_order) if row.row_order == start.row_order else row
    return row
