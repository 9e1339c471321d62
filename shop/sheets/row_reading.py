"""One row under a header as typed values, and whether it is data at all."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from economy.tables.columns import Column, read_value
from economy.tables.table import Key, Row, fold_key
from economy.tables.values import EXACT_DIGITS, Value, ValueMemory, show_value
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue
from economy.text.spellings import Spellings
from shop.sheets import row_kinds as kinds
from shop.sheets.cells import Lost, Sheet, is_blank
from shop.sheets.column_cells import as_shown
from shop.sheets.decimal_marks import notation_of
from shop.sheets.headers import Header
from shop.sheets.problems import FileProblem
from shop.sheets.type_rows import stands_over_figures, type_named
from shop.sheets.vocabulary import column_words, word_of
from shop.sheets.writing import GUARDED

_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
# What Excel saves in a CSV for a cell that was typed as `3-1`.
_SAVED_DATE = re.compile(rf"\d\d?월 \d\d?일|\d\d?-{_MONTH}(-\d\d)?|{_MONTH}-\d\d|\d+/\d+/\d+|\d{{4}}\. \d+\. \d+\.?")

# Whether a table has a key, or gets it from this file.
Exists = Callable[[str, Key], bool]


@dataclass(slots=True)
class FileRow:
    number: int
    cells: list[object]
    values: dict[str, Value]
    # By column: what the cell holds, and why that is refused.
    bad: dict[str, tuple[object, Message]]
    # None when a key cell is refused.
    key: Key | None


class RowReader:
    def __init__(self, sheet: Sheet, header: Header, exists: Exists, held: Iterable[Row]) -> None:
        self._held = held
        self.problems: list[FileProblem] = []
        self.notation = notation_of(sheet, header)
        self._sheet, self._header, self._table, self._exists = sheet, header, header.table, exists
        self._from_text = sheet.encoding is not None
        self._words = {name: Spellings(words) for name, words in header.corrections.words.items()}
        columns = [(self._table.column_by_name[name], heading.index) for name, heading in header.sources.items()]
        self._sources = [
            (column.name, index, column, ValueMemory(partial(self._value, column)).read) for column, index in columns
        ]
        self._key_names = [column.name for column in self._table.key_columns]
        self._first_index = min((heading.index for heading in header.named), default=0)
        self._constants = self._read_constants(header.corrections.constants)
        self._lead_words = kinds.TOTAL_WORDS | {*column_words(self._table)}

    def _read_constants(self, given: Mapping[str, str]) -> dict[str, Value]:
        constants = {}
        for name, text in given.items():
            column = self._table.column_by_name.get(name)
            try:
                if column and not (column.is_position and column.type.is_empty(text)):
                    constants[name] = read_value(column, text)
            except BadValue as bad:
                self.problems.append(FileProblem(bad.message, self._table.name, None, name, text))
        return constants

    def read(self, number: int, cells: list[object]) -> FileRow:
        values, bad = self._constants.copy(), {}
        for name, index, column, read in self._sources:
            raw = cells[index]
            if not (column.is_position and column.type.is_empty(raw)):
                try:
                    values[name] = read(raw)
                except BadValue as refusal:
                    bad[name] = raw, refusal.message
        key = [values.get(name) for name in self._key_names]
        return FileRow(number, cells, values, bad, None if None in key else fold_key(*key))

    def _value(self, column: Column, raw: object) -> Value:
        if column.name in self._header.computed and column.type.is_empty(raw):
            return None  # It follows its formula, and takes no default.
        if isinstance(raw, str):
            is_id = column.type.is_id or (column.refers_to and not self._table.own)
            saved_date = is_id and self._from_text and _SAVED_DATE.fullmatch(raw.strip())
            if saved_date and not self._is_known_id(column, raw.strip()):
                raise _turned_into_date(raw)
        elif isinstance(raw, Lost):
            raise BadValue(raw.why)
        elif self._table.own:
            raw = raw if self._header.corrections.all_data and isinstance(raw, float) else as_shown(raw, column.type)
            return read_value(column, raw)
        elif isinstance(raw, datetime.date | datetime.time | datetime.timedelta) and not column.type.takes_dates:
            if not column.prose:
                raise _turned_into_date(raw)
            raw = str(raw)
        elif isinstance(raw, float) and not column.numeric and abs(raw) >= 10**EXACT_DIGITS:
            raise BadValue(Message("“{value}” was stored as a number and has lost digits.", value=excerpt(raw)))
        if (words := self._words.get(column.name)) and (meant := words.get(show_value(raw).strip())) is not None:
            return read_value(column, meant)
        return read_value(column, raw, self.notation.mark)

    def _is_known_id(self, column: Column, text: str) -> bool:
        if column.refers_to:
            return self._exists(column.refers_to, fold_key(text))
        return any(fold_key(column.of(row)) == fold_key(text) for row in self._held)

    def is_held(self, row: FileRow) -> bool:
        """By its key or, without one, by its first cell."""
        if row.bad or row.key is None:
            return False
        if row.key:
            return self._exists(self._table.name, row.key)
        return any(name in row.values and row.values[name] in values for name, values in self._first_cells.items())

    def holds_any(self, cells: list[object]) -> bool:
        """A `'` that the table holds is part of the text, and no guard."""
        return not self._header.corrections.all_data and not self._texts_with_apostrophe.isdisjoint(cells)

    @cached_property
    def _texts_with_apostrophe(self) -> set[object]:
        texts = (value for row in self._held for value in row.extra.values() if isinstance(value, str))
        return {text for text in texts if text.startswith(GUARDED)}

    @cached_property
    def _first_cells(self) -> dict[str, set[Value]]:
        return {each.name: set(map(each.of, self._held)) - {each.default} for each in self._table.data_columns[:1]}

    def why_not_data(self, row: FileRow, *, at_top: bool) -> Message | None:
        index, first = 0, row.cells[0]
        if is_blank(first):
            index, first = next((index, cell) for index, cell in enumerate(row.cells) if not is_blank(cell))
        text = first.strip() if isinstance(first, str) else ""
        if text.startswith("#") and index <= self._first_index and self._is_comment(row, index, text):
            return kinds.comment("#")
        if not row.bad and not at_top and word_of(text).rstrip(":") not in self._lead_words:
            return None  # Nearly every row.
        filled = [(column, row.cells[at]) for _, at, column, _ in self._sources if not is_blank(row.cells[at])]
        if not filled:
            return kinds.FOREIGN
        words = column_words(self._table)
        if len(filled) > 1 and all(
            words.column(cell) is column or cell == self._header.cells[self._header.sources[column.name].index]
            for column, cell in filled
            if self._header.sources[column.name].named
        ):
            return kinds.SECOND_HEADER
        known = row.key is not None and self._exists(self._table.name, row.key)
        if (
            at_top
            and not known
            and self._keys_name_types(row)
            and stands_over_figures(self._sheet, row.number, row.cells)
        ):
            return kinds.TYPES
        if self._is_valid(row):
            return None
        if at_top and self.names_types(row):
            return kinds.TYPES
        if at_top and kinds.names_units([cell for _, cell in filled]):
            return kinds.UNITS
        # An item called `total` with a slip in its category is a problem, not a total.
        only_figures = all(cell is first or not show_value(cell)[:1].isalpha() for _, cell in filled)
        return kinds.TOTAL if word_of(text).rstrip(":") in kinds.TOTAL_WORDS and only_figures and not known else None

    def names_types(self, row: FileRow) -> bool:
        """Most cells must: an enum's type goes by the game's own name."""
        cells = [row.cells[index] for _, index, _, _ in self._sources if not is_blank(row.cells[index])]
        typed = [bool(type_named(cell)) for cell in cells]
        # A value that reads as a number, a choice or a yes marks a row of data.
        has_data = any(
            name in row.values and (column.numeric or column.type.options)
            for name, index, column, _ in self._sources
            if not is_blank(row.cells[index])
        )
        return self._keys_name_types(row) and not has_data and sum(typed) * 2 >= len(typed) > 0

    def _keys_name_types(self, row: FileRow) -> bool:
        return all(type_named(row.cells[index]) for _, index, column, _ in self._sources if column.key)

    def _is_comment(self, row: FileRow, index: int, text: str) -> bool:
        if kinds.SPREADSHEET_ERROR.fullmatch(text) and not text.startswith("##"):
            return False
        columns = self._header.headings[index].columns if index < len(self._header.headings) else []
        if not self._is_valid(row):
            return True
        if any(column.key for column in columns):
            return False
        if text == "#" or text.startswith(("##", "# ")):
            return True
        return not (kinds.VALUE_WITH_HASH.fullmatch(text) or self._all_start_with_hash)

    @cached_property
    def _all_start_with_hash(self) -> bool:
        """Then it is how the first column's values are written."""
        firsts = [cells[self._first_index :][:1] for number, cells in self._sheet.lines if number > self._header.row]
        return len(firsts) > 1 and all(first and str(first[0]).lstrip().startswith("#") for first in firsts)

    def _is_valid(self, row: FileRow) -> bool:
        if row.bad or row.key is None:
            return False
        if self._exists(self._table.name, row.key):
            return True
        return not any(column.required for column in self._header.missing) and all(
            self._exists(column.refers_to, fold_key(row.values[column.name]))
            for column in self._table.key_columns
            if column.refers_to
        )


def _turned_into_date(raw: object) -> BadValue:
    return BadValue(
        Message(
            "The spreadsheet has turned this into the date or time “{value}”. Format the column as text and retype it.",
            value=excerpt(raw),
        )
    )
