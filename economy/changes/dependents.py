"""What depends on a row, directly or through other rows, in every module."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from economy.tables.columns import Column
from economy.tables.row_caching import rows_by_value
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


@dataclass(frozen=True)
class Dependent:
    table: Table[Row]
    row: Row
    # The cell that refers to `through`. None when `through` is a part of this row, as an entry is of a loot table.
    column: Column | None
    # None when it is the row asked about.
    through: "Dependent | None"


def dependents(snapshot: Snapshot, table: Table[Row], row: Row) -> Iterator[Dependent]:
    """Nearest first, and each row once."""
    referring = cache(snapshot.referring_columns)
    met, waiting = {(table.name, row.uid)}, deque([Dependent(table, row, None, None)])
    while waiting:
        reached = waiting.popleft()
        is_start = reached.row is row
        key = reached.table.key_of(reached.row)[0]
        # A whole that changed through one of its parts does not change its other parts.
        nearer: list[tuple[Table[Row], Column | None, Row]] = [
            (user, column, user_row)
            for user, column in referring(reached.table.name)
            if is_start or reached.column or column is not owner_column(user)
            for user_row in rows_by_value(snapshot, user, column.name).get(key, ())
        ]
        if (column := owner_column(reached.table)) and column is not reached.column:
            owners = snapshot.tables[column.refers_to or ""]
            nearer += [(owners, None, owner) for owner in [snapshot[owners].find(column.of(reached.row))] if owner]
        for user, cell, user_row in nearer:
            if (user.name, user_row.uid) not in met:
                met.add((user.name, user_row.uid))
                waiting.append(Dependent(user, user_row, cell, None if is_start else reached))
                yield waiting[-1]


def owner_column(table: Table[Row]) -> Column | None:
    """A row whose composite key starts with a reference is a part of the row that it names."""
    keys = table.key_columns
    return keys[0] if len(keys) > 1 and keys[0].refers_to else None
