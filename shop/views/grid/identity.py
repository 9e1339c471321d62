"""A table or column by what outlives its rename, for an open grid, a saved view and an older release."""

from django.http import HttpResponse, JsonResponse

from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view


def identity_of(subject: Table[Row] | Column) -> str:
    return subject.definition.uid if subject.definition else subject.name


def table_with(snapshot: Snapshot, identity: str) -> Table[Row] | None:
    return next((table for table in snapshot.tables.values() if identity_of(table) == identity), None)


@draft_view
def locate(request: Request, draft: Draft) -> HttpResponse:
    """The table's present address, or null if it has been deleted."""
    table = table_with(snapshot_of(draft), request.GET.get("table", ""))
    return JsonResponse({"url": table and draft.url("table", table.name)})
