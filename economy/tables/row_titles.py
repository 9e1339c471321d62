"""Any row as people call it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from economy.tables.accepted_warnings import AcceptedWarning, warning_title
from economy.tables.columns import Column
from economy.tables.row_names import name_behind, row_name
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.tables.wording import quoted
from economy.text.messages import Message, Wording, joined

# Keys that Korean words with the number first. Any other is its label and its number.
_NUMBERED = {
    "step": Message("Step {number}"),
    "tier": Message("Tier {number}"),
    "level": Message("Level {number}"),
    "star": Message("★{number}"),
    "hours": Message("{number} h"),
    "from_floor": Message("From floor {number}"),
}
_CELLS_FOR_A_KEY = 3


@dataclass(frozen=True)
class RowTitles:
    """A module's part, for a table whose key has several parts and would tell people little."""

    table: Table[Any]
    title: Callable[[Snapshot, Any], Wording]


def titles_for(snapshot: Snapshot, table: Table[Row]) -> RowTitles | None:
    parts = snapshot.declared.parts(RowTitles) if len(table.key_columns) > 1 else ()
    return next((each for each in parts if each.table.name == table.name), None)


def name_in(snapshot: Snapshot, table: Table[Row], key: str) -> Wording:
    """The key itself, where the row is gone or its table has no names."""
    return name_behind(snapshot, table.name, key) or key


def mention_in(snapshot: Snapshot, table: Table[Row], key: str | int) -> Wording:
    return name_behind(snapshot, table.name, key, str(key)) or str(key)


def numbered(column: Column, number: object) -> Wording:
    wording = _NUMBERED.get(column.name)
    return Message(wording.template, number=number) if wording else joined(column.label, number)


def row_title(snapshot: Snapshot, table: Table[Row], row: Row) -> Wording:
    """Any row: “Dagger (dagger.basic)”, “Step 2”, “Mosswood / fire”. One with no key goes by its first cells."""
    if isinstance(row, AcceptedWarning):
        return warning_title(snapshot, row.finding, row_title)
    if titles := titles_for(snapshot, table):
        return titles.title(snapshot, row)
    keys = table.key_columns
    if len(keys) < 2 and (name := row_name(table, row, show_value(keys[0].of(row)) if keys else "")):
        return name

    def part(column: Column) -> Wording:
        value = column.of(row)
        text = show_value(value)
        if column.refers_to and (name := name_behind(snapshot, column.refers_to, value, text * (len(keys) == 1))):
            return name
        if column.numeric:
            return numbered(column, text)
        return column.choice_label(value) if column.key else quoted(value, column)

    filled = (column for column in table.data_columns if show_value(column.of(row)))
    parts = [part(column) for column in keys or islice(filled, _CELLS_FOR_A_KEY)]
    return joined(*parts, by=" / ") if parts else Message("Empty row")
