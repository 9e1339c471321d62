"""A table's name, key and columns as plain values, for scripts and templates."""

from collections.abc import Iterable
from typing import Any

from economy.tables.columns import Column
from economy.tables.table import Row, Table


def table_outline(table: Table[Row], key: Iterable[Column], columns: Iterable[Column]) -> dict[str, Any]:
    return {
        "name": table.name,
        "title": str(table.title),
        "own": table.own,
        "key": [column.name for column in key],
        "columns": [_column(table, column) for column in columns],
    }


def _column(table: Table[Row], column: Column) -> dict[str, Any]:
    defined = column.definition
    return {
        "name": column.name,
        # An own table's header may be empty.
        "title": column_title(table, column),
        "type": column.type.called.value,
        "references": column.refers_to,
        "entry_type": defined and defined.entry_type,
    }


def column_title(table: Table[Row], column: Column) -> str:
    return column.definition.label if column.definition and table.own else str(column.label)
