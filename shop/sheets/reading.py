"""The cells under a header as typed rows, and the rows that are not data."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from economy.tables.column_types import ColumnType
from economy.tables.table import Key, Row
from economy.text.messages import Message
from economy.text.spellings import Spellings
from shop.sheets import row_kinds as kinds
from shop.sheets.cells import Sheet, is_blank, text_of, too_many_rows
from shop.sheets.column_cells import ColumnCells
from shop.sheets.decimal_marks import Notation
from shop.sheets.headers import Header, Heading
from shop.sheets.naming import column_name_for
from shop.sheets.outline import Outline
from shop.sheets.problems import FileProblem
from shop.sheets.row_reading import Exists, FileRow, RowReader
from shop.sheets.type_rows import types_named
from shop.sheets.vocabulary import column_words

THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass
class Body:
    rows: list[FileRow] = field(default_factory=list)
    skipped: dict[int, Message] = field(default_factory=dict)
    # The keys of rows skipped as asked: the file does not lack them.
    spared: set[Key] = field(default_factory=set)
    problems: list[FileProblem] = field(default_factory=list)
    # Valid data that looks like a row of types.
    doubtful: list[int] = field(default_factory=list)
    # By index, what a row of types says.
    types: dict[int, type[ColumnType]] = field(default_factory=dict)
    notation: Notation = field(default_factory=Notation)

    def cells_under(self, heading: Heading) -> list[object]:
        """Those that hold something."""
        index = heading.index
        return [row.cells[index] for row in self.rows if not is_blank(row.cells[index])]

    def column_cells(self, heading: Heading, words: Mapping[str, str]) -> ColumnCells:
        """Once the file's own words are read as asked."""
        cells = [row.cells[heading.index] for row in self.rows]
        if words:
            meanings = Spellings(words)
            cells = [cell if (word := meanings.get(text_of(cell))) is None else word for cell in cells]
        return ColumnCells(cells, self.notation.mark)

    def ignored(self, header: Header) -> list[Heading]:
        """Columns with neither a header nor a value are not worth a mention."""
        unused = (heading for heading in header.headings if not heading.columns and not heading.near)
        return [
            heading
            for heading in unused
            if heading is not header.overrides and (heading.named or self.cells_under(heading))
        ]

    def unknown(self, header: Header) -> list[Heading]:
        """The ignored headers that could become columns."""
        if header.table.own:
            return self.ignored(header)
        words = column_words(header.table)
        named = (heading for heading in self.ignored(header) if heading.named and not heading.title.startswith("#"))
        return [heading for heading in named if column_name_for(heading.title) and not words.column(heading.title)]


def read_body(sheet: Sheet, header: Header, exists: Exists, held: Iterable[Row]) -> Body:
    """`held` is the rows that the table has."""
    reader = RowReader(sheet, header, exists, held)
    body = Body(problems=reader.problems, notation=reader.notation)
    if header.outline:
        _read_own_rows(sheet, header, header.outline, reader, body)
    else:
        _read_rows(sheet, header, reader, body)
    if sheet.most_rows and len(body.rows) > sheet.most_rows:
        raise too_many_rows()
    return body


def _read_own_rows(sheet: Sheet, header: Header, outline: Outline, reader: RowReader, body: Body) -> None:
    """By the rules under which the table came in. A row that the table holds is data, whatever it looks like."""
    width, data = len(header.headings), dict(outline.rows)
    body.skipped, body.types = dict(outline.skipped), outline.types
    literal = {number: cells for number, cells in sheet.literal_rows.items() if reader.holds_any(cells)}
    for number, cells in sheet.lines:
        if number > header.row or not outline.header:
            cells = literal.get(number) or data.get(number, cells)
            row = reader.read(number, cells if len(cells) == width else [*cells, *[""] * (width - len(cells))])
            if body.skipped.get(number) == kinds.ASKED:
                body.spared.update([row.key] if row.key else ())
            elif number in data or reader.is_held(row):
                body.rows.append(row)
                body.skipped.pop(number, None)


def _read_rows(sheet: Sheet, header: Header, reader: RowReader, body: Body) -> None:
    width = len(header.headings)
    narrowest = min((len(cells) for number, cells in sheet.lines if number > header.row), default=0)
    skip_rows = header.corrections.skip_rows
    for number, cells in sheet.with_merges_filled(header.row):
        if number <= header.row:
            if number < header.row:
                body.skipped[number] = kinds.TITLE
            continue
        if len(cells) < width:
            cells = [*cells, *[""] * (width - len(cells))]
        row = reader.read(number, cells)
        if number in skip_rows:
            body.skipped[number] = kinds.ASKED
            body.spared.update([row.key] if row.key else ())
        elif why := reader.why_not_data(row, at_top=not body.rows):
            body.skipped[number] = why
        else:
            if not body.rows and reader.names_types(row):
                body.doubtful.append(number)
            body.rows.append(row)
            if len(cells) > width and (
                beyond := next((cell for cell in cells[width:] if not is_blank(cell)), None)
                or _split_number(header, cells, narrowest)
            ):
                message = Message("The row has more cells than the header. Put quotes around a value with a comma.")
                body.problems.append(FileProblem(message, header.table.name, number, None, beyond))
    body.types = _declared_types(sheet, header, body)


def _declared_types(sheet: Sheet, header: Header, body: Body) -> dict[int, type[ColumnType]]:
    """From the rows around the header that are not data, if one of them names the key's type."""
    keys = [heading.index for heading in header.headings if any(column.key for column in heading.columns)]
    for number, cells in sheet.lines:
        if body.rows and number >= body.rows[0].number:
            break
        if number in body.skipped and (types := types_named(cells)) and types.keys() >= set(keys):
            return types
    return {}


def _split_number(header: Header, cells: list[object], narrowest: int) -> str | None:
    """An unquoted `1,150` makes a row one cell too wide, though the cell that it pushes out may be empty."""
    for heading, after in pairwise(header.headings):
        text = f"{cells[heading.index]},{cells[after.index]}"
        suspect = len(cells) > narrowest or not after.columns
        if suspect and any(column.numeric for column in heading.columns) and THOUSANDS.fullmatch(text):
            return text
    return None
