"""What may be marked as server-only, and the warning when a mark that players' release has is gone."""

from collections.abc import Iterator

from economy.changes import Problem
from economy.changes.computed_rows import Computed
from economy.checks import Finding, Place, Severity
from economy.export.left_out import can_be_server_only, can_go_whole, left_out
from economy.tables.columns import Column
from economy.tables.server_only import SERVER_ONLY, ServerOnly
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording, excerpt, joined


def refused_marks(before: Snapshot, after: Snapshot) -> Computed:
    known = before[SERVER_ONLY].by_uid
    faults = ((row, _fault(after, row)) for row in after[SERVER_ONLY] if row is not known.get(row.uid))
    return Computed(
        problems=[Problem(SERVER_ONLY.name, row.uid, *fault, getattr(row, fault[0])) for row, fault in faults if fault]
    )


def _fault(snapshot: Snapshot, mark: ServerOnly) -> tuple[str, Message] | None:
    if not mark.table:
        return None  # It is refused for that.
    if (table := snapshot.tables.get(mark.table.lower())) is None:
        return "table", Message("There is no table “{name}”.", name=excerpt(mark.table))
    column = next((each for each in table.data_columns if each.name.lower() == mark.column.lower()), None)
    if table.own or (column and column.custom):
        message = Message("For a table or column of your own, tick “Server only” in its editor.")
        return "table" if table.own else "column", message
    if not can_be_server_only(snapshot.declared, table):
        return "table", Message("{table} is exported whole or not at all, and cannot be marked.", table=table.title)
    if not mark.column and not can_go_whole(snapshot.declared, table):
        return "column", Message("The client needs the rows of {table}. Mark its columns instead.", table=table.title)
    if mark.column and column is None:
        return "column", Message("{table} has no column “{name}”.", table=table.title, name=excerpt(mark.column))
    if column and column.key:
        return "column", Message("A key goes with its rows. Leave the column empty to mark the whole table.")
    return None


def exposed_to_the_client(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    """A rollback to a release from before the mark does this too."""
    if not (kept := left_out(live)):
        return
    kept_tables = {name for table in kept.tables for name in _identities(table)}
    kept_columns = {pair for table, column in kept.columns for pair in _pairs(table, column)}
    for table in snapshot.schema.client_view.tables.values():
        if table.ships and table.module in snapshot.modules:
            if kept_tables & _identities(table):
                yield _exposed(Place(table), table.title)
            for column in (each for each in table.shipped_columns if kept_columns & _pairs(table, each)):
                yield _exposed(Place(table, column=column.name), joined(table.title, column.label, by=" › "))


def _identities(defined: Table[Row] | Column) -> set[str]:
    """It may have been renamed, or deleted and made again."""
    return {defined.name, defined.definition.uid if defined.definition else defined.name}


def _pairs(table: Table[Row], column: Column) -> set[tuple[str, str]]:
    return {(of_table, of_column) for of_table in _identities(table) for of_column in _identities(column)}


def _exposed(place: Place, title: Wording) -> Finding:
    return Finding(
        "server-only-exposed",
        Severity.WARNING,
        place,
        Message("{place} is server-only in the release that players have, and here it is not.", place=title),
        Message("The client would get it, and players could read it."),
        Message("Mark it again under Server only, unless that is meant."),
    )
