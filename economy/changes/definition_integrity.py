"""What the definitions of tables and columns may never be. It is known before any row is read."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from economy.changes.diff import RowChange
from economy.changes.edits import Add, Edit, Problem
from economy.changes.uniqueness import duplicate_definitions
from economy.tables.columns import squash
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import (
    MOST_OWN_COLUMNS,
    ColumnDefinition,
    most_columns,
    reserved_names,
    too_many_columns,
)
from economy.tables.later_names import later_name_fault
from economy.tables.own_tables import MOST_OWN_TABLES, OWN_COLUMNS, OWN_TABLES, OwnColumn, OwnTable
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.table import OwnRow, Row, Table
from economy.text.messages import Message, excerpt, joined
from economy.text.numbers import BadValue

_CODE_NAME = re.compile(r"[^\W\d_]\w*")
_Fault = tuple[str, Message]


def table_name_fault(declared: Schema, name: str) -> Message | None:
    """Why no own table can have this name."""
    if not _CODE_NAME.fullmatch(name):
        return Message(
            "“{name}” cannot name a table: start with a letter, and go on with letters, digits and “_”.",
            name=excerpt(name),
        )
    constants = (table.constant for table in declared.tables.values())
    if squash(name) in map(squash, (*declared.tables, *constants)):
        return Message("“{name}” is taken by a built-in table.", name=name)
    return later_name_fault(name)


def too_many_tables() -> Message:
    return Message("A game can have at most {limit} own tables.", limit=MOST_OWN_TABLES)


def far_too_many(snapshot: Snapshot, edits: Sequence[Edit]) -> Iterator[Problem]:
    """From the new definitions alone, before any is read. Nearer the limits, `shaping_problems` counts exactly."""
    added = [edit for edit in edits if isinstance(edit, Add)]
    if len(tables := [edit for edit in added if edit.table == OWN_TABLES.name]) > MOST_OWN_TABLES:
        yield Problem(OWN_TABLES.name, tables[-1].uid, "name", too_many_tables())
    columns = {edit.uid: str(edit.values.get("table")) for edit in added if edit.table == OWN_COLUMNS.name}
    counts = Counter(columns.values())
    for name, uid in {name: uid for uid, name in columns.items() if counts[name] > MOST_OWN_COLUMNS}.items():
        table = snapshot.tables.get(name) or Table(name, OwnRow, excerpt(name), definition=OwnTable(name=name))
        yield Problem(OWN_COLUMNS.name, uid, "name", too_many_columns(table))


def shaping_problems(after: Snapshot, changes: Sequence[RowChange]) -> Iterator[Problem]:
    if not changes:
        return
    for table in map(after.tables.__getitem__, after.declared.defining):
        own = [change for change in changes if change.table == table.name]
        if table.name == OWN_TABLES.name:
            yield from _unfit_tables(after, own)
        if isinstance(table.defines, ColumnsOf):
            yield from _unfit_columns(after, table, table.defines, own)
        duplicates = list(duplicate_definitions(after, table, own))
        yield from duplicates
        if duplicates and table.name == OWN_TABLES.name:
            return  # Only one of two tables with a name is there, and the other's columns would all be refused too.


def _unfit_tables(after: Snapshot, changes: list[RowChange]) -> Iterator[Problem]:
    for change in changes:
        if change.after and (fault := table_name_fault(after.declared, change.key)):
            yield Problem(OWN_TABLES.name, change.row.uid, "name", fault, change.key)
    added = [change.row for change in changes if change.before is None]
    if added and len(after[OWN_TABLES]) > MOST_OWN_TABLES:
        yield Problem(OWN_TABLES.name, added[-1].uid, "name", too_many_tables())


def _unfit_columns(after: Snapshot, table: Table[Row], of: ColumnsOf, changes: list[RowChange]) -> Iterator[Problem]:
    """Untouched definitions too: the table that one refers to may have gone, or have lost its key."""
    rows = after[table].by_uid.values()
    for row in rows:
        assert isinstance(row, ColumnDefinition)
        if fault := _owner_fault(after, table, of.owner(row)) or _column_fault(after, of.owner(row), row):
            yield Problem(table.name, row.uid, fault[0], fault[1], getattr(row, fault[0]))
    counts = Counter(map(of.owner, rows))
    for name, row in {of.owner(change.row): change.row for change in changes if change.after}.items():
        if (owner := after.tables.get(name)) and counts[name] > most_columns(owner):
            yield Problem(table.name, row.uid, "name", too_many_columns(owner))


def _owner_fault(after: Snapshot, definitions: Table[Row], name: str) -> _Fault | None:
    if name not in after.tables:
        return "table", Message("There is no table “{name}”.", name=excerpt(name))
    title = after.tables[name].title
    if (holder := after.schema.column_definitions(name)) is None:
        return "table", Message("{table} cannot have columns of your own.", table=title)
    if holder.name != definitions.name:
        return "table", Message("The columns of {table} are defined in {holder}.", table=title, holder=holder.title)
    return None


def _column_fault(after: Snapshot, owner: str, definition: ColumnDefinition) -> _Fault | None:
    table = after.tables[owner]
    if squash(definition.name) in {*table.built_in_names, *map(squash, reserved_names(table))}:
        return "name", Message("“{name}” is taken by a built-in column.", name=definition.name)
    # Not for a custom column of the items, where version 1.0.0 took such a name.
    if isinstance(definition, OwnColumn) and not table.own and (fault := later_name_fault(definition.name)):
        return "name", fault
    if definition.place_in_key is not None and not table.own:
        return "key_position", Message("The key of a built-in table cannot be changed.")
    if (column := table.column_by_name.get(definition.name)) is None:
        return None  # Another definition has its name, which is refused as a duplicate.
    if target := definition.target(owner):
        place = joined(table.title, column.label, by=" › ")
        if target not in after.tables:
            message = Message(
                "{column} refers to “{name}”, and there would be no such table.", column=place, name=target
            )
            return "references", message
        if not column.refers_to or not after.tables[target].can_be_referred_to:
            message = Message(
                "{column} refers to {table}, whose key must therefore be one column of text or numbers.",
                column=place,
                table=after.tables[target].title,
            )
            return "references", message
    try:
        if not column.type.is_empty(definition.default):
            column.type.parse(definition.default, ".")
    except BadValue as bad:
        return "default", bad.message
    return None
