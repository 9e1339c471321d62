"""Saving, opening and deleting a table's named views."""

import json
from urllib.parse import parse_qsl, urlencode

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from economy.changes import Refused
from economy.tables.table import Row, Table
from shop.actions.permissions import require_editor
from shop.actions.saved_views import delete_view, save_view
from shop.models import Draft, SavedView
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.grid.identity import identity_of, table_with

# The selected cell is no part of a view.
_LEFT_OUT = ("row", "column", "view")
_WIDEST_COLUMN = 5000
_MOST_COLUMNS = 300


@require_POST
@draft_view
def save(request: Request, draft: Draft, table: str) -> HttpResponse:
    require_editor(request.user, draft)
    shown = snapshot_of(draft).tables[table]
    query = urlencode([pair for pair in parse_qsl(request.POST.get("query", "")) if pair[0] not in _LEFT_OUT])
    layout = _read_layout(request.POST.get("layout", ""))
    try:
        view = save_view(
            draft.game, identity_of(shown), request.POST.get("name", ""), layout, query, author=request.user
        )
    except Refused as refusal:
        messages.error(request, str(refusal.problems[0].message))
        return redirect(f"{draft.url('table', table)}?{query}")
    messages.success(request, gettext("The view is saved for the whole team. Paste this page’s address to share it."))
    return redirect(_address(draft, shown, view))


@draft_view
def saved_view(request: Request, draft: Draft, number: int) -> HttpResponse:
    """This address outlives a change of the view, and the table's rename. A POST deletes the view."""
    view = get_object_or_404(draft.game.views, pk=number)
    table = table_with(snapshot_of(draft), view.table)
    if request.method == "POST":
        delete_view(draft.game, number, author=request.user)
        messages.success(request, gettext("The view “%(name)s” is deleted.") % {"name": view.name})
    elif table:
        return redirect(_address(draft, table, view))
    else:
        messages.warning(request, gettext("This draft does not have the table that the view shows."))
    return redirect(draft.url("table", table.name) if table else draft)


def _address(draft: Draft, table: Table[Row], view: SavedView) -> str:
    return "&".join(filter(None, (draft.url("table", table.name, view=view.pk), view.query)))


def _read_layout(text: str) -> dict[str, object]:
    """As `ViewLayout` in grid.d.ts."""

    def is_column(identity: object) -> bool:
        return isinstance(identity, str) and len(identity) <= 50 and identity.isprintable()

    try:
        layout = json.loads(text)
        widths = {name: min(max(int(width), 0), _WIDEST_COLUMN) for name, width in layout["widths"] if is_column(name)}
        frozen = None if layout["frozen"] is None else min(max(int(layout["frozen"]), 0), _MOST_COLUMNS)
        shown = [*dict.fromkeys(filter(is_column, layout["shown"]))]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise BadRequest from None
    return {"shown": shown[:_MOST_COLUMNS], "frozen": frozen, "widths": [*widths.items()][:_MOST_COLUMNS]}
