"""Rows that are valid and are read, but that the designer may well have meant otherwise."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from economy.tables.columns import Column
from economy.tables.snapshot import Rows
from economy.tables.table import Row
from economy.text.messages import Message, Plural, excerpt, listing
from economy.text.numbers import UNIT_BY_WORD, Unit
from shop.sheets.cells import Sheet
from shop.sheets.column_cells import stored_as, under
from shop.sheets.headers import Header, Heading
from shop.sheets.reading import THOUSANDS, Body
from shop.sheets.row_kinds import SPREADSHEET_ERROR
from shop.sheets.vocabulary import word_of

# `fire;ice`, `fire/ice`, `#fire #ice`, `[fire, ice]`, a full-width comma, and a dash for none.
_ODD_LIST = re.compile(r"[;/\uff0c\u3001]| #|^\s*\[.*\]\s*$|^\s*[-\u2014]\s*$")
_EMPTY_ENTRY = re.compile(r"(^|[,|])\s*[,|]\s*[^\s,|]")
_NUMBER = re.compile(r"\d{1,30}(\.\d{1,30})?(e\+?\d{1,2})?", re.ASCII)
_MOST_NAMED = 10
_BRACKETED_UNIT = re.compile(r".+[(\[:](\w+)[)\]]?")


def cautions(sheet: Sheet, header: Header, body: Body) -> Iterator[Message]:
    if body.notation.note:
        yield body.notation.note
    numbers, indexes = [row.number for row in body.rows], [heading.index for heading in header.sources.values()]
    yield from hidden_and_struck(sheet, numbers, indexes)
    for name, heading in header.sources.items():
        column = header.table.column_by_name[name]
        own, index = column.type, heading.index
        if own.unit in ("gold", "ochl") and _names_the_other_currency(own.unit, heading, body):
            yield Message(
                "Under “{header}”, the file names another currency. Its numbers are read as {currency}, unconverted.",
                header=heading.title,
                currency=Message("gold") if own.unit == "gold" else Message("Ochl"),
            )
        if header.outline and (note := _respelling(column, index, body)):
            yield under(heading.title, note)
        if own.takes_any_text and (rows := _rows_with(body, index, SPREADSHEET_ERROR.fullmatch)):
            yield Plural(
                "Under “{header}”, a formula's error such as #N/A is read as text, in row {rows}.",
                "Under “{header}”, a formula's error such as #N/A is read as text, in rows {rows}.",
                count=len(rows),
                header=heading.title,
                rows=listing(rows),
            )
        is_usual_list = own.is_list and not own.spelling.list_form
        if is_usual_list and (rows := _rows_with(body, index, _ODD_LIST.search)):
            yield Plural(
                "Under “{header}”, only commas and “|” separate entries. Other marks are kept, in row {rows}.",
                "Under “{header}”, only commas and “|” separate entries. Other marks are kept, in rows {rows}.",
                count=len(rows),
                header=heading.title,
                rows=listing(rows),
            )
        if own.is_list and not own.distinct and (rows := _rows_with(body, index, _EMPTY_ENTRY.search)):
            yield Plural(
                "Under “{header}”, an empty entry is left out and the later ones move up, in row {rows}.",
                "Under “{header}”, an empty entry is left out and the later ones move up, in rows {rows}.",
                count=len(rows),
                header=heading.title,
                rows=listing(rows),
            )
    if sheet.separator == "," and not header.outline:
        yield from _split_thousands(sheet, header, body)


def hidden_and_struck(sheet: Sheet, numbers: Sequence[int], indexes: Sequence[int]) -> Iterator[Message]:
    """Among the rows and the columns that are read."""
    if hidden := [number for number in numbers if number in sheet.hidden_rows]:
        yield Message(
            "Hidden rows are read like any other: {rows}. Skip those that are not meant.", rows=listing(hidden)
        )
    marked = {number for number, column in sheet.struck if column - 1 in indexes}
    if struck := [number for number in numbers if number in marked]:
        yield Plural(
            "Struck-through cells are read like any other, in row {rows}. Skip those that are not meant.",
            "Struck-through cells are read like any other, in rows {rows}. Skip those that are not meant.",
            count=len(struck),
            rows=listing(struck),
        )


def respelt_ids(header: Header, body: Body, stored: Rows[Row]) -> Iterator[Message]:
    """A spreadsheet that opens a CSV file turns `007` into `7` and `1.10` into `1.1`, which are other ids."""
    table = header.table
    if len(table.key_columns) != 1 or not table.key_columns[0].type.is_id:
        return
    new = [row for row in body.rows if row.key and _NUMBER.fullmatch(row.key[0]) and row.key not in stored.by_key]
    if not new:
        return
    lacking = stored.by_key.keys() - {row.key for row in body.rows}
    by_number = {Decimal(key[0]): stored.by_key[key] for key in sorted(lacking) if _NUMBER.fullmatch(key[0])}
    pairs = [(row, old) for row in new if by_number and row.key and (old := by_number.get(Decimal(row.key[0])))]
    for row, old in pairs[:_MOST_NAMED]:
        yield Message(
            "Row {row} adds “{new}”, though there is “{old}”. If a spreadsheet has respelt that id, "
            "format the column as text and retype it.",
            row=row.number,
            new=excerpt(row.values[table.key_columns[0].name]),
            old=excerpt(table.key_text(old)),
        )
    if more := pairs[_MOST_NAMED:]:
        yield Message(
            "More ids that may have been respelt: {ids}.", ids=listing(table.key_text(old) for _, old in more)
        )


def _respelling(column: Column, index: int, body: Body) -> Message | None:
    """The first cell that an own table will not write as the file has it."""
    if column.type.takes_any_text and not column.type.is_list:
        return None
    rows = {row.cells[index]: row for row in body.rows}
    for cell, row in rows.items():
        if type(cell) is str and column.name in row.values:
            written = column.type.write(value := row.values[column.name])
            if cell.strip() not in (written, "" if value is None else column.type.show(value)):
                return stored_as(cell, written)
    return None


def _names_the_other_currency(unit: Unit, heading: Heading, body: Body) -> bool:
    """As `비용(골드)` or `170G` do for Ochl. In a cell, a unit that is spelt out is refused instead."""
    bracketed = _BRACKETED_UNIT.fullmatch(word_of(heading.title))
    if bracketed and (UNIT_BY_WORD | {"g": "gold"}).get(bracketed[1], unit) != unit:
        return True
    return unit == "ochl" and bool(_rows_with(body, heading.index, lambda cell: cell.rstrip()[-1:] in ("g", "G")))


def _split_thousands(sheet: Sheet, header: Header, body: Body) -> Iterator[Message]:
    """An unquoted `1,150` that has room to spill into the next column."""
    widths = {number: len(cells) for number, cells in sheet.lines}
    narrowest = min((widths[row.number] for row in body.rows), default=0)
    widest = max(widths.values(), default=0)
    for heading, after in pairwise(header.headings):
        if not any(column.numeric for column in heading.columns):
            continue
        takes_prose = any(column.prose for column in after.columns)
        takes_numbers = any(column.numeric for column in after.columns)
        if not (takes_prose or takes_numbers or widest > narrowest):
            continue
        split = {
            row.number: text
            for row in body.rows
            if len(rest := str(row.cells[after.index])) == 3
            and (widths[row.number] > narrowest or takes_prose or (takes_numbers and rest.startswith("0")))
            and THOUSANDS.fullmatch(text := f"{row.cells[heading.index]},{rest}")
        }
        if split:
            yield Plural(
                "Under “{header}”, “{value}” is read as two cells, in row {rows}. If it is one number, quote it.",
                "Under “{header}”, “{value}” is read as two cells, in rows {rows}. If it is one number, quote it.",
                count=len(split),
                header=heading.title,
                value=next(iter(split.values())),
                rows=listing(split),
            )


def _rows_with(body: Body, index: int, matches: Callable[[str], object]) -> list[int]:
    texts = {cell for row in body.rows if isinstance(cell := row.cells[index], str) and cell}
    found = set(filter(matches, texts))
    return (
        [row.number for row in body.rows if isinstance(cell := row.cells[index], str) and cell in found]
        if found
        else []
    )
