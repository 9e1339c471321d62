"""Switching a draft's modules on and off."""

from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from economy.tables.module import Module
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message
from shop.actions.modules import switch_module
from shop.models import Draft
from shop.pages import Pages, Section, pages_by_module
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
    snapshot = snapshot_of(draft)
    if request.method == "POST":
        if (name := request.POST.get("module", "")) not in snapshot.schema.switchable:
            raise Http404
        switch_module(draft, name, "on" in request.POST, author=request.user)
        opens = "on" in request.POST and name == request.GET.get("off")
        return redirect(_first_page(draft, snapshot.schema.switchable[name]) if opens else draft.url("modules"))
    cards = [_card(snapshot, module) for module in snapshot.schema.switchable.values()]
    wanted = next((card.module for card in cards if card.module.name == request.GET.get("off") and not card.on), None)
    context = {"cards": cards, "wanted": wanted}
    return render_page(request, draft, "shop/module_switches.html", context)


def _first_page(draft: Draft, module: Module) -> str:
    pages = pages_by_module().get(module.name) or Pages(module)
    section = pages.sections[0] if pages.sections else Section(module.title)
    if section.tools:
        return draft.url(section.tools[0].view)
    tables = section.tables or module.tables
    return draft.url("table", tables[0].name) if tables else draft.url("modules")


def _card(snapshot: Snapshot, module: Module) -> Card:
    others = [other for other in snapshot.schema.switchable.values() if other.name in snapshot.modules]
    return Card(
        module,
        module.name in snapshot.modules,
        [other.title for other in others if module.name in snapshot.schema.with_needed(other.needs)],
        [(table, len(snapshot[table])) for table in snapshot.tables.values() if table.module == module.name],
    )


urlpatterns = [path("modules/", modules_page, name="modules")]
