"""What the client does not get, as the commands print it."""

from economy.export.left_out import left_out
from economy.tables.snapshot import Snapshot


def left_out_record(snapshot: Snapshot) -> dict[str, list[str]]:
    gone = left_out(snapshot)
    return {"tables": [table.name for table in gone.tables], "columns": gone.column_names, "functions": gone.functions}


def left_out_lines(snapshot: Snapshot) -> list[str]:
    record = left_out_record(snapshot)
    return [f"Server-only {kind}, left out: {', '.join(names)}." for kind, names in record.items() if names]
