"""A sheet as a table of the team's own: its header, the rows around that, and its data."""

import csv
import io
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest

from economy.tables.column_types import ColumnType
from economy.text.messages import Message
from shop.sheets import row_kinds as kinds
from shop.sheets.cells import Line, is_blank, text_of
from shop.sheets.type_rows import types_named

NO_HEADER = 0


@dataclass
class Outline:
    header_row: int
    # Empty when there is none.
    header: list[object]
    # The title, type and description rows, which a loader counts.
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    # Every row but the header that is not data, with the reason.
    skipped: dict[int, Message] = field(default_factory=dict)

    @cached_property
    def _head(self) -> list[list[object]]:
        return [self.header, *(cells for _, cells in (*self.above, *self.below))]

    @cached_property
    def columns(self) -> list[Sequence[object]]:
        """The data, column by column, as wide as the widest row of any kind."""
        columns: list[Sequence[object]] = [*zip_longest(*(cells for _, cells in self.rows), fillvalue="")]
        return columns + [[""] * len(self.rows)] * (max(map(len, self._head)) - len(columns))

    def uses(self, index: int) -> bool:
        head = (cells[index] for cells in self._head if index < len(cells))
        return not (all(map(is_blank, head)) and all(map(is_blank, self.columns[index])))

    @cached_property
    def width(self) -> int:
        """Up to the last column that holds something."""
        return next((index + 1 for index in reversed(range(len(self.columns))) if self.uses(index)), 0)

    @property
    def empty_columns(self) -> int:
        """The separators that end the header, or else the first row, with nothing between them."""
        return max(len(self.header or next((cells for _, cells in self.rows), ())) - self.width, 0)

    @property
    def lost_rows(self) -> list[int]:
        """The skipped rows that are not kept with the header."""
        return sorted(self.skipped.keys() - {number for number, _ in (*self.above, *self.below)})

    def header_text(self, index: int) -> str:
        return _as_written(self.header, index)

    @cached_property
    def types(self) -> dict[int, type[ColumnType]]:
        """By index, what a row of types says."""
        return next((types_named(cells) for cells in self._around(kinds.TYPES)), {})

    def help_for(self, index: int) -> str:
        return " ".join(_as_written(self._descriptions, index).split()).lstrip("#/ ")

    @cached_property
    def _descriptions(self) -> list[object]:
        """Of the rows around the header, the one that says most about most columns. A title is about none."""
        rows = [cells for cells in self._around(kinds.DESCRIPTIONS, kinds.TITLE) if _distinct(cells) > 1]
        rows = [cells for cells in rows if _distinct(cells) * 3 > self.width and not kinds.names_options(cells)]
        rows = [cells for cells in rows if not any(text_of(cell).isdecimal() for cell in cells)]
        return max(rows, key=_distinct, default=[])

    def _around(self, *wanted: Message) -> list[list[object]]:
        return [cells for number, cells in (*self.below, *self.above) if self.skipped[number] in wanted]

    @cached_property
    def numbers_around(self) -> tuple[list[int], list[int]]:
        """Of the rows above and under the header that are written back, the empty ones among them."""
        first = self.header_row if self.header else max((number for number, _ in self.above), default=0) + 1
        above, below = range(1, first), range(first + 1, max((number for number, _ in self.below), default=0) + 1)
        lost = set(self.lost_rows)
        return [each for each in above if each not in lost], [each for each in below if each not in lost]

    def fields_around(self, index: int) -> dict[str, str]:
        """For the definition of one column: its cells in those rows, each side as a line of CSV."""
        cells_by_number, fields = dict((*self.above, *self.below)), {}
        for name, numbers in zip(("above_header", "below_header"), self.numbers_around, strict=True):
            cells, line = [_as_written(cells_by_number.get(number, ()), index) for number in numbers], io.StringIO()
            csv.writer(line, quoting=csv.QUOTE_ALL, lineterminator="").writerow(cells)
            fields[name] = line.getvalue() if any(cells) else ""
        return fields


def _as_written(cells: Sequence[object], index: int) -> str:
    cell = cells[index] if index < len(cells) else ""
    return unicodedata.normalize("NFC", cell) if type(cell) is str else text_of(cell)


def _distinct(cells: Sequence[object]) -> int:
    return len({text_of(cell) for cell in cells if not (is_blank(cell) or text_of(cell).startswith("##"))})
