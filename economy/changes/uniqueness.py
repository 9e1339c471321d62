"""What no two rows may share: a key, the name of a definition, or a value of a unique column."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from economy.changes.diff import RowChange
from economy.changes.edits import Problem
from economy.changes.reshaping import Reshaping
from economy.tables.columns import Column, squash
from economy.tables.definitions import ChoicesOf
from economy.tables.row_caching import Groups
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.text.messages import Message, excerpt
from economy.text.spellings import loosely

# What must differ between rows, or None for a row that is exempt.
_Mark = Callable[[Row], Hashable]


def duplicate_definitions(after: Snapshot, table: Table[Row], changes: Sequence[RowChange]) -> Iterator[Problem]:
    # Files and the export do not tell `grid_shape` from `gridShape`.
    spelling = loosely if isinstance(table.defines, ChoicesOf) else squash

    def mark(row: Row) -> str:
        return spelling(table.key_text(row))

    return _duplicate_keys(after, table, mark, _moved(changes, mark))


def duplicates(after: Snapshot, table: Table[Row], changes: Sequence[RowChange]) -> Iterator[Problem]:
    """That these changes bring about."""
    if table.defines:
        yield from duplicate_definitions(after, table, changes)
    elif len(after[table].by_key) != len(after[table]):
        yield from _duplicate_keys(after, table, table.key_of, _moved(changes, table.key_of))
    for column in table.columns:
        if column.unique:
            yield from _duplicate_values(after, table, column, _moved(changes, partial(_value, column)))


def redefined_duplicates(before: Snapshot, after: Snapshot) -> Iterator[Problem]:
    """Among all rows of a table whose key or unique columns may be new."""
    for table, columns in Reshaping(before, after).retyped():
        rows = after[table]
        if len(rows.by_key) != len(rows):
            yield from _duplicate_keys(after, table, table.key_of, {row.uid: row for row in rows})
        for column in columns:
            if column.unique:
                yield from _duplicate_values(after, table, column, {row.uid: row for row in rows})


def _duplicate_keys(after: Snapshot, table: Table[Row], mark: _Mark, moved: Mapping[str, Row]) -> Iterator[Problem]:
    for row, holder in _clashes(after[table].by_uid.values(), mark, moved):
        message = Message("{table} already has “{key}”.", table=table.title, key=excerpt(table.key_text(holder)))
        column = table.key_columns[-1].name
        yield Problem(table.name, row.uid, column, message, table.key_text(row), other_uid=holder.uid)


def _duplicate_values(
    after: Snapshot, table: Table[Row], column: Column, moved: Mapping[str, Row]
) -> Iterator[Problem]:
    mark = partial(_value, column)
    holders: Mapping[Hashable, Rows[Row]] = Groups(table.name, _unique_value, (column,))(after) if moved else {}
    rivals = (row for value in set(map(mark, moved.values())) for row in holders.get(value, ()))
    for row, holder in _clashes(rivals, mark, moved):
        message = Message(
            "{column} must be unique, and “{key}” has “{value}” already.",
            column=column.label,
            key=excerpt(table.key_text(holder)),
            value=excerpt(show_value(column.of(row))),
        )
        yield Problem(table.name, row.uid, column.name, message, column.of(row), other_uid=holder.uid)


def _value(column: Column, row: Row) -> Hashable:
    """Empty cells are not duplicates of each other."""
    return column.type.folded(row.extra[column.name]) if column.name in row.extra else None


def _unique_value(snapshot: Snapshot, row: Row, column: Column) -> tuple[Hashable, ...]:
    return () if (value := _value(column, row)) is None else (value,)


def _moved(changes: Sequence[RowChange], mark: _Mark) -> dict[str, Row]:
    return {
        change.after.uid: change.after
        for change in changes
        if change.after and (change.before is None or mark(change.before) != mark(change.after))
    }


def _clashes(rows: Iterable[Row], mark: _Mark, moved: Mapping[str, Row]) -> Iterator[tuple[Row, Row]]:
    """Each moved row whose mark another has, with that one. A row that has not moved is never at fault."""
    holders = {mark(row): row for row in rows if row.uid not in moved} if moved else {}
    for row in moved.values():
        if (own := mark(row)) is not None and (holder := holders.setdefault(own, row)) is not row:
            yield row, holder
