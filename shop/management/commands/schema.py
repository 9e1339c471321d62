from collections.abc import Iterator
from typing import Any

from economy.export.table_outlines import table_outline
from shop.management.base import DraftCommand
from shop.management.tables import type_in_words
from shop.models import Draft
from shop.snapshots import snapshot_of


class Command(DraftCommand):
    help = "Lists the draft's tables, with their keys, their columns' types and their references."

    def run_on(self, draft: Draft, /, **options: Any) -> None:
        active = snapshot_of(draft).active_tables.values()
        tables = [table_outline(table, table.key_columns, table.data_columns) for table in active]
        self.report({"tables": tables}, "\n".join(line for table in tables for line in _lines(table)))


def _lines(table: dict[str, Any]) -> Iterator[str]:
    yield f"{table['name']}: “{table['title']}”, key: {', '.join(table['key']) or 'none'}"
    for column in table["columns"]:
        yield f"  {column['name']}: {type_in_words(column['type'], column['entry_type'], column['references'])}"
