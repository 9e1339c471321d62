"""Rows to CSV or XLSX bytes. The first row is the header, and text stays text whatever it starts with."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain, islice
from math import isfinite
from operator import call
from typing import TypeVar
from xml.sax.saxutils import escape

from openpyxl.utils import get_column_letter

from economy.tables.values import show_value
from shop.sheets.xlsx_package import HEADER_STYLE, PROSE_STYLE, TEXT_STYLE, packaged

T = TypeVar("T")

CSV_TYPE = "text/csv; charset=utf-8"
TSV_TYPE = "text/tab-separated-values; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# A spreadsheet runs text that starts with one of these, or hides its apostrophe.
FORMULA_STARTS = ("=", "+", "-", "@", "'")
GUARDED = tuple(f"'{start}" for start in FORMULA_STARTS)
# Drop-downs read their words from this hidden sheet: a list written in place holds only 255 characters.
CHOICES_SHEET = "_choices"

_LAST_EXCEL_ROW = 1_048_576
_WIDEST = 255
_WIDTH_BY_STYLE = {TEXT_STYLE: 22, PROSE_STYLE: 48}
_ROWS_AT_ONCE = 1000
# XLSX readers take `_x0041_` for the letter A. That is also how to write what XML cannot hold.
_NOT_AS_IT_IS = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
# Stands for the row in a cell's address, so that a column's repeated values are written once. No text holds it.
_ROW_NUMBER = "\0"
_FROZEN_HEADER = (
    '<sheetViews><sheetView workbookViewId="0">'
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    '<selection pane="bottomLeft"/></sheetView></sheetViews>'
)

Cells = Iterable[Sequence[object]]


@dataclass(frozen=True)
class Layout:
    """How one sheet's columns, counted from 0, behave when someone types in them."""

    text_columns: Collection[int] = ()
    choices: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # Text columns that are wide, and wrap.
    prose_columns: Collection[int] = ()

    def style_of(self, index: int) -> int:
        return PROSE_STYLE if index in self.prose_columns else TEXT_STYLE if index in self.text_columns else 0


def csv_bytes(rows: Cells, separator: str = ",") -> bytes:
    """UTF-8 with a BOM, without which Korean Excel garbles it."""
    out = io.StringIO()
    cell = _remembering(_csv_cell)
    csv.writer(out, delimiter=separator).writerows(map(cell, row) for row in rows)
    return out.getvalue().encode("utf-8-sig")


def xlsx_bytes(
    sheets: Mapping[str, Cells],
    layouts: Mapping[str, Layout] | None = None,
    hidden: Mapping[str, Cells] | None = None,
) -> bytes:
    """The XML is written here, because a library's object for each cell takes many times as long."""
    word_lists: list[Sequence[str]] = []
    shown = {name: _sheet(rows, (layouts or {}).get(name, Layout()), word_lists) for name, rows in sheets.items()}
    unseen = {**(hidden or {}), **({CHOICES_SHEET: word_lists} if word_lists else {})}
    texts = {name: _sheet_data([[*map(show_value, row)] for row in rows], Layout()) for name, rows in unseen.items()}
    return packaged(shown | texts, unseen)


def _csv_cell(value: object) -> str:
    text = show_value(value)
    return f"'{text}" if text.startswith(FORMULA_STARTS) and not isinstance(value, int | float) else text


def _sheet(rows: Cells, layout: Layout, word_lists: list[Sequence[str]]) -> Iterable[bytes]:
    remaining = iter(rows)
    header = [show_value(title) for title in next(remaining, ())]
    columns = drop_downs = titles = ""
    for index, title in enumerate(header):
        letter, style = get_column_letter(index + 1), layout.style_of(index)
        titles += _text_cell(f"{letter}1", title, HEADER_STYLE)
        width = min(max(len(title) + 3, _WIDTH_BY_STYLE.get(style, 10)), _WIDEST)
        columns += f'<col min="{index + 1}" max="{index + 1}" width="{width}" style="{style}" customWidth="1"/>'
        if words := layout.choices.get(index):
            word_lists.append(words)
            source = f"'{CHOICES_SHEET}'!$A${len(word_lists)}:${get_column_letter(len(words))}${len(word_lists)}"
            drop_downs += (
                f'<dataValidation type="list" allowBlank="1" sqref="{letter}2:{letter}{_LAST_EXCEL_ROW}">'
                f"<formula1>{source}</formula1></dataValidation>"
            )
    above = _FROZEN_HEADER + (columns and f"<cols>{columns}</cols>")
    below = drop_downs and f"<dataValidations>{drop_downs}</dataValidations>"
    return chain([above.encode()], _sheet_data(remaining, layout, f'<row r="1">{titles}</row>'), [below.encode()])


def _sheet_data(rows: Cells, layout: Layout, header: str = "") -> Iterator[bytes]:
    yield f"<sheetData>{header}".encode()
    numbered = enumerate(rows, 2 if header else 1)
    writers: list[Callable[[object], bytes]] = []
    while batch := list(islice(numbered, _ROWS_AT_ONCE)):
        for index in range(len(writers), max(len(row) for _, row in batch)):
            write = partial(_cell, get_column_letter(index + 1) + _ROW_NUMBER, layout.style_of(index))
            writers.append(_remembering(write))
        mark = _ROW_NUMBER.encode()
        yield b"".join(
            [
                (b'<row r="%b">%b</row>' % (mark, b"".join(map(call, writers, row)))).replace(mark, b"%d" % number)
                for number, row in batch
            ]
        )
    yield b"</sheetData>"


def _cell(address: str, style: int, value: object) -> bytes:
    if isinstance(value, bool):
        return f'<c r="{address}" t="b"><v>{value:d}</v></c>'.encode()
    if isinstance(value, int | float) and isfinite(value):
        return f'<c r="{address}"><v>{value}</v></c>'.encode()
    if not (text := show_value(value)):
        return b""
    # The text format keeps a cell from becoming a formula when someone edits it.
    return _text_cell(address, text, style or (TEXT_STYLE if text.startswith(FORMULA_STARTS) else 0)).encode()


def _text_cell(address: str, text: str, style: int) -> str:
    written = escape(_NOT_AS_IT_IS.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
    styled = f' s="{style}"' if style else ""
    spaced = "" if text == text.strip() else ' xml:space="preserve"'
    return f'<c r="{address}"{styled} t="inlineStr"><is><t{spaced}>{written}</t></is></c>'


def _remembering(write: Callable[[object], T]) -> Callable[[object], T]:
    """A long file repeats its values. Typed, because 1, 1.0 and True are one key otherwise."""
    return lru_cache(maxsize=None, typed=True)(write)
