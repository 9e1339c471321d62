"""References hold their target's key. This keeps them pointing at the same row, in its spelling."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from economy.maths.graphs import finishing_order
from economy.tables.columns import Column
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table, fold_key
from economy.tables.values import Value

Users = dict[Value, list[tuple[Table[Row], Column, Row]]]


def follow_references(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, and respells references that were typed in another case."""
    # A key that is itself a reference is renamed with its target, and only then can others follow it.
    keyed_by = {
        name: [key.refers_to for key in table.key_columns if key.refers_to] for name, table in after.tables.items()
    }
    for target in map(after.tables.__getitem__, finishing_order(keyed_by)):
        for table, column in after.referring_columns(target.name):
            if before[table] is not after[table] or before[target] is not after[target]:
                after = after.with_rows({table.name: _repointed(before, after, table, column, target)})
    return after


def follow_table_names(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries an own table's rename along to the definitions that name it. A deleted one takes its columns with it."""
    repointed: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for table, column in after.referring_columns(OWN_TABLES.name):
        rows = repointed[table.name]
        for uid, row in _repointed(before, after, table, column, OWN_TABLES).items() if table.defines else ():
            rows[uid] = table.make_row({column.name: column.of(row)}, base=rows.get(uid, row))
    gone = {row.name for row in before[OWN_TABLES] if row.uid not in after[OWN_TABLES].by_uid}
    for uid, definition in after[OWN_COLUMNS].by_uid.items():
        if definition.table in gone and uid in before[OWN_COLUMNS].by_uid:
            repointed[OWN_COLUMNS.name][uid] = None
    return after.with_rows(repointed)


def users_of(snapshot: Snapshot, table_name: str) -> Users:
    """The cells that refer to each of a table's rows, by that row's folded key."""
    return users_among(snapshot, snapshot.referring_columns(table_name))


def users_among(snapshot: Snapshot, columns: Iterable[tuple[Table[Row], Column]]) -> Users:
    users = defaultdict(list)
    for table, column in columns:
        for row in snapshot[table]:
            for key in dict.fromkeys(fold_key(*column.entries(row))):
                users[key].append((table, column, row))
    return dict(users)


def _repointed(
    before: Snapshot, after: Snapshot, table: Table[Row], column: Column, target: Table[Row]
) -> dict[str, Row]:
    find_before, targets, old_rows = before[target].find, after[target], before[table].by_uid

    def spelt(old_row: Row | None, key: Value) -> Value:
        named_now, named_before = targets.find(key), find_before(key)
        renamed = targets.by_uid.get(named_before.uid) if named_before else None
        # When keys are swapped, an untouched reference follows its row and a typed one means what it says.
        follows = renamed is not named_now and old_row and key in column.entries(old_row)
        pointed_at = (renamed or named_now) if follows else (named_now or renamed)
        return target.key_columns[0].of(pointed_at) if pointed_at else key

    return {
        uid: table.make_row({column.name: cell}, base=row)
        for uid, row in after[table].by_uid.items()
        if (value := column.of(row)) is not None
        and (cell := column.type.map_entries(partial(spelt, old_rows.get(uid)), value)) != value
    }
