"""The page on which a team lets one of its own tables supply items."""

from itertools import islice

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Add, Delete, Edit, Refused, Update
from economy.modules.items.sources import ITEM_SOURCES, MAPPED, ItemSource
from economy.modules.items.tables import ITEMS
from economy.tables.columns import Column
from economy.tables.row_names import name_columns
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page

_FIELDS = (*MAPPED.values(), "other_category")
_MOST_PROBLEMS = 5
_EXAMPLES = 3


@draft_view
def sources_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    tables = [table for table in snapshot.tables.values() if table.own]
    table = next((each for each in tables if each.name == request.GET.get("table")), None)
    source = snapshot[ITEM_SOURCES].find(table.name) if table else None
    context: Context = {}
    if table and request.method == "POST":
        try:
            apply_edits(draft, _edits(request, table, source), author=request.user, door=Door.PAGE)
        except Refused as refused:
            context["problems"] = refused.problems[:_MOST_PROBLEMS]
            context["more_problems"] = len(refused.problems[_MOST_PROBLEMS:])
        else:
            messages.success(request, gettext("The item sources are saved."))
            return redirect(draft.url("table", ITEMS.name))
    status = 422 if context else 200
    if table:
        context["stands_under"] = draft.url("table", table.name)
        context["columns"] = _with_examples(snapshot, table)
        values = request.POST or ITEM_SOURCES.data_of(source or _proposed(table))
        context["fields"] = [(ITEM_SOURCES.column_by_name[name], values.get(name)) for name in _FIELDS]
    supplying = [(snapshot.tables[each.table], len(snapshot.rows(each.table))) for each in snapshot[ITEM_SOURCES]]
    context |= {"tables": tables, "table": table, "source": source, "supplying": supplying}
    return render_page(request, draft, "shop/modules/items/sources.html", context, status=status)


def _with_examples(snapshot: Snapshot, table: Table[Row]) -> list[tuple[Column, str]]:
    first = list(islice(snapshot[table], _EXAMPLES))
    shown = [(column, [column.type.show(column.of(row)) for row in first]) for column in table.data_columns]
    return [(column, " · ".join(filter(None, texts))) for column, texts in shown]


def _edits(request: Request, table: Table[Row], source: ItemSource | None) -> list[Edit]:
    if "stop" in request.POST:
        return [Delete(ITEM_SOURCES.name, source.uid)] if source else []
    values = {name: request.POST.get(name, "") for name in _FIELDS}
    return [
        Update(ITEM_SOURCES.name, source.uid, values)
        if source
        else Add(ITEM_SOURCES.name, {"table": table.name, **values})
    ]


def _proposed(table: Table[Row]) -> ItemSource:
    """The key, the name, and the columns that are named as the items' are."""
    by_name = {column.name.lower(): column.name for column in table.data_columns}
    if naming := name_columns(table).present:
        by_name["name"] = naming[0].name
    if len(table.key_columns) == 1:
        by_name["id"] = table.key_columns[0].name
    return ITEM_SOURCES.make_row(
        {"table": table.name} | {field: by_name.get(name, "") for name, field in MAPPED.items()}
    )
