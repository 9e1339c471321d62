"""`shop-data.json` holds every check, but not the constants or the designers' own columns that one may name."""

from dataclasses import replace

from economy.formulas.conditions import fault_of
from economy.tables.snapshot import Snapshot
from economy.tables.team_rules import RowCheck
from economy.text.messages import Message
from shop.sheets.reading import Body
from shop.sheets.row_reading import FileRow


def without_unusable_checks(body: Body, snapshot: Snapshot) -> Body:
    """They are listed as skipped, so that the game's data can still be read."""
    skipped = {row.number: why for row in body.rows if (why := _why_unusable(row, snapshot))}
    return replace(
        body,
        rows=[row for row in body.rows if row.number not in skipped],
        skipped=body.skipped | skipped,
        spared=body.spared | {row.key for row in body.rows if row.key and row.number in skipped},
    )


def _why_unusable(row: FileRow, snapshot: Snapshot) -> Message | None:
    name, table, condition, message = (
        str(row.values.get(key) or "") for key in ("id", "table", "condition", "message")
    )
    if row.bad or not (table and condition):
        return None
    fault = fault_of(snapshot, RowCheck(id=name, table=table, condition=condition, message=message))
    return Message("The check “{id}” cannot be worked out. {why}", id=name, why=fault.message) if fault else None
