"""A table's list in the admin: its columns, filters, search and order, all from the table's declaration."""

import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any

from django.contrib import admin
from django.db import connection
from django.db.models import FloatField, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast, Collate, Lower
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
from economy.text.short_numbers import is_large
from shop.models import StoredRow
from shop.views.picker import LONGEST_DROP_DOWN

_MOST_COLUMNS = 40
_MOST_FILTERS = 10


def list_columns(snapshot: Snapshot, table: Table[Row], findings: Findings) -> list[Callable[[StoredRow], object]]:
    if table.name == ACCEPTED_WARNINGS.name:
        return [_warning_cell(snapshot), _cell(table, table.column_by_name["reason"])]
    shown = [column for column in table.columns if not column.prose and column.name != "unconfirmed"]
    return [*(_cell(table, column) for column in shown[:_MOST_COLUMNS]), _findings_cell(findings)]


def list_filters(table: Table[Row], rows: list[Row]) -> list[type[admin.SimpleListFilter]]:
    def groups_rows(column: Column) -> bool:
        if column.key:
            return len(table.key_columns) > 1 and not column.type.is_list
        return bool(column.type.options) or (column.name == "tier" and not column.custom)

    return [_filter(column, rows) for column in [*filter(groups_rows, table.columns)][:_MOST_FILTERS]]


def searched_fields(table: Table[Row]) -> list[str]:
    return ["match_key", *(column.name for column in table.columns if not column.type.is_tick)]


def key_order(table: Table[Row]) -> list[Any]:
    """By code point as everywhere else, whatever the database's own collation."""
    collation = "C" if connection.vendor == "postgresql" else "BINARY"
    if not any(column.numeric for column in table.key_columns):
        return [Collate("match_key", collation).asc()]
    # In match_key a number is text, which would put step 10 before step 2.
    return [each.name if each.numeric else Collate(Lower(each.name), collation).asc() for each in table.key_columns]


def with_uids(queryset: QuerySet[Any], uids: Sequence[str]) -> QuerySet[Any]:
    """SQLite takes only so many variables, so there the uids are one."""
    if connection.vendor == "postgresql":
        return queryset.filter(uid__in=uids)
    return queryset.filter(uid__in=RawSQL("SELECT value FROM json_each(%s)", [json.dumps(uids)]))


def _cell(table: Table[Row], column: Column) -> Callable[[StoredRow], object]:
    def cell(stored: StoredRow) -> object:
        value = column.of(stored.as_row())
        if isinstance(value, bool) or value is None:
            return value
        if column.type.any_size and is_large(value):
            return format_html('<span class="number">{}</span>', column.type.worded(value))
        if column.numeric:
            return format_html('<span class="number">{}</span>', f"{value:,}" if _is_amount(column, value) else value)
        return excerpt(column.type.worded(value))

    cell.__name__ = column.name
    ordering: Any = None if not table.own and (column.custom or column.type.is_list) else column.name
    if column.type.stored_as is Decimal:
        ordering = Cast(column.name, FloatField())
    return admin.display(description=str(column.label), ordering=ordering, boolean=column.type.is_tick)(cell)


def _is_amount(column: Column, value: object) -> bool:
    """A team's numbered ids get no separators."""
    return isinstance(value, int | float) and not (column.custom and column.key)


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
    values = sorted({column.of(row) for row in rows} - {None}, key=column.type.sort_key)
    present = {show_value(value): value for value in values}

    class ColumnFilter(admin.SimpleListFilter):
        title = str(column.label)
        # A team's column may be called `q` or `draft`, which the list's address uses.
        parameter_name = f"_is_{column.name}" if column.custom else column.name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            options = [(each.value, str(each.label)) for each in column.type.options]
            shown = {*islice(present, LONGEST_DROP_DOWN), self.value()}  # The search finds the rest.
            return options or [(text, text) for text in present if text in shown]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if (asked := self.value()) is None:
                return queryset
            if asked not in present:
                return queryset.none()
            if column.custom:
                return with_uids(queryset, [row.uid for row in rows if column.of(row) == present[asked]])
            return queryset.filter(**{column.name: present[asked]})

    return ColumnFilter
