"""How a sheet lies over an own table that exists: where its header is, and which column each header stands for."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from economy.tables.columns import Column
from economy.tables.own_tables import OwnColumn
from economy.tables.table import PROVENANCE, Row, Table
from shop.sheets.cells import TOP_LINES, Sheet, text_of
from shop.sheets.options import Corrections
from shop.sheets.outline import NO_HEADER, Outline
from shop.sheets.outlining import outline_of
from shop.sheets.vocabulary import word_of


def own_outline(table: Table[Row], sheet: Sheet, corrections: Corrections) -> Outline:
    """Raises WrongOption for a header row that is empty."""
    number = _header_row(table, sheet) if corrections.header_row is None else corrections.header_row
    return outline_of(sheet, number, corrections.skip_rows, all_data=corrections.all_data)


def own_columns(table: Table[Row], outline: Outline) -> dict[int, Column]:
    """By index. The team's file has the headers as they came in, and a download has the columns' names."""
    if not outline.header:
        return dict(zip(range(len(outline.columns)), table.data_columns, strict=False))
    headers = [outline.header_text(index) for index in range(len(outline.columns))]
    as_labels = _matched(headers, table.data_columns, _label)
    as_names = _matched(headers, table.columns, lambda column: column.name)
    # A new header `note` in the team's own file is a new column. A download has `source` beside it.
    if not {column.name for column in as_names.values()} >= {*PROVENANCE}:
        as_names = {index: column for index, column in as_names.items() if column.custom}
    return max(as_labels, as_names, key=len)


def _header_row(table: Table[Row], sheet: Sheet) -> int | None:
    assert table.definition
    has_header = table.definition.has_header
    labels = [word_of(_label(column)) for column in table.data_columns if has_header]
    known = {*labels, *(word_of(column.name) for column in table.data_columns)} - {""}
    found = [
        (len(known & {word_of(text_of(cell)) for cell in cells}), -number) for number, cells in sheet.lines[:TOP_LINES]
    ]
    count, number = max(found)
    return -number if count else None if has_header else NO_HEADER


def _label(column: Column) -> str:
    assert isinstance(column.definition, OwnColumn)
    return column.definition.header


def _matched(headers: Sequence[str], columns: Sequence[Column], word: Callable[[Column], str]) -> dict[int, Column]:
    """Headers that are empty or stand twice go to their columns in order."""
    waiting = defaultdict(list)
    for column in reversed(columns):
        waiting[word(column).strip()].append(column)
    return {index: found.pop() for index, header in enumerate(headers) if (found := waiting.get(header.strip()))}
