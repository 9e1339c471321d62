"""A snapshot as bytes that any later version of the program can read."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def to_bytes(snapshot: Snapshot) -> bytes:
    return zlib.compress(json.dumps(to_document(snapshot), ensure_ascii=False, separators=(",", ":")).encode(), 3)


def to_document(snapshot: Snapshot) -> dict[str, Any]:
    return {
        name: {"fields": table.field_names, "rows": list(map(table.field_values, rows.values()))}
        for name, table in snapshot.tables.items()
        if (rows := snapshot.by_uid(name))
    }


def from_bytes(declared: Schema, data: bytes | memoryview) -> Snapshot:
    return from_document(declared, json.loads(zlib.decompress(data)))


def from_document(declared: Schema, stored: Mapping[str, Any]) -> Snapshot:
    """A table or column that was added since is empty or at its default; one that was dropped is left out."""

    def snapshot_with(tables: Iterable[Table[Row]]) -> Snapshot:
        rows = {table.name: _rows(table, stored[table.name]) for table in tables if table.name in stored}
        return Snapshot.of(declared, rows)

    # The definitions say which other tables there are.
    return snapshot_with(snapshot_with(declared.tables[name] for name in declared.defining).tables.values())


def _rows(table: Table[Row], stored: Mapping[str, Any]) -> Iterator[Row]:
    known = [(index, field) for index, field in enumerate(stored["fields"]) if field in table.field_names]
    return (table.from_record({field: row[index] for index, field in known}) for row in stored["rows"])
