"""Rows as people call them. What a sentence is about is a `mention`, with its id; anything else is just its name."""

from collections.abc import Iterable
from typing import Protocol

from economy.columns import Column, Kind
from economy.messages import Message, Name, Wording, joined
from economy.schema.team import AcceptedWarning
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from economy.warning_titles import warning_title

# Keys that Korean words with the number first. Any other is its label and its number.
_NUMBERED = {
    "step": Message("Step {number}"),
    "tier": Message("Tier {number}"),
    "level": Message("Level {number}"),
    "star": Message("★{number}"),
    "hours": Message("{number} h"),
    "from_floor": Message("From floor {number}"),
}


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def name_en(self) -> str: ...


def name_of(row: Named) -> Name:
    return Name(row.name, row.name_en)


def mention(row: Named) -> Name:
    return Name(row.name, row.name_en, row.id)


def name_in(snapshot: Snapshot, table: Table[Row], key: str) -> Wording:
    """The key itself, where the row is gone or its table has no names."""
    return _name(snapshot[table].find(key), "") or key


def mention_in(snapshot: Snapshot, table: Table[Row], key: str) -> Wording:
    return _name(snapshot[table].find(key), key) or key


def numbered(column: Column, number: object) -> Wording:
    wording = _NUMBERED.get(column.name)
    return Message(wording.template, number=number) if wording else joined(column.label, number)


def row_title(snapshot: Snapshot, table: Table[Row], row: Row) -> Wording:
    """Any row: “Dagger (dagger.basic)”, “Step 2”, “Mosswood / fire”."""
    if isinstance(row, AcceptedWarning):
        return warning_title(snapshot, row.finding, row_title)

    def part(column: Column) -> Wording:
        value = column.of(row)
        if column.numeric:
            return numbered(column, value)
        if column.refers_to:
            find = mention_in if len(table.key_columns) == 1 else name_in
            return find(snapshot, snapshot.tables[column.refers_to], str(value))
        return column.choice_label(value) if column.kind is Kind.CHOICE else _name(row, str(value)) or str(value)

    return joined(*map(part, table.key_columns), by=" / ")


def rows_called(rows: Iterable[Row], name: str) -> list[Row]:
    """In either language, and in any case."""
    wanted = name.lower()
    return [row for row in rows if wanted in (getattr(row, "name", "").lower(), getattr(row, "name_en", "").lower())]


def _name(row: Row | None, shown_id: str) -> Name | None:
    name, english = getattr(row, "name", None), getattr(row, "name_en", None)
    return None if name is None or english is None else Name(name, english, shown_id)
