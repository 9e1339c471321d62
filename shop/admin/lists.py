"""A table's list in the admin: its columns, filters, search and order, all from the table's declaration."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from django.contrib import admin
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Collate, Lower
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from economy.checks.validation import Findings
from economy.modules.team.derived import accepted_sentences
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.text.messages import excerpt
from shop.models import StoredRow
from shop.views.picker import LONGEST_DROP_DOWN


def list_columns(snapshot: Snapshot, table: Table[Row], findings: Findings) -> list[Callable[[StoredRow], object]]:
    if table.name == ACCEPTED_WARNINGS.name:
        return [_warning_cell(snapshot), _cell(table.column_by_name["reason"])]
    shown = [column for column in table.columns if not column.prose and column.name != "unconfirmed"]
    return [*map(_cell, shown), _findings_cell(findings)]


def list_filters(table: Table[Row], rows: list[Row]) -> list[type[admin.SimpleListFilter]]:
    def groups_rows(column: Column) -> bool:
        if column.key:
            return len(table.key_columns) > 1
        return bool(column.type.options) or column.name == "tier"

    return [_filter(column, rows) for column in table.columns if groups_rows(column) and not column.custom]


def searched_fields(table: Table[Row]) -> list[str]:
    return ["match_key", *(column.name for column in table.columns if not column.type.is_tick)]


def key_order(table: Table[Row]) -> list[Any]:
    """By code point as everywhere else, whatever the database's own collation."""
    collation = "C" if connection.vendor == "postgresql" else "BINARY"
    if not any(column.numeric for column in table.key_columns):
        return [Collate("match_key", collation).asc()]
    # In match_key a number is text, which would put step 10 before step 2.
    return [each.name if each.numeric else Collate(Lower(each.name), collation).asc() for each in table.key_columns]


def _cell(column: Column) -> Callable[[StoredRow], object]:
    def cell(stored: StoredRow) -> object:
        value = column.of(stored.as_row())
        if isinstance(value, bool) or value is None:
            return value
        if column.numeric:
            return format_html('<span class="number">{}</span>', f"{value:,}")
        return excerpt(column.type.worded(value))

    cell.__name__ = column.name
    ordering = None if column.custom or column.type.is_list else column.name
    return admin.display(description=str(column.label), ordering=ordering, boolean=column.type.is_tick)(cell)


def _warning_cell(snapshot: Snapshot) -> Callable[[StoredRow], object]:
    @admin.display(description=str(accepted_sentences.label))
    def warning(stored: StoredRow) -> object:
        return str(accepted_sentences.figures(snapshot).get(stored.uid, stored))

    return warning


def _findings_cell(findings: Findings) -> Callable[[StoredRow], object]:
    @admin.display(description=gettext("Findings"))
    def row_findings(stored: StoredRow) -> object:
        own = [finding for finding in findings if finding.uid == stored.uid and not finding.accepted]
        marks = [(finding.severity.value, f"{finding.message} ({finding.code})", finding.problem) for finding in own]
        return format_html_join(" ", '<span class="mark-{}" title="{}">{}</span>', marks)

    return row_findings


def _filter(column: Column, rows: list[Row]) -> type[admin.SimpleListFilter]:
    present = {show_value(value): value for value in sorted({column.of(row) for row in rows} - {None})}  # type: ignore[type-var]

    class ColumnFilter(admin.SimpleListFilter):
        title = str(column.label)
        parameter_name = column.name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            options = [(each.value, str(each.label)) for each in column.type.options]
            shown = {*islice(present, LONGEST_DROP_DOWN), request.GET.get(column.name)}  # The search finds the rest.
            return options or [(text, text) for text in present if text in shown]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if (asked := self.value()) is None:
                return queryset
            return queryset.filter(**{column.name: present[asked]}) if asked in present else queryset.none()

    return ColumnFilter
