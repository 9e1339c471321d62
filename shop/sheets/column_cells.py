"""The cells of one of a file's columns, each distinct one once, and what a type would make of them."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import cast

from economy.tables.column_types import ColumnType
from economy.tables.values import Value
from economy.text.messages import Message, Wording, excerpt, joined
from economy.text.numbers import BadValue, DecimalMark
from shop.sheets.cells import NONE_MARKS, Lost, text_of


@dataclass(frozen=True)
class ColumnCells:
    cells: Sequence[object]
    mark: DecimalMark = "."
    # What may stand for an empty cell.
    marks: frozenset[str] = NONE_MARKS
    _read: dict[ColumnType, dict[str, Value | BadValue]] = field(default_factory=dict)

    @cached_property
    def as_written(self) -> list[str]:
        """Every cell as text. Only a workbook's and JSON's are anything else."""
        if set(map(type, self.cells)) <= {str}:
            return cast("list[str]", list(self.cells))
        return [cell if type(cell) is str else text_of(cell) for cell in self.cells]

    @cached_property
    def distinct(self) -> dict[str, object]:
        """By its text."""
        return dict(zip(self.as_written, self.cells, strict=True))

    @cached_property
    def counts(self) -> Counter[str]:
        """The trimmed texts that hold something, in the file's order."""
        counts = Counter(self.as_written)
        if any(text != text_of(text) for text in counts):
            counts = Counter(map(text_of, self.as_written))
        del counts[""]
        return counts

    @property
    def has_empty(self) -> bool:
        return self.counts.total() < len(self.cells)

    @cached_property
    def none_marks(self) -> list[str]:
        return sorted(self.marks & self.counts.keys())

    @cached_property
    def words(self) -> list[str]:
        """The distinct texts but for the marks for none."""
        return [text for text in self.counts if text not in self.marks] if self.none_marks else [*self.counts]

    def read_as(self, type_: ColumnType) -> dict[str, Value | BadValue]:
        """Each distinct text's value, or why it has none."""
        if type_ not in self._read:
            values = self._read[type_] = {}
            for text, cell in self.distinct.items():
                try:
                    values[text] = value_of(cell, type_, self.mark)
                except BadValue as bad:
                    values[text] = bad
        return self._read[type_]

    def first_change(self, type_: ColumnType, *, respelt_numbers: bool = False) -> Message | None:
        """Names a cell that this type refuses, or would not write as the file has it."""
        for text, value in self.read_as(type_).items():
            if isinstance(value, BadValue):
                return value.message
            if not isinstance(self.distinct[text], str) or (respelt_numbers and value is not None):
                continue
            if (written := type_.write(value)) != (text.strip() if respelt_numbers else text):
                if not text.strip():
                    return Message("Both empty cells and “{mark}” would mean none.", mark=excerpt(written or text))
                return Message("“{value}” would come back as “{other}”.", value=excerpt(text), other=excerpt(written))
        return None

    def respelling(self, type_: ColumnType) -> Wording | None:
        """Names a value that will not come back as the file has it, and a mark that comes back as an empty cell."""
        notes: dict[bool, Message] = {}
        for text, value in self.read_as(type_).items():
            is_text = isinstance(self.distinct[text], str) and not isinstance(value, BadValue)
            if is_text and (written := type_.write(cast("Value", value))) != text and written != text.strip():
                notes.setdefault(not written, stored_as(text, written))
        return joined(*notes.values()) if notes else None


def value_of(cell: object, type_: ColumnType, mark: DecimalMark) -> Value:
    if isinstance(cell, Lost):
        raise BadValue(cell.why)
    if type(cell) is not str:
        cell, mark = as_shown(cell, type_), "."
    return type_.empty if type_.is_empty(cell) else type_.parse(cell, mark)


def as_shown(cell: object, type_: ColumnType) -> object:
    """A workbook's number without the noise of its arithmetic, and its date as text where no date is wanted."""
    is_date = isinstance(cell, datetime.date | datetime.time | datetime.timedelta)
    return text_of(cell) if isinstance(cell, float) or (is_date and not type_.takes_dates) else cell


def stored_as(text: str, written: str) -> Message:
    if not text.strip():
        return Message("An empty cell is written as “{written}”.", written=excerpt(written))
    if not written:
        return Message("“{value}” is read as an empty cell.", value=excerpt(text))
    return Message("“{value}” is stored as “{stored}”.", value=excerpt(text), stored=excerpt(written))


def under(header: str, note: Wording) -> Message:
    return Message("Under “{header}”: {notes}", header=excerpt(header), notes=note)
