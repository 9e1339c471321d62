"""References of own tables that point nowhere. Real data has them, so they come in and are mended here."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity
from economy.tables.caching import cached
from economy.tables.row_caching import PerRow
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value
from economy.text.messages import Message, excerpt, joined, listing

# A row's uid, a column's name and the keys in that cell which no row has.
_Gap = tuple[str, str, tuple[Value, ...]]
_EFFECT = Message("The game would look for a row that is not there.")
_ADVICE = Message("Add that row, or change the cell. If the value means none, make it the column's mark for none.")


def missing_references(snapshot: Snapshot) -> Iterator[Finding]:
    for table in snapshot.active_tables.values():
        if table.own and table.reference_columns:
            yield from _missing_in(snapshot, table)


@cached
def _missing_in(snapshot: Snapshot, table: Table[Row]) -> list[Finding]:
    gaps = PerRow(table.name, _gaps, (table,)).in_order(snapshot)
    return [_finding(snapshot, table, gap) for of_row in gaps for gap in of_row]


def _gaps(snapshot: Snapshot, row: Row, table: Table[Row]) -> list[_Gap] | None:
    gaps = []
    for column in table.reference_columns:
        find = snapshot.rows(column.refers_to or "").find
        if keys := [key for key in column.entries(row) if not find(key)]:
            gaps.append((row.uid, column.name, tuple(dict.fromkeys(keys))))
    return gaps or None


def _finding(snapshot: Snapshot, table: Table[Row], gap: _Gap) -> Finding:
    uid, name, keys = gap
    row, column = snapshot[table].by_uid[uid], table.column_by_name[name]
    problem = Message(
        "{row} › {column} names {keys}, which {table} does not have.",
        row=joined(table.title, row_title(snapshot, table, row), by=" › "),
        column=column.label,
        keys=listing(f"“{excerpt(key)}”" for key in keys),
        table=snapshot.tables[column.refers_to or ""].title,
    )
    return Finding("reference-missing", Severity.WARNING, Place(table, row, name), problem, _EFFECT, _ADVICE, keys)
