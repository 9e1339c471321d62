"""django-import-export's resources and formats, scoped to one draft."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import Any

from import_export.fields import Field
from import_export.formats.base_formats import Format
from import_export.resources import Resource
from tablib import Dataset

from economy.formulas.order import computed_columns
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import EXACT_DIGITS, Value, show_value
from economy.text.file_names import sheet_names
from economy.text.lists import join_entries
from economy.text.short_numbers import is_large
from shop.sheets.cells import ORIGIN_SHEET, Origin
from shop.sheets.vocabulary import known_as, overrides_header
from shop.sheets.workbook import NAMES_SHEET
from shop.sheets.writing import CSV_TYPE, TSV_TYPE, XLSX_TYPE, Cells, Layout, csv_bytes, xlsx_bytes


class TableResource(Resource):  # type: ignore[misc]
    """One table of one snapshot, custom columns included. It has no model, so it can reach no other draft's rows.

    It only exports. The library's import writes row by row, even in a dry run, and would go round the write path.
    """

    def __init__(self, snapshot: Snapshot, table: str, origin: Origin | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.table, self.origin, self._rows = snapshot.tables[table], origin, snapshot.rows(table)
        self.columns = _downloaded_columns(self.table, self._rows)
        self._headers = {each.name: known_as(self.table, each) for each in self.columns}
        self._has_formulas = table in computed_columns(snapshot)
        headers = [*self._headers.values(), *([overrides_header(self.table)] if self._has_formulas else ())]
        self.fields = {header: Field(column_name=header, readonly=True) for header in headers}

    @classmethod
    def get_display_name(cls) -> str:
        return cls.__name__

    def get_queryset(self) -> Iterable[Row]:
        return self._rows

    def export_resource(self, instance: Row, *args: Any, **kwargs: Any) -> list[Value]:
        # The library's own works out the order of the fields again for every row.
        cells = [_cell(column, column.of(instance)) for column in self.columns]
        if self._has_formulas:
            cells.append(join_entries([self._headers[name] for name in instance.overrides]))
        return cells

    def after_export(self, queryset: Iterable[Row], dataset: Dataset, **kwargs: Any) -> None:
        # A format is handed the dataset alone.
        dataset.resource = self


def _downloaded_columns(table: Table[Row], rows: Iterable[Row]) -> Sequence[Column]:
    """An own table stays as its team knows it, until a row has a source or a note.

    One column alone would not show the file's separator.
    """
    added = [column for column in table.columns if not column.custom]
    if (
        table.own
        and len(table.data_columns) > 1
        and all(each.of(row) == each.default for row in rows for each in added)
    ):
        return table.data_columns
    return table.columns


def _cell(column: Column, value: Value) -> Value:
    return column.type.show(value) if column.custom and isinstance(value, str | tuple) else value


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
    hidden: dict[str, Cells] = {}
    if origin:
        hidden[ORIGIN_SHEET] = [("draft", "revision", "stamp", "download"), astuple(origin)]
    tables = dict(zip(sheet_names([*datasets]), datasets, strict=True))
    if shortened := [(sheet, table) for sheet, table in tables.items() if sheet != table]:
        hidden[NAMES_SHEET] = shortened
    layouts = {sheet: _layout(datasets[table].resource.columns) for sheet, table in tables.items()}
    return xlsx_bytes({sheet: _workbook_cells(datasets[table]) for sheet, table in tables.items()}, layouts, hidden)


def _cells(dataset: Dataset) -> Cells:
    yield dataset.headers
    yield from dataset


def _workbook_cells(dataset: Dataset) -> Cells:
    if not any((column.custom and column.numeric) or column.type.any_size for column in dataset.resource.columns):
        return _cells(dataset)
    return ([show_value(cell) if _would_be_rounded(cell) else cell for cell in row] for row in _cells(dataset))


def _would_be_rounded(cell: object) -> bool:
    """Or be saved to a CSV as 1.23457E+20, as any number is that a spreadsheet cannot show whole."""
    if type(cell) is int:
        return is_large(cell)
    return isinstance(cell, float) and float(f"{cell:.{EXACT_DIGITS}g}") != cell


def _layout(columns: Sequence[Column]) -> Layout:
    texts = {index for index, column in enumerate(columns) if not column.numeric and not column.type.is_tick}
    choices = {index: [each.value for each in column.choices] for index, column in enumerate(columns) if column.choices}
    return Layout(texts, choices)
