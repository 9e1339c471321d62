"""What a page about a row says once the row is deleted, or at a time when it does not exist."""

from collections.abc import Mapping

from django.http import Http404, HttpResponse

from economy.tables.table import Row, Table
from shop import history
from shop.models import Draft
from shop.snapshots import usual_snapshot
from shop.views.base import Request, render_fragment, render_page


def row_gone(
    request: Request, draft: Draft, table: Table[Row], uid: str, typed: Mapping[str, str] | None = None
) -> HttpResponse:
    """An open page comes back if the deletion is undone. What was `typed` for the row is shown, to be copied."""
    context = {
        "table": table,
        "uid": uid,
        "is_absent": uid in usual_snapshot(draft).by_uid(table.name),
        "lost": [(table.label_of(name), text) for name, text in (typed or {}).items()],
    }
    if request.htmx:
        return render_fragment(request, draft, "shop/rows/gone.html#gone", context)
    if not history.Scope(table.name, uid).change_sets(draft).exists():
        raise Http404
    return render_page(request, draft, "shop/rows/gone.html", context, status=404)
