"""Rows that are valid and are read, but that the designer may well have meant otherwise."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from economy.columns import Column, Kind
from economy.messages import Message, listing
from economy.numbers import UNIT_BY_WORD
from shop.sheets.cells import Sheet
from shop.sheets.headers import Header, Heading
from shop.sheets.reading import SPREADSHEET_ERROR, THOUSANDS, Body
from shop.sheets.vocabulary import word_of

# `fire;ice`, `fire/ice`, `#fire #ice`, `[fire, ice]`, a full-width comma, and a dash for none.
_ODD_LIST = re.compile(r"[;/\uff0c\u3001]| #|^\s*\[.*\]\s*$|^\s*[-\u2014]\s*$")
_BRACKETED_UNIT = re.compile(r".+[(\[:](\w+)[)\]]?")


def cautions(sheet: Sheet, header: Header, body: Body) -> Iterator[Message]:
    if hidden := [row.number for row in body.rows if row.number in sheet.hidden_rows]:
        yield Message(
            "Hidden rows are read like any other: {rows}. Skip those that are not meant.", rows=listing(hidden)
        )
    imported = {heading.index + 1 for heading in header.sources.values()}
    marked = {number for number, column in sheet.struck if column in imported}
    if struck := [row.number for row in body.rows if row.number in marked]:
        yield Message(
            "Struck-through cells are read like any other, in rows {rows}. Skip those that are not meant.",
            rows=listing(struck),
        )
    for name, heading in header.sources.items():
        column = header.table.column_by_name[name]
        kind = column.kind
        if column.unit in ("gold", "ochl") and _names_the_other_currency(column, heading, body):
            yield Message(
                "Under “{header}”, the file names another currency. Its numbers are read as {currency}, unconverted.",
                header=heading.title,
                currency=Message("gold") if column.unit == "gold" else Message("Ochl"),
            )
        if kind in (Kind.TEXT, Kind.LIST) and (rows := _rows_with(body, heading.index, SPREADSHEET_ERROR.fullmatch)):
            yield Message(
                "Under “{header}”, a formula's error such as #N/A is read as text, in rows {rows}.",
                header=heading.title,
                rows=listing(rows),
            )
        if kind is Kind.LIST and (rows := _rows_with(body, heading.index, _ODD_LIST.search)):
            yield Message(
                "Under “{header}”, only commas and “|” separate entries. Other marks are kept, in rows {rows}.",
                header=heading.title,
                rows=listing(rows),
            )
    if sheet.separator == ",":
        yield from _split_thousands(sheet, header, body)


def _names_the_other_currency(column: Column, heading: Heading, body: Body) -> bool:
    """As `비용(골드)` or `170G` do for Ochl. In a cell, a unit that is spelt out is refused instead."""
    bracketed = _BRACKETED_UNIT.fullmatch(word_of(heading.title))
    if bracketed and (UNIT_BY_WORD | {"g": "gold"}).get(bracketed[1], column.unit) != column.unit:
        return True
    return column.unit == "ochl" and bool(
        _rows_with(body, heading.index, lambda cell: cell.rstrip()[-1:] in ("g", "G"))
    )


def _split_thousands(sheet: Sheet, header: Header, body: Body) -> Iterator[Message]:
    """An unquoted `1,150` that has room to spill into the next column."""
    widths = {number: len(cells) for number, cells in sheet.lines}
    narrowest = min((widths[row.number] for row in body.rows), default=0)
    for heading, after in pairwise(header.headings):
        if not any(column.numeric for column in heading.columns):
            continue
        takes_prose = any(column.prose for column in after.columns)
        takes_numbers = any(column.numeric for column in after.columns)
        split = {
            row.number: text
            for row in body.rows
            if len(rest := str(row.cells[after.index])) == 3
            and (widths[row.number] > narrowest or takes_prose or (takes_numbers and rest.startswith("0")))
            and THOUSANDS.fullmatch(text := f"{row.cells[heading.index]},{rest}")
        }
        if split:
            yield Message(
                "Under “{header}”, “{value}” is read as two cells, in rows {rows}. If it is one number, quote it.",
                header=heading.title,
                value=next(iter(split.values())),
                rows=listing(split),
            )


def _rows_with(body: Body, index: int, matches: Callable[[str], object]) -> list[int]:
    return [row.number for row in body.rows if isinstance(cell := row.cells[index], str) and cell and matches(cell)]
