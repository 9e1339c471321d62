"""What depends on a row."""

from itertools import islice

from django.http import Http404, HttpResponse
from django.urls import path

from economy.changes.dependents import dependents
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_fragment, render_page
from shop.views.paging import page_of

_A_PAGE = 100


def dependents_context(snapshot: Snapshot, table: Table[Row], row: Row) -> dict[str, object]:
    """The nearest, for shop/partials/dependents.html on a page that is about more than them."""
    found = list(islice(dependents(snapshot, table, row), _A_PAGE + 1))
    return {"dependents": found[:_A_PAGE], "more_dependents_of": (table.name, row.uid) if found[_A_PAGE:] else None}


def row_gone(request: Request, draft: Draft, table: Table[Row], uid: str) -> HttpResponse:
    """A page that is open on the row says so, and comes back if the deletion is undone."""
    if not request.htmx:
        raise Http404
    return render_fragment(request, draft, "shop/partials/row_gone.html", {"table": table, "uid": uid})


@draft_view
def dependents_page(request: Request, draft: Draft, table: str, uid: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    if (row := snapshot[shown].by_uid.get(uid)) is None:
        return row_gone(request, draft, shown, uid)
    context = {"table": shown, "row": row, "key": row_title(snapshot, shown, row)}
    context["dependents"] = page_of(request, list(dependents(snapshot, shown, row)), _A_PAGE)
    return render_page(request, draft, "shop/dependents.html", context, partial="dependents")


urlpatterns = [path("tables/<str:table>/dependents/<str:uid>/", dependents_page, name="dependents")]
