"""All that depends on a row. Its own page shows only the nearest."""

from django.http import HttpResponse

from economy.changes.dependents import dependents
from economy.tables.row_titles import row_title
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_page
from shop.views.paging import page_of
from shop.views.rows.gone import row_gone

_A_PAGE = 100


@draft_view
def dependents_page(request: Request, draft: Draft, table: str, uid: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    if (row := snapshot[shown].by_uid.get(uid)) is None:
        return row_gone(request, draft, shown, uid)
    context = {"table": shown, "row": row, "key": row_title(snapshot, shown, row)}
    context["dependents"] = page_of(request, list(dependents(snapshot, shown, row)), _A_PAGE)
    return render_page(request, draft, "shop/rows/dependents.html", context, partial="dependents")
