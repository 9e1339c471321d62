"""What a file asks of the cells that formulas work out: to override them with a value or, as None, to follow."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from economy.tables.columns import Column
from economy.tables.table import Row
from economy.tables.values import Value, nearest, show_value
from economy.text.lists import split_entries
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue
from shop.sheets.cells import text_of
from shop.sheets.headers import Header
from shop.sheets.row_reading import FileRow
from shop.sheets.vocabulary import column_words, known_as


@dataclass(slots=True)
class EnteredRow(FileRow):
    """Its `values` have None for each computed cell that follows its formula."""

    # With the computed cells as the file has them.
    in_file: Mapping[str, Value] = field(default_factory=dict)
    # The columns that the file says are overridden. None where it does not say.
    named: frozenset[str] | None = None


class ComputedCells:
    def __init__(self, header: Header) -> None:
        self._header, self._table = header, header.table
        self._columns = [column for column in header.table.columns if column.name in header.computed]
        self._names_by_text: dict[str, frozenset[str]] = {}

    def entered(self, row: FileRow, stored: Row | None, exported: Row | None) -> EnteredRow:
        """`exported` is the row as this very file had it when it was downloaded, where that is known."""
        entered = EnteredRow(row.number, row.cells, dict(row.values), dict(row.bad), row.key, row.values)
        if heading := self._header.overrides:
            try:
                entered.named = self._named(text_of(row.cells[heading.index]))
            except BadValue as bad:
                entered.bad[heading.title] = row.cells[heading.index], bad.message
                entered.named = frozenset()
        for column in self._columns:
            name, earlier = column.name, exported or stored
            if name in row.values or name in row.bad:
                if not self._overrides(entered, column, stored, exported):
                    entered.values[name] = None
                    entered.bad.pop(name, None)
            elif earlier and entered.named is not None:
                entered.values[name] = column.of(earlier) if name in entered.named else None
        return entered

    def _overrides(self, row: EnteredRow, column: Column, stored: Row | None, exported: Row | None) -> bool:
        name = column.name
        if name in self._header.corrections.constants or name in (row.named or ()):
            return True
        if row.named is not None and exported is None:
            return False
        # A workbook knows what was typed in it, so there a new value need not be named too.
        if (earlier := exported or stored) is None or not _shows(row, column, column.of(earlier)):
            return True
        return row.named is None and name in earlier.overrides

    def _named(self, text: str) -> frozenset[str]:
        """Raises BadValue. A column that has lost its formula since the download may still be named."""
        if text not in self._names_by_text:
            names = frozenset(self._column_name(word) for word in split_entries(text) if word.strip("-—"))
            self._names_by_text[text] = names
        return self._names_by_text[text]

    def _column_name(self, word: str) -> str:
        heading = self._header.heading(word)
        if column := next(iter(heading.columns if heading else ()), None) or column_words(self._table).column(word):
            return column.name
        if heading:
            return ""  # The designer has left that column out.
        problem = Message("{table} has no column “{name}”.", table=self._table.title, name=excerpt(word))
        if guess := nearest(word, [known_as(self._table, column) for column in self._columns]):
            problem = Message("{problem} Did you mean “{guess}”?", problem=problem, guess=guess)
        raise BadValue(problem)


def _shows(row: FileRow, column: Column, value: Value) -> bool:
    shown = row.bad[column.name][0] if column.name in row.bad else row.values[column.name]
    return shown == value or column.type.folded(show_value(shown)) == column.type.folded(show_value(value))


def overrides_after(row: FileRow, held: Row | None, changed: Mapping[str, Value]) -> list[str] | None:
    """For an edit. An override that the file names stays one even where it equals the formula's result."""
    if not isinstance(row, EnteredRow) or row.named is None or (held and row.named.isdisjoint(changed)):
        return None
    kept = {name for name in (held.overrides if held else ()) if name not in changed}
    return sorted(kept | {name for name, value in changed.items() if value is not None})
