"""One floor and biome: every item's odds, and why one of them is what it is."""

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from economy.modules.academy.circle.cell import CellOdds, chance_within, ochl_to_find
from economy.modules.academy.circle.subjects import Subject, category_subjects, tier_subjects
from economy.modules.academy.circle.why import factors_of, obstacles_to, running_weights
from economy.modules.academy.tables import Biome
from economy.modules.items.tables import Item
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.views.base import Context, Request, draft_view
from shop.views.modules.academy.circle.forms import item_field, place_fields, rerolls_field, search_field
from shop.views.modules.academy.circle.lab import lab_page, page_of_items


def _finding(cell: CellOdds, chance: float, rerolls: int) -> Context:
    return {"chance": chance, "within": chance_within(chance, rerolls), "to_find": ochl_to_find(cell.circle, chance)}


def _group_rows(cell: CellOdds, groups: list[Subject], rerolls: int) -> list[Context]:
    rows = []
    for group in groups:
        offers, price = cell.offers_of(group), cell.expected_price(group)
        mean_price = price / offers if offers and price is not None else None
        rows.append({"group": group, "price": mean_price} | _finding(cell, cell.chance_of_any(group), rerolls))
    return rows


@draft_view
def odds_page(request: Request, draft: Draft) -> HttpResponse:
    def answer(snapshot: Snapshot, floor: int, biome: Biome, arcane: bool, rerolls: int, q: str) -> Context:
        cell = CellOdds(snapshot, floor, biome, arcane)
        ranked = {odds.item.uid: odds for odds in cell.likeliest(cell.size)}
        found = page_of_items(request, snapshot, [odds.item for odds in ranked.values()], q)
        return found | {
            "cell": cell,
            "highest": cell.chances.max(initial=0),
            "rows": [
                {"odds": ranked[item.uid]} | _finding(cell, ranked[item.uid].probability, rerolls)
                for item in found["page"]
            ],
            "rerolls_cost": cell.circle.rerolls_cost(rerolls),
            "group_tables": [
                (_("Tier"), _group_rows(cell, tier_subjects(snapshot), rerolls)),
                (_("Category"), _group_rows(cell, category_subjects(snapshot), rerolls)),
            ],
        }

    fields = place_fields(draft) | {"rerolls": rerolls_field(), "q": search_field()}
    return lab_page(request, draft, "odds", fields, answer)


@draft_view
def why_page(request: Request, draft: Draft) -> HttpResponse:
    fields = {"item": item_field(draft)} | place_fields(draft) | {"rerolls": rerolls_field()}
    return lab_page(request, draft, "odds_why", fields, _why)


def _why(snapshot: Snapshot, item: Item | None, floor: int, biome: Biome, arcane: bool, rerolls: int) -> Context:
    if item is None:
        return {"needs_item": True}
    cell = CellOdds(snapshot, floor, biome, arcane)
    factors = list(factors_of(snapshot, item, floor, biome, arcane))
    weights, total = running_weights(factors), float(cell.weights.sum())
    return _finding(cell, cell.chance_of_item(item), rerolls) | {
        "cell": cell,
        "factors": list(zip(factors, weights, strict=True)),
        "obstacles": list(obstacles_to(snapshot, item, floor, biome, arcane)),
        "total": total,
        "share": weights[-1] / total if total else 0,
        "price": cell.circle.price(item, floor),
    }
