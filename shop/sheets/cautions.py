"""Rows that are valid and are read, but that the designer may well have meant otherwise."""

import re
from collections.abc import Callable, Iterator

from economy.columns import Kind
from economy.messages import Message, listing
from shop.sheets.cells import Sheet
from shop.sheets.headers import Header
from shop.sheets.reading import SPREADSHEET_ERROR, Body

# `fire;ice`, `fire/ice`, `#fire #ice`, `[fire, ice]`, a full-width comma, and a dash for none.
_ODD_LIST = re.compile(r"[;/\uff0c\u3001]| #|^\s*\[.*\]\s*$|^\s*[-\u2014]\s*$")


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
        kind = header.table.column_by_name[name].kind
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


def _rows_with(body: Body, index: int, matches: Callable[[str], object]) -> list[int]:
    return [row.number for row in body.rows if isinstance(cell := row.cells[index], str) and cell and matches(cell)]
