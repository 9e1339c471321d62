"""What the designer asks of an import, and corrects in how the file is read."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt
from shop.sheets.cells import MOST_ROWS, TOP_LINES, Sheet, WrongOption
from shop.sheets.vocabulary import word_of

WHOLE_GAME = "*"

_ROW_RANGE = re.compile(r"([0-9]{1,7})(?:[-~]([0-9]{1,7}))?")


@dataclass(frozen=True)
class Corrections:
    """For one table. Columns go by name, and a file's columns by their headers."""

    sheet: str | None = None
    header_row: int | None = None
    # (header, column). An empty column ignores the header; a header may fill several columns.
    columns: Sequence[tuple[str, str]] = ()
    # Column -> a header that fills it as well as whatever that header stands for.
    copies: Mapping[str, str] = field(default_factory=dict)
    # One value for every row.
    constants: Mapping[str, str] = field(default_factory=dict)
    # By column, the choice that each of the file's own words means.
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    skip_rows: Collection[int] = ()
    # Header -> the type of the custom column to make of it. An empty type is guessed.
    new_columns: Mapping[str, str] = field(default_factory=dict)
    # By column, the words to add as categories or rarities, with what each counts as.
    new_choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The designer has seen these, so a remembered mapping must not take their place.
    reviewed: bool = False
    remembered: bool = False
    # We wrote the file, so every row under its header is data and its numbers are exact.
    all_data: bool = False


@dataclass(frozen=True)
class NewColumnCorrections:
    """For one column of a sheet that becomes a table. None leaves what is proposed."""

    type: str | None = None
    entry_type: str | None = None
    # A table's name or title. Empty means that it refers to nothing.
    references: str | None = None
    none_mark: str | None = None
    skip: bool = False


@dataclass(frozen=True)
class NewTableCorrections:
    """For a sheet that becomes a table. None leaves what is proposed. Columns go by their index in the sheet."""

    skip: bool = False
    title: str | None = None
    # 0 says that there is no header.
    header_row: int | None = None
    skip_rows: Collection[int] = ()
    # Rows that start with `#`, `//` or `_` are data.
    keep_comments: bool = False
    # Indexes or headers. Empty says that there is no key.
    key: Sequence[int | str] | None = None
    columns: Mapping[int, NewColumnCorrections] = field(default_factory=dict)


@dataclass(frozen=True)
class ImportOptions:
    # A table's name, WHOLE_GAME, or None to tell from the file.
    table: str | None = None
    replace: bool = False
    overwrite: bool = False
    corrections: Mapping[str, Corrections] = field(default_factory=dict)
    # Earlier imports' corrections, by table and `headers_mark`.
    remembered: Mapping[tuple[str, str], Corrections] = field(default_factory=dict)
    # Of the cells that are back at their download's value, those that the draft takes: their names, or "all".
    put_back: Collection[str] = ()
    # Each sheet that is no table yet becomes one.
    new_tables: bool = False
    # By the sheet's name.
    new_table_corrections: Mapping[str, NewTableCorrections] = field(default_factory=dict)
    # Each header that is no column yet becomes one.
    new_columns: bool = False
    # A column of the team's own takes a wider type where the file's values need one.
    widen_types: bool = False
    # A workbook's formulas stay live wherever they can.
    formulas: bool = False
    # By `table.column`, where the designer has said otherwise.
    formula_choices: Mapping[str, bool] = field(default_factory=dict)

    def given_for(self, table: Table[Row]) -> Corrections:
        return self.corrections.get(table.name, Corrections())

    def corrections_for(self, table: Table[Row], sheet: Sheet) -> Corrections:
        given = self.given_for(table)
        for number, cells in sheet.with_merges_filled(0, TOP_LINES) if self.remembered and not given.reviewed else ():
            known = self.remembered.get((table.name, headers_mark(cells)))
            if known and given.header_row in (None, number):
                return replace(known, sheet=given.sheet, header_row=number, remembered=True)
        return given


def headers_mark(cells: Sequence[object]) -> str:
    """The same for every file with these headers, in any order."""
    return sha256("\n".join(sorted(filter(None, map(word_of, cells)))).encode(errors="replace")).hexdigest()


def row_numbers(text: str) -> frozenset[int]:
    """`2,3,10-12`."""
    numbers: set[int] = set()
    for part in text.replace(",", " ").split():
        found = _ROW_RANGE.fullmatch(part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or len(span) + len(numbers) > 2 * MOST_ROWS:
            raise WrongOption(Message("“{text}” is not a row number or a range such as 2-5.", text=excerpt(part)))
        numbers.update(span)
    return frozenset(numbers)
