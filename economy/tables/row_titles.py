"""Any row as people call it."""

from collections.abc import Iterable

from economy.tables.accepted_warnings import AcceptedWarning, warning_title
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Name, Wording, joined

# Keys that Korean words with the number first. Any other is its label and its number.
_NUMBERED = {
    "step": Message("Step {number}"),
    "tier": Message("Tier {number}"),
    "level": Message("Level {number}"),
    "star": Message("★{number}"),
    "hours": Message("{number} h"),
    "from_floor": Message("From floor {number}"),
}


def name_in(snapshot: Snapshot, table: Table[Row], key: str) -> Wording:
    """The key itself, where the row is gone or its table has no names."""
    return _name(snapshot[table].find(key), "") or key


def mention_in(snapshot: Snapshot, table: Table[Row], key: str | int) -> Wording:
    return _name(snapshot[table].find(key), str(key)) or str(key)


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
        return column.choice_label(value) if column.choices else _name(row, str(value)) or str(value)

    return joined(*map(part, table.key_columns), by=" / ")


def rows_called(rows: Iterable[Row], name: str) -> list[Row]:
    """In either language, and in any case."""
    wanted = name.lower()
    return [row for row in rows if wanted in (getattr(row, "name", "").lower(), getattr(row, "name_en", "").lower())]


def _name(row: Row | None, shown_id: str) -> Name | None:
    name, english = getattr(row, "name", None), getattr(row, "name_en", None)
    return None if name is None or english is None else Name(name, english, shown_id)
