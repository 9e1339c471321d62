"""The names behind the keys in a grid's reference cells. It gets only those that it shows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from economy.tables.columns import Column
from economy.tables.faces import face_of
from economy.tables.patches import changed_keys
from economy.tables.row_names import built_in_table_behind, name_behind, row_name, spelt_names, tables_naming
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import excerpt

_LONGEST_NAME = 80


def names_for_grid(
    snapshot: Snapshot, table: Table[Row], sent: Collection[Row], known: Snapshot | None
) -> dict[str, list[tuple[Value, list[str] | None]]]:
    """By target: for the rows that are sent, and for the keys whose rows were called otherwise in `known`."""
    columns_by_target = defaultdict(list)
    for column in table.columns:
        if column.refers_to:
            columns_by_target[column.refers_to].append(column)
    names = {}
    for target, columns in columns_by_target.items():
        renamed = _renamed_keys(known, snapshot, target) if known else set()
        if renamed is None or len(renamed) > len(snapshot[table]):
            renamed = _keys_in(columns, snapshot[table])
        names[target] = [(key, names_of(snapshot, target, key)) for key in renamed | _keys_in(columns, sent)]
    return names


def names_of(snapshot: Snapshot, table_name: str, key: Value) -> list[str] | None:
    """The reader's language first. None where no row has the key."""
    if name := name_behind(snapshot, table_name, key):
        names = dict.fromkeys([str(name), *spelt_names(snapshot, table_name, key)])
        return [excerpt(each, _LONGEST_NAME) for each in names]
    if table := built_in_table_behind(snapshot, table_name, key):
        return [str(table.title)]
    return [] if snapshot.rows(table_name).find(key) else None


def _keys_in(columns: list[Column], rows: Iterable[Row]) -> set[Value]:
    return {key for row in rows for column in columns for key in column.entries(row)}


def _renamed_keys(before: Snapshot, after: Snapshot, target: str) -> set[Value] | None:
    """None where any may be, because other columns hold the names now."""
    tables = list(tables_naming(after, target))
    if any(before.tables.get(table.name) is not table for table in tables):
        return None
    return {key for table in tables for key in _renamed_in(before, after, table)}


def _renamed_in(before: Snapshot, after: Snapshot, table: Table[Row]) -> Iterator[Value]:
    old, new = before.by_uid(table.name), after.by_uid(table.name)
    for uid in changed_keys(old, new):
        was, now = (
            row and (table.key_columns[0].of(row), row_name(table, row), face_of(each, table.name, row))
            for each, row in ((before, old.get(uid)), (after, new.get(uid)))
        )
        if was != now:
            yield from (each[0] for each in (was, now) if each)
