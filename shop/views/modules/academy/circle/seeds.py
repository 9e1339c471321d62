"""The seed finder."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.offers import MOST_REROLLS, circle_of
from economy.modules.academy.circle.seeds import find_seeds
from economy.modules.academy.circle.why import obstacles_to
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import usual_snapshot
from shop.views.base import Context, Request, draft_view
from shop.views.modules.academy.circle.forms import items_field, place_fields
from shop.views.modules.academy.circle.lab import lab_page
from shop.views.modules.academy.wares import with_struck_prices
from shop.views.questions import WholeField


@draft_view
def seeds_page(request: Request, draft: Draft) -> HttpResponse:
    fields = {
        "items": items_field(draft),
        **place_fields(draft),
        "reroll": WholeField(0, MOST_REROLLS, label=_("Rerolls so far"), initial=0),
        "start": WholeField(0, LARGEST_SEED, label=_("From seed"), initial=0),
    }
    return lab_page(request, draft, "odds_seeds", fields, partial(_seeds, usual_snapshot(draft)))


def _seeds(
    usual: Snapshot,
    snapshot: Snapshot,
    items: list[Item] | None,
    floor: int,
    biome: Biome,
    arcane: bool,
    reroll: int,
    start: int,
) -> Context:
    if not items:
        return {"needs_item": True}
    absent = [(item, why) for item in items for why in obstacles_to(snapshot, item, floor, biome, arcane)]
    if absent:
        return {"absent": absent}
    circle = circle_of(snapshot)
    search = find_seeds(circle, circle.pool(floor, biome.id, arcane), items, reroll=reroll, start=start)
    return {
        "found": [(seed, with_struck_prices(usual, offers, floor)) for seed, offers in search.found],
        "last_seed": search.searched[-1],
        "next_start": search.searched.stop if search.searched.stop <= LARGEST_SEED else None,
    }
