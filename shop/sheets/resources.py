"""django-import-export's resources and formats, scoped to one draft."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import Any

from import_export.fields import Field
from import_export.formats.base_formats import Format
from import_export.resources import Resource
from tablib import Dataset

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import Value
from shop.sheets.cells import ORIGIN_SHEET, Origin
from shop.sheets.writing import CSV_TYPE, TSV_TYPE, XLSX_TYPE, Cells, Layout, csv_bytes, xlsx_bytes


class TableResource(Resource):  # type: ignore[misc]
    """One table of one snapshot, custom columns included. It has no model, so it can reach no other draft's rows.

    It only exports. The library's import writes row by row, even in a dry run, and would go round the write path.
    """

    def __init__(self, snapshot: Snapshot, table: str, origin: Origin | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.table, self.origin, self._rows = snapshot.tables[table], origin, snapshot.rows(table)
        self.fields = {column.name: Field(column_name=column.name, readonly=True) for column in self.table.columns}

    @classmethod
    def get_display_name(cls) -> str:
        return cls.__name__

    def get_queryset(self) -> Iterable[Row]:
        return self._rows

    def export_resource(self, instance: Row, *args: Any, **kwargs: Any) -> list[Value]:
        # The library's own works out the order of the fields again for every row.
        return [column.of(instance) for column in self.table.columns]

    def after_export(self, queryset: Iterable[Row], dataset: Dataset, **kwargs: Any) -> None:
        # A format is handed the dataset alone.
        dataset.resource = self


class SheetFormat(Format):  # type: ignore[misc]
    """The library's own formats let text become a formula, or else delete its `=`."""

    extension: str
    content_type: str

    def can_export(self) -> bool:
        return True

    def get_extension(self) -> str:
        return self.extension

    get_title = get_extension

    def get_content_type(self) -> str:
        return self.content_type


class CsvFormat(SheetFormat):
    extension, content_type, separator = "csv", CSV_TYPE, ","

    def export_data(self, dataset: Dataset, **kwargs: Any) -> bytes:
        return csv_bytes(_cells(dataset), self.separator)


class TsvFormat(CsvFormat):
    extension, content_type, separator = "tsv", TSV_TYPE, "\t"


class XlsxFormat(SheetFormat):
    extension, content_type = "xlsx", XLSX_TYPE

    def export_data(self, dataset: Dataset, **kwargs: Any) -> bytes:
        return workbook({dataset.resource.table.name: dataset}, dataset.resource.origin)


def workbook(datasets: Mapping[str, Dataset], origin: Origin | None) -> bytes:
    # A sheet is more likely than a document property to survive a trip through another spreadsheet program.
    hidden = {ORIGIN_SHEET: [("draft", "revision", "stamp", "download"), astuple(origin)]} if origin else None
    layouts = {name: _layout(dataset.resource.table.columns) for name, dataset in datasets.items()}
    return xlsx_bytes({name: _cells(dataset) for name, dataset in datasets.items()}, layouts, hidden)


def _cells(dataset: Dataset) -> Cells:
    yield dataset.headers
    yield from dataset


def _layout(columns: Sequence[Column]) -> Layout:
    texts = {index for index, column in enumerate(columns) if not column.numeric and not column.type.is_tick}
    choices = {index: [each.value for each in column.choices] for index, column in enumerate(columns) if column.choices}
    return Layout(texts, choices)
