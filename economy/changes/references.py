"""References hold their target's key. This keeps them pointing at the same row, in its spelling."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from economy.maths.graphs import finishing_order
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.patches import changed_keys
from economy.tables.row_caching import rows_by_value
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table, fold_key
from economy.tables.values import Value

User = tuple[Table[Row], Column, Row]


class Users:
    """The cells of some columns that refer to each row, by that row's folded key."""

    def __init__(self, snapshot: Snapshot, columns: Iterable[tuple[Table[Row], Column]]) -> None:
        self._indexes = [(table, column, rows_by_value(snapshot, table, column.name)) for table, column in columns]

    def __contains__(self, key: Value) -> bool:
        return any(key in index for _, _, index in self._indexes)

    def __getitem__(self, key: Value) -> list[User]:
        return self.get(key, [])

    def get(self, key: Value, default: list[User]) -> list[User]:
        return [(table, column, row) for table, column, index in self._indexes for row in index.get(key, ())] or default


def follow_references(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, and respells references that were typed in another case."""
    for target in _referred_tables(after):
        for table, column in after.referring_columns(target.name):
            if before[table] is not after[table] or before[target] is not after[target]:
                after = after.with_rows({table.name: _repointed(before, after, table, column, target)})
    return after


@cached
def _referred_tables(snapshot: Snapshot) -> list[Table[Row]]:
    """A key that is itself a reference is renamed with its target, and only then can others follow it."""
    tables = snapshot.tables
    keyed_by = {name: [key.refers_to for key in table.key_columns if key.refers_to] for name, table in tables.items()}
    return [tables[name] for name in finishing_order(keyed_by) if snapshot.referring_columns(name)]


def follow_table_names(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries an own table's rename along to the definitions that name it. A deleted one takes its contents along."""
    repointed: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for table, column in after.referring_columns(OWN_TABLES.name):
        rows = repointed[table.name]
        for uid, row in _repointed(before, after, table, column, OWN_TABLES).items() if table.defines else ():
            rows[uid] = table.make_row({column.name: column.of(row)}, base=rows.get(uid, row))
    gone = {row.name for row in before[OWN_TABLES] if row.uid not in after[OWN_TABLES].by_uid}
    repointed |= {name: dict.fromkeys(before.by_uid(name)) for name in gone}
    for uid, definition in after[OWN_COLUMNS].by_uid.items():
        if definition.table in gone and uid in before[OWN_COLUMNS].by_uid:
            repointed[OWN_COLUMNS.name][uid] = None
    return after.with_rows(repointed)


def users_of(snapshot: Snapshot, table_name: str) -> Users:
    return Users(snapshot, snapshot.referring_columns(table_name))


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
        for uid, row in _suspects(before, after, table, column, target).items()
        if (value := column.of(row)) is not None
        and (cell := column.type.map_entries(partial(spelt, old_rows.get(uid)), value)) != value
    }


def _suspects(
    before: Snapshot, after: Snapshot, table: Table[Row], column: Column, target: Table[Row]
) -> dict[str, Row]:
    """The rows that have changed, and those that name a key which has."""
    rows, old_targets, new_targets = after[table].by_uid, before[target].by_uid, after[target].by_uid
    suspects = {uid: rows[uid] for uid in changed_keys(before[table].by_uid, rows) if uid in rows}
    if len(suspects) == len(rows):
        return suspects
    key_column = target.key_columns[0]
    moved: list[Value] = []
    for uid in changed_keys(old_targets, new_targets):
        was, now = (key_column.of(each[uid]) if uid in each else None for each in (old_targets, new_targets))
        # Only a reference that may dangle can have named a new row already.
        if was != now and (was is not None or column.may_dangle):
            moved += (was, now)
    users = rows_by_value(after, table, column.name) if moved else {}
    return suspects | {row.uid: row for key in fold_key(*moved) for row in users.get(key, ())}
