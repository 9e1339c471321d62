"""References hold their target's key as text. This keeps them pointing at the same row, in its spelling."""

from collections import defaultdict

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table, fold_key
from economy.tables.values import Value


def follow_references(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, and respells references that were typed in another case."""
    for target in after.tables.values():
        for table, column in after.referring_columns(target.name):
            if before[table] is not after[table] or before[target] is not after[target]:
                after = after.with_rows({table.name: _repointed(before, after, table, column, target)})
    return after


def users_of(snapshot: Snapshot, table_name: str) -> dict[Value, list[tuple[Table[Row], Column, Row]]]:
    """The cells that refer to each of a table's rows, by that row's folded key."""
    users = defaultdict(list)
    for table, column in snapshot.referring_columns(table_name):
        for row in snapshot[table]:
            if (value := column.of(row)) is not None:
                users[fold_key(value)[0]].append((table, column, row))
    return dict(users)


def _repointed(
    before: Snapshot, after: Snapshot, table: Table[Row], column: Column, target: Table[Row]
) -> dict[str, Row]:
    repointed = {}
    for uid, row in after[table].by_uid.items():
        value = column.of(row)
        if value is None:
            continue
        named_now = after[target].find(value)
        named_before = before[target].find(value)
        renamed = after[target].by_uid.get(named_before.uid) if named_before else None
        old_row = before[table].by_uid.get(uid)
        # When keys are swapped, an untouched reference follows its row and a typed one means what it says.
        untouched = old_row is not None and column.of(old_row) == value
        pointed_at = (renamed or named_now) if untouched else (named_now or renamed)
        if pointed_at and (spelling := target.key_columns[0].of(pointed_at)) != value:
            repointed[uid] = table.make_row({column.name: spelling}, base=row)
    return repointed
