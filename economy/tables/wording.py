"""Cells and rows as people read them, in their language. Files and forms use `show_value`, which reads back."""

from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.column_types import TextType
from economy.tables.columns import Column
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Wording, excerpt, listing


def worded(value: object, column: Column | None, table: Table[Row] | None = None) -> Wording:
    """`column` is None for a custom column that has since been deleted. With `table`, columns in doubt get labels."""
    if table and column and column.name == "unconfirmed" and isinstance(value, tuple):
        return listing(map(table.label_of, value), most=len(value))
    if column and type(value) is int and (column.key or column.refers_to):
        return str(value)  # An id is no amount.
    return (column.type if column else TextType()).worded(value)


def gists(column: Column | None, *rows: Row | None) -> list[Wording] | None:
    """What each of these rows comes to, where the cell alone says little: an event's 80 is “−20%”."""
    if column is None or column.key or column.custom or column.name in PROVENANCE:
        return None
    found = [gist for row in rows if row and (gist := row.gist())]
    return found if len(found) == len(rows) else None


def quoted(value: object, column: Column | None) -> Wording:
    """Short enough to stand in a sentence."""
    text = worded(value, column)
    return excerpt(text) if type(text) is str else text


def is_coded(table: Table[Row], column: Column) -> bool:
    """Whether its cells are for shopsmith and for files. People get the row's title instead."""
    return table.name == ACCEPTED_WARNINGS.name and column.name in ("finding", "fingerprint")


def row_summary(table: Table[Row], row: Row) -> str:
    """The cells that say something: the required ones, and those that are not at their default."""
    if gist := row.gist():
        return str(gist)
    readable = (each for each in table.data_columns if not each.key and not is_coded(table, each))
    telling = (each for each in readable if each.required or each.of(row) != each.default)
    return " · ".join(f"{column.label}: {worded(column.of(row), column) or '—'}" for column in telling)
