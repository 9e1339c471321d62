from collections.abc import Iterator
from typing import Any

from economy.tables.columns import Column
from economy.tables.table import Row, Table
from shop.management.base import DraftCommand
from shop.management.tables import type_in_words
from shop.models import Draft
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Lists the draft's tables, with their keys, their columns' types and their references."

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        tables = [_table(table) for table in snapshot_of(draft).active_tables.values()]
        self.report({"tables": tables}, "\n".join(line for table in tables for line in _lines(table)))


def _table(table: Table[Row]) -> dict[str, Any]:
    return {
        "name": table.name,
        "title": str(table.title),
        "own": table.own,
        "key": [column.name for column in table.key_columns],
        "columns": [_column(table, column) for column in table.data_columns],
    }


def _column(table: Table[Row], column: Column) -> dict[str, Any]:
    defined = column.definition
    return {
        "name": column.name,
        # An own table's header may be empty.
        "title": defined.label if defined and table.own else str(column.label),
        "type": column.type.called.value,
        "references": column.refers_to,
        "entry_type": defined and defined.entry_type,
    }


def _lines(table: dict[str, Any]) -> Iterator[str]:
    yield f"{table['name']}: “{table['title']}”, key: {', '.join(table['key']) or 'none'}"
    for column in table["columns"]:
        yield f"  {column['name']}: {type_in_words(column['type'], column['entry_type'], column['references'])}"
