"""Beside the grid of entries: the odds within the selected entry's table."""

from django.http import HttpResponse

from economy.modules.loot.tables import LOOT_ENTRIES
from economy.modules.loot.wheels import wheels_by_id
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_fragment
from shop.views.modules.loot.page import entry_line

_AROUND = 10


@draft_view
def loot_panel(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    entries, wheels = snapshot[LOOT_ENTRIES], wheels_by_id(snapshot)
    context: dict[str, object] = {}
    if selected := entries.by_uid.get(request.GET.get("row", "")) or next(iter(entries), None):
        wheel = wheels[selected.loot_table]
        start = max(wheel.entries.index(selected) - _AROUND, 0)
        lines = [entry_line(snapshot, wheel, entry) for entry in wheel.entries[start : start + 2 * _AROUND]]
        context = {"wheel": wheel, "selected": selected, "lines": lines}
    return render_fragment(request, draft, "shop/modules/loot/panel.html", context)
