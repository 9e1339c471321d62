"""Switching a draft's modules on and off."""

from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from economy.messages import Message
from economy.modules import MODULES, Module, with_needed
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from shop.actions.modules import switch_module
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_page


@dataclass(frozen=True)
class Card:
    module: Module
    on: bool
    needed_by: list[Message]
    tables: list[tuple[Table[Row], int]]


@draft_view
def modules_page(request: Request, draft: Draft) -> HttpResponse:
    if request.method == "POST":
        if (name := request.POST.get("module", "")) not in MODULES:
            raise Http404
        switch_module(draft, name, "on" in request.POST, author=request.user)
        return redirect(draft.url("modules"))
    snapshot = snapshot_of(draft)
    cards = [_card(snapshot, module) for module in MODULES.values()]
    context = {"cards": cards, "wanted": MODULES.get(request.GET.get("off", ""))}
    return render_page(request, draft, "shop/modules.html", context)


def _card(snapshot: Snapshot, module: Module) -> Card:
    others = [other for other in MODULES.values() if other.name in snapshot.modules]
    return Card(
        module,
        module.name in snapshot.modules,
        [other.title for other in others if module.name in with_needed(other.needs)],
        [(table, len(snapshot[table])) for table in snapshot.tables.values() if table.module == module.name],
    )


urlpatterns = [path("modules/", modules_page, name="modules")]
