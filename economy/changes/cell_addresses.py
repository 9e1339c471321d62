"""A row may name a cell of any table by that table's name, a key and a column. These follow it through renames."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from economy.changes.reshaping import Reshaping
from economy.tables.columns import Column
from economy.tables.patches import changed_keys
from economy.tables.row_caching import Groups
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue


def row_keyed(snapshot: Snapshot, table: Table[Row], key: str) -> Row:
    """The row with this `key_text`, in any case. Raises BadValue."""
    index: Mapping[str, Rows[Row]] = Groups(table.name, _key_text, (table,))(snapshot)
    rows = index.get(key.lower()) or index.get(key.strip().lower())
    if not rows:
        raise BadValue(Message("{table} has no “{key}”.", table=table.title, key=excerpt(key)))
    if len(rows) > 1:
        message = Message(
            "“{key}” fits several rows of {table}. Give the table a key.", key=excerpt(key), table=table.title
        )
        raise BadValue(message)
    return next(iter(rows.by_uid.values()))


def _key_text(snapshot: Snapshot, row: Row, table: Table[Row]) -> Iterable[str]:
    return (table.key_text(row).lower(),)


def new_key(reshaping: Reshaping, old_table: str, key: str, new_table: str) -> str:
    """The key itself, where it names no row that both snapshots have."""
    before, after = reshaping.before, reshaping.after
    with suppress(BadValue, KeyError):
        uid = row_keyed(before, before.tables[old_table], key).uid
        return after.tables[new_table].key_text(after.by_uid(new_table)[uid])
    return key


def old_and_new_column(reshaping: Reshaping, old_table: str, name: str) -> tuple[Column | None, Column | None]:
    table, old = reshaping.tables[old_table], reshaping.before.tables[old_table].column_by_name.get(name)
    if old is None or table is None:
        return old, None
    return old, reshaping.columns(old_table).get(old.name, table.column_by_name.get(old.name))


def readdressed_tables(reshaping: Reshaping) -> Iterator[str]:
    """By their old names, those in which a cell may have another address now, or none."""
    yield from reshaping.changed
    for name, table in reshaping.after.tables.items():
        old, new = reshaping.before.by_uid(name), reshaping.after.by_uid(name)
        known = (uid for uid in changed_keys(old, new) if uid in old) if old and name not in reshaping.changed else ()
        if any(uid not in new or table.key_text(old[uid]) != table.key_text(new[uid]) for uid in known):
            yield name
