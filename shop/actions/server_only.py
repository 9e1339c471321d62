"""Marking a table or its columns as server-only, wherever each kind keeps its mark."""

from collections.abc import Iterator, Mapping

from economy.changes import Add, Delete, Edit, Update
from economy.tables.own_tables import OWN_TABLES
from economy.tables.server_only import SERVER_ONLY
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft


def mark_server_only(draft: Draft, table_name: str, marks: Mapping[str, bool], *, author: Author) -> ChangeSet | None:
    """`marks` are by column, and an empty name is the whole table. The others stay as they are."""
    with locked(draft) as snapshot:
        if (table := snapshot.tables.get(table_name)) is None:
            raise refusal(Message("There is no table “{name}”.", name=excerpt(table_name)))
        edits = [edit for name, on in marks.items() for edit in _edits(snapshot, table, name, on)]
        return apply_edits(draft, edits, author=author, door=Door.PAGE)


def _edits(snapshot: Snapshot, table: Table[Row], name: str, on: bool) -> Iterator[Edit]:
    if name and name not in table.column_by_name:
        raise refusal(Message("{table} has no column “{name}”.", table=table.title, name=excerpt(name)))
    holder = snapshot.schema.column_definitions(table.name) if name else OWN_TABLES
    if holder and (definition := table.column_by_name[name].definition if name else table.definition):
        yield Update(holder.name, definition.uid, {"server_only": on})
    elif (row := snapshot[SERVER_ONLY].find(table.name, name)) and not on:
        yield Delete(SERVER_ONLY.name, row.uid)
    elif on and not row:
        yield Add(SERVER_ONLY.name, {"table": table.name, "column": name})
