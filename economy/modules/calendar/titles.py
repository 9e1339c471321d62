"""A change as people call it: by its event, and the names of the table, row and column that it is about."""

from contextlib import suppress

from economy.changes.cell_addresses import row_keyed
from economy.modules.calendar.tables import EVENTS, EventChange
from economy.tables.row_titles import name_in, row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording, joined
from economy.text.numbers import BadValue


def change_title(snapshot: Snapshot, change: EventChange) -> Wording:
    """What is gone goes by its key."""
    parts: list[Wording] = [change.table, change.key, change.column]
    if table := snapshot.tables.get(change.table):
        parts = [table.title, change.key, change.column and table.label_of(change.column)]
        with suppress(BadValue):
            row = row_keyed(snapshot, table, change.key)
            parts[1] = change.key if isinstance(row, EventChange) else row_title(snapshot, table, row)
    return joined(name_in(snapshot, EVENTS, change.event), joined(*filter(None, parts), by=" › "), by=": ")
