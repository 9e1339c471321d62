"""A snapshot's tables as files that come back in unchanged."""

from collections.abc import Iterable

from economy.export import zipped
from economy.maths.amounts import is_beyond_doubles
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from shop.sheets.cells import Origin
from shop.sheets.resources import CsvFormat, TableResource, TsvFormat, XlsxFormat, workbook

TABLE_FORMATS: dict[str, type[CsvFormat | XlsxFormat]] = {"csv": CsvFormat, "xlsx": XlsxFormat, "tsv": TsvFormat}
GAME_FORMATS = ("xlsx", "zip")
CONTENT_TYPES = {name: each.content_type for name, each in TABLE_FORMATS.items()} | {"zip": "application/zip"}


def table_file(resource: TableResource, file_format: str, *, blank: bool = False) -> bytes:
    return TABLE_FORMATS[file_format]().export_data(resource.export(() if blank else None))


def game_file(snapshot: Snapshot, file_format: str, origin: Origin) -> bytes:
    """A module that is off goes along if it still holds rows."""
    tables = snapshot.tables.values()
    kept = snapshot.modules | {table.module for table in tables if snapshot[table] and not table.permanent_rows}
    resources = {table.name: TableResource(snapshot, table.name) for table in tables if table.module in kept}
    if file_format == "zip":
        return zipped({f"{name}.csv": table_file(resource, "csv") for name, resource in resources.items()})
    return workbook({name: resource.export() for name, resource in resources.items()}, origin)


def table_records(table: Table[Row], rows: Iterable[Row]) -> list[dict[str, Value]]:
    """As in the export, a column with an amount that a JSON number would not keep is text."""
    records = [{column.name: column.of(row) for column in table.columns} for row in rows]
    for name in (column.name for column in table.columns if column.type.any_size):
        if any(is_beyond_doubles(record[name]) for record in records):
            for record in records:
                record[name] = show_value(record[name]) or None
    return records
