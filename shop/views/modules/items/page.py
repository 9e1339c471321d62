"""One item, and everywhere it is used."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Delete, Edit, Refused, Update
from economy.changes.references import users_of
from economy.modules.items.tables import ITEMS
from economy.tables.wording import worded
from shop import history
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_in
from shop.views.base import Request, draft_view, render_page
from shop.views.dependents import dependents_context, row_gone

_RECENT_CHANGES = 5
_MOST_FINDINGS = 20


@draft_view
def item_page(request: Request, draft: Draft, uid: str) -> HttpResponse:
    if uid not in snapshot_of(draft)[ITEMS].by_uid:
        return row_gone(request, draft, ITEMS, uid)
    problems = []
    if request.method == "POST":
        try:
            return _rename_or_delete(request, draft, uid)
        except Refused as refusal:
            problems = [problem.message for problem in refusal.problems]
    snapshot = snapshot_of(draft)
    if (item := snapshot[ITEMS].by_uid.get(uid)) is None:
        return row_gone(request, draft, ITEMS, uid)
    table = snapshot.tables[ITEMS.name]
    scope = history.Scope(ITEMS.name, uid)
    users = users_of(snapshot, ITEMS.name).get(item.id.lower(), [])
    related = {uid, *(row.uid for _, _, row in users)}
    context = {
        "item": item,
        "problems": problems,
        "cells": [(column, worded(column.of(item), column, table)) for column in table.columns],
        **dependents_context(snapshot, table, item),
        "item_findings": [finding for finding in findings_in(draft.game, snapshot) if finding.uid in related][
            :_MOST_FINDINGS
        ],
        "entries": history.entries(snapshot, scope.change_sets(draft)[:_RECENT_CHANGES], scope, 1),
    }
    return render_page(
        request, draft, "shop/modules/items/item.html", context, partial="item", status=422 if problems else 200
    )


def _rename_or_delete(request: Request, draft: Draft, uid: str) -> HttpResponse:
    seen = {"id": request.POST.get("seen", "")}
    deleting = "delete" in request.POST
    edit: Edit = (
        Delete(ITEMS.name, uid, seen) if deleting else Update(ITEMS.name, uid, {"id": request.POST.get("id")}, seen)
    )
    changed = apply_edits(draft, [edit], author=request.user, door=Door.PAGE)
    if deleting:
        messages.success(request, gettext("Deleted %(item)s. Undo brings it back.") % {"item": seen["id"]})
        return redirect(draft.url("table", ITEMS.name))
    if changed:
        messages.success(request, gettext("Renamed, along with every reference."))
    return redirect(draft.url("item", uid))
