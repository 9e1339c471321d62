"""The CSV target: each own table as it came in, for the loader that the game has already."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from economy.export.target import Export, File
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.own_tables import DELIMITER_BY_NAME, LINE_END_BY_NAME, OwnColumn, OwnTable
from economy.tables.snapshot import Snapshot
from economy.text.file_names import file_stems
from economy.text.messages import Message

_MOST_REMEMBERED = 1000


def csv_files(snapshot: Snapshot) -> Iterator[File]:
    tables = [table for table in snapshot.tables.values() if table.own and table.ships]
    for table, stem in zip(tables, file_stems([str(table.title) for table in tables]), strict=True):
        about = Message("The table {table}, as it came in.", table=table.title)
        yield File(f"{stem}.csv", about, partial(_write, table_name=table.name))


def _write(export: Export, table_name: str) -> str:
    return _table_text(export.snapshot, table_name)


@cached
def _table_text(snapshot: Snapshot, table_name: str) -> str:
    table = snapshot.tables[table_name]
    assert table.definition
    form, columns, rows = table.definition, table.shipped_columns, list(snapshot.rows(table_name))
    cells = [
        [*_top_cells(form, column), *map(lru_cache(_MOST_REMEMBERED)(column.type.write), map(column.of, rows))]
        for column in columns
    ]
    cells += [[""] * len(cells[0])] * form.empty_columns if cells else []
    delimiter, line_end = DELIMITER_BY_NAME[form.delimiter], LINE_END_BY_NAME[form.line_end]
    quoted, between = _quoting(form, delimiter, cells), delimiter + " " * form.space_after
    records = [*zip(*(map(lru_cache(_MOST_REMEMBERED)(quoted), column) for column in cells), strict=True)]
    # A row of one empty cell would be an empty line.
    lines = [between.join(record) or '""' for record in records]
    for at, record in enumerate(records[: form.rows_above * form.short_titles]):
        last = max((index + 1 for index, column in enumerate(cells) if column[at]), default=0)
        lines[at] = between.join(record[:last])
    return "\ufeff" * form.bom + line_end.join(lines) + line_end * (form.last_line_end and bool(lines))


def _quoting(form: OwnTable, delimiter: str, cells: Sequence[Sequence[str]]) -> Callable[[str], str]:
    """A loader that splits at each delimiter would show the marks of a quoted cell to its players."""
    needed = rf"[{delimiter}\r\n]" + "|^ " * form.space_after
    if not form.plain_quotes:
        needed += '|"'
    elif any(re.search(needed, cell) for column in cells for cell in {*column}):
        needed += '|^"'
    needs_quotes = re.compile("" if form.quote_all else needed).search
    return lambda cell: '"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell


def _top_cells(form: OwnTable, column: Column) -> list[str]:
    """The header, and what stood above and under it."""
    definition = column.definition
    assert isinstance(definition, OwnColumn)
    header = [definition.header] if form.has_header else []
    return [
        *_cells(definition.above_header, form.rows_above),
        *header,
        *_cells(definition.below_header, form.rows_below),
    ]


def _cells(line: str, count: int) -> Sequence[str]:
    """A column that was added later has none, and gets empty ones."""
    cells = [cell for row in csv.reader(io.StringIO(line, newline="")) for cell in row]
    return (cells + [""] * count)[:count]
