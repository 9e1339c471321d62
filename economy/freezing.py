"""A snapshot as bytes that any later version of the program can read."""

import json
import zlib

from economy.schema import TABLES
from economy.snapshot import Snapshot


def freeze(snapshot: Snapshot) -> bytes:
    tables = {
        name: {"fields": table.field_names, "rows": list(map(table.field_values, rows.values()))}
        for name, table in TABLES.items()
        if (rows := snapshot.rows(name).by_uid)
    }
    return zlib.compress(json.dumps(tables, ensure_ascii=False, separators=(",", ":")).encode(), 3)


def thaw(frozen: bytes | memoryview) -> Snapshot:
    """A table or column that was added since is empty or at its default; one that was dropped is left out."""
    rows = {}
    for name, stored in json.loads(zlib.decompress(frozen)).items():
        if table := TABLES.get(name):
            known = [(index, field) for index, field in enumerate(stored["fields"]) if field in table.field_names]
            rows[name] = [table.from_record({field: row[index] for index, field in known}) for row in stored["rows"]]
    return Snapshot.of(rows)
