"""The offers that a player would see."""

from functools import partial
from secrets import randbelow
from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.cell import CellOdds
from economy.modules.academy.circle.offers import MOST_REROLLS, circle_of
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import usual_snapshot
from shop.views.base import Context, Request, draft_view
from shop.views.long_addresses import short_query
from shop.views.modules.academy.circle.answer_page import answer_page
from shop.views.modules.academy.circle.forms import place_fields
from shop.views.modules.academy.circle.tried_values import answering_with, tried_notice, tried_values, with_query
from shop.views.modules.academy.wares import circle_ware, with_struck_prices
from shop.views.questions import WholeField

_MOST_SEEDS = 24


@draft_view
def preview_page(request: Request, draft: Draft) -> HttpResponse:
    fields = place_fields(draft) | {
        "seed": WholeField(0, LARGEST_SEED, label=_("Seed"), initial=1),
        "reroll": WholeField(0, MOST_REROLLS, label=_("Rerolls so far"), initial=0),
        "seeds": WholeField(1, _MOST_SEEDS, label=_("Seeds side by side"), initial=6),
    }
    answer, tried = partial(_shops, usual_snapshot(draft)), tried_values(request.GET)
    if not tried:
        return answer_page(request, draft, "circle", fields, answer)
    query = short_query(urlencode(tried))
    place = {key: request.GET.get(key) or None for key in ("floor", "biome", "arcane")}
    notice = tried_notice(request.GET, with_query(draft.url("odds_what_if", **place), query))
    shared = notice | {"tried": tried, "tried_query": f"&{query}"}
    return answer_page(request, draft, "circle", fields, answering_with(tried, answer), shared)


def _shops(
    usual: Snapshot, snapshot: Snapshot, floor: int, biome: Biome, arcane: bool, seed: int, reroll: int, seeds: int
) -> Context:
    circle, columns = circle_of(snapshot), snapshot.tables[ITEMS.name].column_by_name
    pool = circle.pool(floor, biome.id, arcane)
    cell = CellOdds(snapshot, floor, biome, arcane)
    neighbours = [(seed + step) % (LARGEST_SEED + 1) for step in range(seeds)]
    shops = [(each, circle.draw(pool, each, reroll)) for each in neighbours]
    offers = shops[0][1]
    return {
        "cards": [
            (
                circle_ware(snapshot, offer.item, floor),
                columns["category"].choice_label(offer.item.category),
                cell.chance_of_item(offer.item),
            )
            for offer in offers
        ],
        "empty_slots": range(circle.slots - len(offers)),
        "shops": [
            (each, with_struck_prices(usual, drawn, floor), sum(offer.price or 0 for offer in drawn))
            for each, drawn in shops
        ],
        "pool_size": len(pool.items),
        "reroll_cost": circle.reroll_cost(reroll),
        "next_reroll": reroll + 1 if reroll < MOST_REROLLS else None,
        "spent": circle.rerolls_cost(reroll),
        "random_seed": randbelow(LARGEST_SEED + 1),
    }
