"""One item: everywhere it is used, bought, sold and offered."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext

from economy.changes import Delete, Edit, Refused, Update
from economy.changes.references import users_of
from economy.modules.academy.catalog import GEAR, catalog_of, is_material
from economy.modules.academy.derived import item_circle_prices
from economy.modules.academy.tables import BIOME_WEIGHTS, GEAR_PRICES, GOLD_PRICES, MATERIAL_PRICES
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.tables.wording import worded
from shop import history
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_in
from shop.views.base import Request, draft_view, render_page
from shop.views.dependents import dependents_context, row_gone

_RECENT_CHANGES = 5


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
    context = _trade(snapshot, item) | {
        "item": item,
        "problems": problems,
        "cells": [(column, worded(column.of(item), column, table)) for column in table.columns],
        "modules": snapshot.modules,
        **dependents_context(snapshot, table, item),
        "item_findings": [finding for finding in findings_in(draft.game, snapshot) if finding.uid in related],
        "entries": history.entries(snapshot, scope.change_sets(draft)[:_RECENT_CHANGES], scope, 1),
    }
    return render_page(request, draft, "shop/item.html", context, partial="item", status=422 if problems else 200)


def _trade(snapshot: Snapshot, item: Item) -> dict[str, object]:
    catalog = catalog_of(snapshot)
    sell_table = MATERIAL_PRICES if is_material(item) else GEAR_PRICES
    sold = not catalog.is_wallet(item) and (sell_table is MATERIAL_PRICES or catalog.category(item) in GEAR)
    return {
        "gold_price": snapshot[GOLD_PRICES].find(item.id),
        "sell_table": sell_table if sold else None,
        "sell_row": snapshot.rows(sell_table.name).find(item.tier),
        "forbidden": catalog.why_forbidden(item),
        "circle_prices": item_circle_prices.figures(snapshot).get(item.uid),
        "biome_table": BIOME_WEIGHTS,
        "biome_weights": [row for row in snapshot[BIOME_WEIGHTS] if row.tag.lower() in catalog.biome_tags(item)],
    }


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


urlpatterns = [path("tables/items/item/<str:uid>/", item_page, name="item")]
