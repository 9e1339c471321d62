"""What the players' client does not get, and beside each column the functions that would go with it."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Refused
from economy.export.exported_part import exported_tables
from economy.export.left_out import can_be_server_only, can_go_whole, functions_reading, going_with, left_out
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording
from shop.actions.server_only import mark_server_only
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.paging import page_of

_TABLES_PER_PAGE = 60


@dataclass(frozen=True)
class Tick:
    # Empty for the whole table.
    name: str
    label: Wording
    on: bool
    functions: list[str]


@draft_view
def server_only_page(request: Request, draft: Draft) -> HttpResponse:
    context: Context = {}
    if request.method == "POST":
        # Only what was toggled, so that a colleague's marks of the meantime stay.
        ticked, seen = (set(request.POST.getlist(name)) for name in ("tick", "seen"))
        name = request.POST.get("table", "")
        try:
            mark_server_only(draft, name, {each: each in ticked for each in sorted(ticked ^ seen)}, author=request.user)
        except Refused as refused:
            context["problems"] = refused.problems
        else:
            messages.success(request, gettext("Saved. A release that is made from now on has these marks."))
            return redirect(draft.url("server_only", table=name))
    status, snapshot = 422 if context else 200, snapshot_of(draft)
    gone = left_out(snapshot)
    marked = {table.name for table in (*gone.tables, *(table for table, _ in gone.columns))}
    tables = [table for table in exported_tables(snapshot) if _can_be_marked(snapshot, table)]
    asked = request.GET.get("table") or next((table.name for table in tables if table.name in marked), "")
    at = next((at for at, table in enumerate(tables) if table.name == asked), 0)
    context |= {"page": page_of(request, tables, _TABLES_PER_PAGE, holding=at), "left_out": gone, "marked": marked}
    if tables:
        table = tables[at]
        goes_along = table.name in {each.name for each in gone.tables} and not table.server_only
        context |= {"table": table, "ticks": _ticks(snapshot, table), "goes_along": goes_along}
    return render_page(request, draft, "shop/modules/team/server_only.html", context, status=status)


def _can_be_marked(snapshot: Snapshot, table: Table[Row]) -> bool:
    is_teams = table.own or any(column.custom for column in table.shipped_columns)
    return is_teams or can_be_server_only(snapshot.declared, table)


def _ticks(snapshot: Snapshot, table: Table[Row]) -> list[Tick]:
    has_rows = can_be_server_only(snapshot.declared, table)
    columns = [column for column in table.shipped_columns if column.custom or (has_rows and not column.key)]
    ticks = [
        Tick(each.name, each.label, each.server_only, functions_reading(snapshot, [(table.name, each.name)]))
        for each in columns
    ]
    if table.own or can_go_whole(snapshot.declared, table):
        going = [] if table.own else going_with(snapshot.declared, table)
        cells = [(each.name, column.name) for each in going for column in each.data_columns]
        ticks.insert(0, Tick("", gettext("The whole table"), table.server_only, functions_reading(snapshot, cells)))
    return ticks
