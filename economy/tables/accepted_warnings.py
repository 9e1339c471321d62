"""The warnings that a team has accepted, and how one is worded from its name alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated

from economy.tables.columns import text
from economy.tables.rule_codes import rule_codes
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import CHECKS
from economy.text.holes import split_at_holes
from economy.text.messages import Message, Wording, joined

_OF_EVENTS = re.compile("@[0-9a-f]{8}")
_WHOLE = re.compile("-?[0-9]{1,10}")


@dataclass(frozen=True, slots=True, kw_only=True)
class AcceptedWarning(Row):
    finding: Annotated[str, text(Message("Finding"), key=True)]
    reason: Annotated[str, text(Message("Reason"), prose=True)]
    fingerprint: Annotated[
        str, text(Message("Fingerprint"), Message("Of the values accepted. The warning returns when they change."))
    ]


ACCEPTED_WARNINGS = Table(
    "accepted_warnings",
    AcceptedWarning,
    Message("Accepted warnings"),
    about=Message("Warnings that the team has decided to live with. Delete a row to reopen its warning."),
)


def warning_title(snapshot: Snapshot, name: str, title_of: Callable[[Snapshot, Table[Row], Row], Wording]) -> Wording:
    """A `Finding.name` as “Wallet ladder › Step 5: The step costs less than the one before.” Other text is left."""
    code, table_name, *rest = [*name.split(" "), ""]
    if table_name not in snapshot.tables:
        return name
    table, words = snapshot.tables[table_name], rest[:-1]
    # What follows “@” tells apart the findings of different events.
    words = list(takewhile(lambda word: not _OF_EVENTS.fullmatch(word), words))
    # A column follows the key. The key may hold spaces, and may itself be spelled like a column.
    key = " ".join([*words[:1], *takewhile(lambda word: word not in table.column_by_name, words[1:])])
    row = _find(snapshot, table, key)
    place = joined(table.title, title_of(snapshot, table, row) if row else key, by=" › ") if key else table.title
    return joined(place, _title(snapshot, code), by=": ")


def _title(snapshot: Snapshot, code: str) -> Wording:
    if rule := rule_codes(snapshot.declared).get(code):
        return rule.title
    if (check := snapshot[CHECKS].find(code)) and check.message:
        return "…".join(split_at_holes(check.message).texts)
    return Message("It fails the check “{id}”.", id=code)


def _find(snapshot: Snapshot, table: Table[Row], key: str) -> Row | None:
    parts = zip(table.key_columns, key.split("/", len(table.key_columns) - 1), strict=False)
    return snapshot[table].find(
        *(int(part) if each.numeric and _WHOLE.fullmatch(part) else part for each, part in parts)
    )
