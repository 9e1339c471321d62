"""The admin of a team's own tables. They share one model, so the address says which is meant: `?_table=NAME`."""

from typing import Any

from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode

from economy.tables.own_tables import OWN_TABLES
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.table import Row, Table
from shop.admin.drafts import LIST_QUERY, asked_draft, draft_of, is_editable, row_asked_for, user_of
from shop.admin.lists import with_uids
from shop.admin.rows import RowAdmin
from shop.models import StoredOwnRow
from shop.snapshots import snapshot_of
from shop.views.base import Context

# No column's name can start with "_".
_TABLE = "_table"


class OwnRowList(ChangeList):
    """Cells and places are JSON, which the two databases order differently, so the snapshot orders the rows."""

    model_admin: "OwnRowAdmin"

    def get_filters_params(self, params: Any = None) -> Any:
        return {name: value for name, value in super().get_filters_params(params).items() if name != _TABLE}

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return ["pk"]

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        table = self.model_admin.table_of(request)
        rows = snapshot_of(draft_of(request))[table]
        listed = set(self.queryset.values_list("uid", flat=True))
        ordered = [row for row in rows if row.uid in listed]
        for place, way in reversed(self.get_ordering_field_columns().items()):
            cell = self.list_display[place] if 0 <= place < len(self.list_display) else None
            if column := table.column_by_name.get(getattr(cell, "admin_order_field", "")):
                filled = [row for row in ordered if column.of(row) is not None]
                filled.sort(key=lambda row: column.type.sort_key(column.of(row)), reverse=way == "desc")
                ordered = filled + [row for row in ordered if column.of(row) is None]
        if self.multi_page and not (self.show_all and self.can_show_all):
            ordered = ordered[(self.page_num - 1) * self.list_per_page :][: self.list_per_page]
        stored = {each.uid: each for each in with_uids(self.root_queryset, [row.uid for row in ordered])}
        self.result_list = [stored[row.uid].of_table(table) for row in ordered if row.uid in stored]


class OwnRowAdmin(RowAdmin):
    def table_of(self, request: HttpRequest) -> Table[Row]:
        if (table := _asked_table(request)) is None:
            raise Http404
        return table

    def table_query(self, request: HttpRequest) -> dict[str, str]:
        return {_TABLE: self.table_of(request).name}

    def has_module_permission(self, request: HttpRequest) -> bool:
        """The index lists each table in place of the model."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def get_changelist(self, request: HttpRequest, **_: Any) -> type[ChangeList]:
        return OwnRowList

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        # As after switching to a draft that lacks the table.
        return super().changelist_view(request, extra_context) if _asked_table(request) else redirect("admin:index")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Context | None = None) -> HttpResponse:
        return super().add_view(request, form_url, extra_context) if _asked_table(request) else redirect("admin:index")

    def get_preserved_filters(self, request: HttpRequest) -> str:
        """So that every way back leads to this table's list."""
        kept = QueryDict(QueryDict(super().get_preserved_filters(request)).get(LIST_QUERY), mutable=True)
        kept[_TABLE] = self.table_of(request).name
        return urlencode({LIST_QUERY: kept.urlencode()})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request)
        return rows.filter(table=self.table_of(request).name)

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        stored: Any = super().get_object(request, object_id, from_field)
        return stored and stored.of_table(self.table_of(request))

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        stored: Any = super().save_form(request, form, change)
        return stored.of_table(self.table_of(request))

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return []

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["extra"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        """In the cells as they are shown. In the stored JSON it would find the columns' names too."""
        if not (words := search_words(search_term)):
            return queryset, False
        table, found = self.table_of(request), []
        for row in snapshot_of(draft_of(request))[table]:
            text = folded("\n".join(column.type.show(column.of(row)) for column in table.data_columns) + row.note)
            if all(word in text for word in words):
                found.append(row.uid)
        return with_uids(queryset, found), False


def own_tables_section(request: HttpRequest) -> list[dict[str, Any]]:
    """For the admin's index and side bar, in the shape that Django gives an app. Empty without own tables."""
    draft = asked_draft(request) if user_of(request).is_authenticated else None
    tables = [table for table in snapshot_of(draft).tables.values() if table.own] if draft else []
    if not tables:
        return []
    may_add = is_editable(request, draft)
    list_url, add_url = (reverse(f"admin:shop_storedownrow_{page}") for page in ("changelist", "add"))
    entries = [
        {
            "name": table.title,
            "object_name": table.name,
            "admin_url": f"{list_url}?{urlencode({_TABLE: table.name})}",
            "add_url": f"{add_url}?{urlencode({_TABLE: table.name})}" if may_add else None,
            "view_only": not may_add,
        }
        for table in tables
    ]
    return [{"name": OWN_TABLES.title, "app_label": "own", "app_url": reverse("admin:index"), "models": entries}]


def _asked_table(request: HttpRequest) -> Table[Row] | None:
    stored = row_asked_for(request)
    named = request.GET.get(_TABLE) or QueryDict(request.GET.get(LIST_QUERY)).get(_TABLE)
    name = stored.table if isinstance(stored, StoredOwnRow) else named
    table = snapshot_of(draft_of(request)).tables.get(name or "")
    return table if table and table.own else None
