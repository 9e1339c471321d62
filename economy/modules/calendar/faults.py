"""The findings for what no draft may hold, where events bring it about. Their events and dates are added later."""

from collections.abc import Sequence
from hashlib import sha256

from economy.changes import Add, Problem
from economy.checks import Finding, Mend, Place, Severity
from economy.modules.calendar.tables import EVENT_CHANGES, ONLY
from economy.tables.columns import Column
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording, joined


def cell_title(snapshot: Snapshot, table: Table[Row], row: Row | None, column: str | None = None) -> Wording:
    parts = (table.title, row and row_title(snapshot, table, row), column and table.label_of(column))
    return joined(*filter(None, parts), by=" › ")


def unfit_value(usual: Snapshot, problem: Problem) -> Finding:
    table = usual.tables[problem.table]
    row = usual.by_uid(table.name).get(problem.uid or "")
    return Finding(
        "event-value-unfit",
        Severity.ERROR,
        Place(table, row, problem.column),
        Message("{item}: {problem}", item=cell_title(usual, table, row, problem.column), problem=problem.message),
        Message("Players would not get what the event says."),
        Message("Change the event's value, or the usual one."),
    )


def missing_row(
    usual: Snapshot,
    table: Table[Row],
    row: Row,
    column: Column,
    target: Table[Row],
    missing: Row,
    events: Sequence[str],
) -> Finding:
    """`events` are those during which the missing row exists."""
    only = {"table": table.name, "key": table.key_text(row), "how": ONLY}
    limits = tuple(Add(EVENT_CHANGES.name, {"event": event, **only}, _uid_for(event, row)) for event in events)
    return Finding(
        "event-row-missing",
        Severity.ERROR,
        Place(table, row, column.name),
        Message(
            "{cell} names {missing}, which does not exist then.",
            cell=cell_title(usual, table, row, column.name),
            missing=row_title(usual, target, missing),
        ),
        Message("The game would look for a row that is not there."),
        Message("Limit this row to the same events, or name something else."),
        mend=Mend(Message("Limit this row too"), limits) if limits else None,
        events=tuple(events),
        variant=target.key_text(missing) if column.type.is_list else "",
    )


def _uid_for(event: str, row: Row) -> str:
    """Not a random one, so that the finding is equal from one revision to the next."""
    return sha256(f"{event}/{row.uid}".encode()).hexdigest()[:16]
