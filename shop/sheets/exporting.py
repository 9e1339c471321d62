"""A snapshot's tables as files that come back in unchanged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from economy.columns import Column, Kind, Value
from economy.export import zipped
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from shop.sheets.cells import ORIGIN_SHEET, Origin
from shop.sheets.writing import CSV_TYPE, XLSX_TYPE, Cells, Layout, csv_bytes, xlsx_bytes

CONTENT_TYPES = {"csv": CSV_TYPE, "xlsx": XLSX_TYPE, "zip": "application/zip"}
TABLE_FORMATS = ("csv", "xlsx")
GAME_FORMATS = ("xlsx", "zip")


def table_file(table: Table[Row], rows: Iterable[Row], file_format: str, origin: Origin | None = None) -> bytes:
    """With no rows, the table's blank template."""
    cells = _cells(table, rows)
    return csv_bytes(cells) if file_format == "csv" else workbook({table.name: (table.columns, cells)}, origin)


def game_file(snapshot: Snapshot, file_format: str, origin: Origin) -> bytes:
    sheets = {name: (table.columns, _cells(table, snapshot[table])) for name, table in snapshot.tables.items()}
    if file_format == "zip":
        return zipped({f"{name}.csv": csv_bytes(cells) for name, (_, cells) in sheets.items()})
    return workbook(sheets, origin)


def table_records(table: Table[Row], rows: Iterable[Row]) -> list[dict[str, Value]]:
    return [{column.name: column.of(row) for column in table.columns} for row in rows]


def workbook(sheets: Mapping[str, tuple[Sequence[Column], Cells]], origin: Origin | None) -> bytes:
    # A sheet is more likely than a document property to survive a trip through another spreadsheet program.
    hidden = origin and {ORIGIN_SHEET: [("draft", "revision", "stamp"), (origin.draft, origin.revision, origin.stamp)]}
    layouts = {name: _layout(columns) for name, (columns, _) in sheets.items()}
    return xlsx_bytes({name: cells for name, (_, cells) in sheets.items()}, layouts, hidden)


def _cells(table: Table[Row], rows: Iterable[Row]) -> Iterator[Sequence[object]]:
    yield [column.name for column in table.columns]
    for row in rows:
        yield [column.of(row) for column in table.columns]


def _layout(columns: Sequence[Column]) -> Layout:
    texts = {index for index, column in enumerate(columns) if not column.numeric and column.kind is not Kind.YES_NO}
    choices = {index: [each.value for each in column.choices] for index, column in enumerate(columns) if column.choices}
    return Layout(texts, choices)
