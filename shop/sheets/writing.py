"""Rows to CSV or XLSX bytes. The first row is the header, and text stays text whatever it starts with."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from economy.tables.values import show_value

CSV_TYPE = "text/csv; charset=utf-8"
TSV_TYPE = "text/tab-separated-values; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# A spreadsheet runs text that starts with one of these, or hides its apostrophe.
FORMULA_STARTS = ("=", "+", "-", "@", "'")
# Drop-downs read their words from this hidden sheet: a list written in place holds only 255 characters.
CHOICES_SHEET = "_choices"

_TEXT_FORMAT = "@"
_LAST_EXCEL_ROW = 1_048_576
# XLSX readers take `_x0041_` for the letter A.
_READ_AS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")

Cells = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Layout:
    """How one sheet's columns, counted from 0, behave when someone types in them."""

    text_columns: Collection[int] = ()
    choices: Mapping[int, Sequence[str]] = field(default_factory=dict)


def csv_bytes(rows: Cells, separator: str = ",") -> bytes:
    """UTF-8 with a BOM, without which Korean Excel garbles it."""
    out = io.StringIO()
    # A long file repeats its values. Typed, because 1, 1.0 and True are one key otherwise.
    cell = lru_cache(maxsize=None, typed=True)(_csv_cell)
    csv.writer(out, delimiter=separator).writerows(map(cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(
    sheets: Mapping[str, Cells],
    layouts: Mapping[str, Layout] | None = None,
    hidden: Mapping[str, Cells] | None = None,
) -> bytes:
    book: Any = Workbook(write_only=True)
    word_lists: list[Sequence[str]] = []
    for name, rows in sheets.items():
        _write_sheet(book.create_sheet(name), rows, (layouts or {}).get(name, Layout()), word_lists)
    for name, rows in {**(hidden or {}), **({CHOICES_SHEET: word_lists} if word_lists else {})}.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden"
        for row in rows:
            sheet.append([_text_cell(sheet, show_value(value)) for value in row])
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _csv_cell(value: object) -> str:
    text = show_value(value)
    return f"'{text}" if text.startswith(FORMULA_STARTS) and not isinstance(value, int | float) else text


def _write_sheet(sheet: Any, rows: Cells, layout: Layout, word_lists: list[Sequence[str]]) -> None:
    remaining = iter(rows)
    header = [_text_cell(sheet, show_value(title)) for title in next(remaining, ())]
    sheet.freeze_panes = "A2"
    for index, cell in enumerate(header):
        cell.font = Font(bold=True)
        letter = get_column_letter(index + 1)
        sheet.column_dimensions[letter].width = max(len(cell.value) + 3, 22 if index in layout.text_columns else 10)
        if index in layout.text_columns:
            sheet.column_dimensions[letter].number_format = _TEXT_FORMAT
        if words := layout.choices.get(index):
            word_lists.append(words)
            source = f"'{CHOICES_SHEET}'!$A${len(word_lists)}:${get_column_letter(len(words))}${len(word_lists)}"
            cells = f"{letter}2:{letter}{_LAST_EXCEL_ROW}"
            sheet.data_validations.append(DataValidation(type="list", formula1=source, allow_blank=True, sqref=cells))
    sheet.append(header)
    for row in remaining:
        sheet.append([_xlsx_cell(sheet, value, index in layout.text_columns) for index, value in enumerate(row)])


def _xlsx_cell(sheet: Any, value: object, in_text_column: bool) -> object:
    if value is None or isinstance(value, int | float):
        return value
    if not (text := show_value(value)):
        return None
    cell = _text_cell(sheet, text)
    # The text format keeps a cell from becoming a formula when someone edits it.
    if in_text_column or text.startswith(FORMULA_STARTS):
        cell.number_format = _TEXT_FORMAT
    return cell


def _text_cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _READ_AS_ESCAPE.sub("_x005F_", text))
    cell.data_type = "s"  # openpyxl would take `=1+1` for a formula and `#N/A` for an error.
    return cell
