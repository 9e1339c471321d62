"""A file as raw cells, before any table gives them a meaning, and the limits on its size."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from operator import itemgetter

from economy.changes.image_matching import is_named_as_image
from economy.tables.table import PROVENANCE
from economy.tables.values import DASHES, EXACT_DIGITS, show_value
from economy.text.messages import Explained, Message, excerpt
from shop.sheets.text_form import TextForm
from shop.sheets.workbook_formulas import SheetFormulas

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ROWS = 200_000
MOST_COLUMNS = 200
# Our download of the widest table has source, note and unconfirmed too.
MOST_DOWNLOADED_COLUMNS = MOST_COLUMNS + len(PROVENANCE)
# How far down the header is looked for, in rows that hold something.
TOP_LINES = 100
# What programs and people write in a cell of numbers that has none.
NONE_MARKS = DASHES | {
    "[]",
    "NULL",
    "null",
    "Null",
    "None",
    "none",
    "NONE",
    "nil",
    "N/A",
    "n/a",
    "NA",
    "NaN",
    "\\N",
    "없음",
}
# The hidden sheet in which an exported workbook remembers where it came from.
ORIGIN_SHEET = "_shopsmith"

# The row's number as the spreadsheet shows it, and its cells.
Line = tuple[int, list[object]]


class UnreadableFile(Explained):
    def __init__(self, message: Message, row: int | None = None, option: str | None = None) -> None:
        super().__init__(message)
        self.row, self.option = row, option


class WrongOption(Explained):
    """The caller named a sheet, column or encoding that does not exist."""


@dataclass(frozen=True, slots=True)
class Lost:
    """A workbook cell that holds no value to read. It is a problem only in a column that is imported."""

    shown: str
    why: Message

    def __str__(self) -> str:
        return self.shown


@dataclass(frozen=True)
class Sheet:
    name: str
    # Empty rows are left out.
    lines: list[Line]
    # Set for a text file.
    encoding: str | None = None
    separator: str | None = None
    form: TextForm = field(default_factory=TextForm)
    # By number, the rows in which a `'` was taken for a guard against formulas, with that still in place.
    literal_rows: Mapping[int, list[object]] = field(default_factory=dict)
    # (first row, last row, column from 0) of each cell that is merged downwards.
    merges: Sequence[tuple[int, int, int]] = ()
    hidden_rows: Collection[int] = ()
    # (row, column from 1) of each cell that is struck through.
    struck: Collection[tuple[int, int]] = ()
    # Set for a workbook.
    formulas: SheetFormulas | None = field(default=None, compare=False)
    # None for a file that is only judged, on the machine of whoever gives it.
    most_rows: int | None = MOST_ROWS

    @property
    def as_written(self) -> "Sheet":
        """A file for a program has no guards. One for a spreadsheet shows that by its BOM or its encoding."""
        if not self.literal_rows or self.form.bom or self.encoding != "utf-8":
            return self
        return replace(self, lines=[(number, self.literal_rows.get(number, cells)) for number, cells in self.lines])

    def with_merges_filled(self, below: int, most_lines: int | None = None) -> list[Line]:
        """A band merged over three steps is each step's band."""
        lines = self.lines[:most_lines]
        for first, last, index in self.merges:
            start, end = (bisect_left(lines, number, key=itemgetter(0)) for number in (first, last + 1))
            if first > below and start < end and lines[start][0] == first and index < len(lines[start][1]):
                for at in range(start + 1, end):
                    number, cells = lines[at]
                    lines[at] = number, [*cells[:index], lines[start][1][index], *cells[index + 1 :]]
        return lines

    @property
    def encoding_note(self) -> Message | None:
        """A few Western, Japanese and Chinese files are valid CP949 too. Only a reader can tell."""
        if self.encoding in (None, "utf-8"):
            return None
        # The first cells that a wrong encoding would garble, from under the header if there are any.
        texts = (str(cell) for _, cells in chain(self.lines[1:], self.lines[:1]) for cell in cells)
        shown = list(islice((text for text in texts if not text.isascii()), 5)) or self.lines[0][1]
        return Message(
            "Read as {encoding}: “{text}”. If that is garbled, choose another encoding.",
            encoding=self.encoding,
            text=excerpt(", ".join(map(str, shown)), 100),
        )


@dataclass(frozen=True)
class Origin:
    draft: str
    revision: int
    stamp: str
    # Random for each download, and shared by its copies. Empty in a workbook from 1.0.0.
    download: str = ""


@dataclass(frozen=True)
class Book:
    """Any file as named sheets. Each is read when it is first asked for."""

    name: str
    readers: Mapping[str, Callable[[], Sheet]]
    hidden: frozenset[str] = frozenset()
    origin: Origin | None = None
    # By path, the files of a folder or zip that hold no table, each with the reason.
    left_out: Mapping[str, Message] = field(default_factory=dict)
    # By sheet, the subfolder or the workbook that it shares with others.
    homes: Mapping[str, str] = field(default_factory=dict)
    # It is `shop-data.json`.
    is_export: bool = False
    # Tells without reading the whole sheet.
    is_empty: Callable[[str], bool] = lambda name: False
    _read: dict[str, Sheet] = field(default_factory=dict)

    @property
    def image_count(self) -> int:
        """Of the files that are left out, those that an import of images would take."""
        return sum(map(is_named_as_image, self.left_out))

    @property
    def visible(self) -> list[str]:
        return [name for name in self.readers if name not in self.hidden]

    @cached_property
    def filled(self) -> list[str]:
        return [name for name in self.visible if not self.is_empty(name)]

    def sheet(self, name: str) -> Sheet:
        if name not in self._read:
            self._read[name] = self.readers[name]()
        return self._read[name]


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def text_of(cell: object) -> str:
    """As a spreadsheet shows it, which is without the noise of its arithmetic."""
    if type(cell) is str:
        return unicodedata.normalize("NFC", cell).strip()
    if isinstance(cell, float):
        cell = float(f"{cell:.{EXACT_DIGITS}g}")
    return show_value(cell)


def empty_file() -> UnreadableFile:
    return UnreadableFile(Message("The file is empty. Check that it was saved with its rows."))


def too_large() -> UnreadableFile:
    return UnreadableFile(Message("The file is over {limit} MB. Split it.", limit=MOST_BYTES // MEGABYTE))


def unpacks_too_large() -> UnreadableFile:
    limit = MOST_UNPACKED_BYTES // MEGABYTE
    return UnreadableFile(Message("The file unpacks to over {limit} MB. Split it.", limit=limit))


def too_many_rows() -> UnreadableFile:
    return UnreadableFile(Message("The file has over {limit:,} rows. Split it.", limit=MOST_ROWS))


def too_many_columns(row: int) -> UnreadableFile:
    return UnreadableFile(
        Message("The file has over {limit} columns. Delete those that are not needed.", limit=MOST_COLUMNS), row
    )
