"""What the hub page shows of a playthrough."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from economy.flows import Good
from economy.maths.rng import LARGEST_SEED
from economy.modules.academy import hub as transactions
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.hub import HOUR, Hub, Packed, Refusal, Run, Stack
from economy.modules.academy.hub.cosmetics import OFFERS_TABLE, cosmetic_offers
from economy.modules.academy.simulate.tables import PERSONAS
from economy.modules.academy.tables import (
    BIOMES,
    CARRIAGE_PASSES,
    GEAR_PRICES,
    MATERIAL_PRICES,
    SCRAP_PRICES,
    WALLET_MIGRATIONS,
    setting,
)
from economy.modules.academy.wallet import capacity_at, steps_on_sale
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE
from economy.text.messages import Message, Wording
from shop.models import Draft
from shop.views.modules.academy.players import terms
from shop.views.modules.academy.players.cosmetics import MOST_CARDS, cards, cosmetic_ware
from shop.views.modules.academy.players.moves import persona_of
from shop.views.modules.academy.players.playthrough import Playthrough
from shop.views.modules.academy.players.terms import Terms
from shop.views.modules.academy.players.turn import Turn
from shop.views.modules.academy.wares import basic_ware, circle_ware, pass_ware, step_ware
from shop.views.picker import one_of, one_row_of
from shop.views.wares import name_for_reader

_MOST_SHOWN = 240


@dataclass(frozen=True)
class Stock:
    """An item as a slot shows it. An unregistered one has only its id."""

    id: str
    name: Wording
    category: str
    item: Item | None


def stock(snapshot: Snapshot, item_id: str) -> Stock:
    if (item := snapshot[ITEMS].find(item_id)) is None:
        return Stock(item_id, item_id, "unknown", None)
    return Stock(
        item.id, name_for_reader(snapshot, Good(ITEMS.name, item.id)), catalog_of(snapshot).category(item), item
    )


def scene(draft: Draft, snapshot: Snapshot, playthrough: Playthrough, before: Hub) -> dict[str, Any]:
    hub = playthrough.hub
    old_wallets = [(row.legacy_tier, row.legacy_tier) for row in snapshot[WALLET_MIGRATIONS]]
    days, hour = divmod(playthrough.now // HOUR, 24)
    shown = {
        "playthrough": playthrough,
        "largest": LARGEST_WHOLE,
        "largest_seed": LARGEST_SEED,
        "hub": hub,
        "capacity": capacity_at(snapshot, hub.step),
        "changes": {
            name: f"{change:+,}"
            for name in ("gold", "vault", "wallet")
            if (change := getattr(hub, name) - getattr(before, name))
        },
        "day": days + 1,
        "hour": f"{hour:02}:00",
        "personas": snapshot[PERSONAS] and one_row_of(draft, snapshot[PERSONAS]),
        "persona": persona_of(snapshot, playthrough),
        "biomes": snapshot[BIOMES] and one_row_of(draft, snapshot[BIOMES]),
        "usual_biome": snapshot[BIOMES].find(playthrough.biome) or next(iter(snapshot[BIOMES]), None),
        "next_seed": (playthrough.seed + bool(playthrough.runs)) % (LARGEST_SEED + 1),
        "old_wallets": old_wallets and one_of(old_wallets, draft.url("row_suggestions", WALLET_MIGRATIONS.name)),
        **_warehouse(snapshot, playthrough),
    }
    if hub.run:
        return shown | _run(snapshot, hub, hub.run)
    shown |= {
        "cosmetics": [(cosmetic_ware(snapshot, card), card) for card in cards(snapshot, playthrough)],
        "more_cosmetics": max(len(cosmetic_offers(snapshot)) - MOST_CARDS, 0),
        "has_merchant": OFFERS_TABLE in snapshot.active_tables,
    }
    return shown | (_ochl_tab(snapshot, playthrough) if playthrough.tab == "ochl" else _gold_tab(snapshot, hub))


def _held(snapshot: Snapshot, rows: Sequence[Stack | Packed]) -> list[tuple[Stock, Stack | Packed, Terms]]:
    return [(stock(snapshot, row.id), row, terms.of_slot(snapshot, row)) for row in rows[:_MOST_SHOWN]]


def _warehouse(snapshot: Snapshot, playthrough: Playthrough) -> dict[str, Any]:
    stacks, slots = playthrough.hub.warehouse, setting(snapshot, "warehouseSlots")
    shown: dict[str, Any] = {
        "slots": slots,
        "stacks": _held(snapshot, stacks),
        "stacks_not_shown": len(stacks[_MOST_SHOWN:]),
        "empty_slots": range(min(slots, _MOST_SHOWN) - len(stacks)),
        "sells_scrap": bool(snapshot[SCRAP_PRICES]),
        "stars": sorted(
            {
                *(row.star for row in snapshot[MATERIAL_PRICES]),
                *(row.tier for row in snapshot[GEAR_PRICES]),
                *(row.scrap_tier for row in snapshot[SCRAP_PRICES]),
            }
        ),
    }
    if playthrough.slot is not None and playthrough.slot < len(stacks):
        stack = stacks[playthrough.slot]
        gold = transactions.unit_gold(snapshot, stack)
        shown["chosen"] = {
            "ware": stock(snapshot, stack.id),
            "qty": stack.qty,
            "slot_terms": terms.of_slot(snapshot, stack),
            "sale_terms": terms.of_sale(snapshot, stack),
        } | ({"why_not": gold.message} if isinstance(gold, Refusal) else {"gold": gold, "total": gold * stack.qty})
    return shown


def _gold_tab(snapshot: Snapshot, hub: Hub) -> dict[str, Any]:
    shelf = transactions.shelf(snapshot)[:_MOST_SHOWN]
    return {
        "shelf": [
            (basic_ware(snapshot, item), max(price - hub.gold, 0), terms.of_basic(snapshot, item.id, price))
            for item, price in shelf
        ]
    }


def _ochl_tab(snapshot: Snapshot, playthrough: Playthrough) -> dict[str, Any]:
    hub = playthrough.hub
    purse = hub.wallet if hub.step else hub.vault
    active = transactions.active_carriages(hub, playthrough.now)
    shown: dict[str, Any] = {
        "ladder": steps_on_sale(snapshot)[:_MOST_SHOWN],
        "passes": [
            (row, pass_ware(snapshot, row), max(row.price - purse, 0), terms.of_pass(row))
            for row in islice(snapshot[CARRIAGE_PASSES], _MOST_SHOWN)
        ],
        "carriages": [(each.hours, (each.ends_at - playthrough.now) // HOUR) for each in active],
        "most_carriages": setting(snapshot, "maxCarriages"),
    }
    try:
        step = transactions.next_step(snapshot, hub.step)
    except Refusal as refusal:
        return shown | {"no_next_step": refusal.message}
    lacking, spill = max(step.cost - hub.vault - hub.wallet, 0), setting(snapshot, "firstChapterSpill")
    return shown | {
        "next_step": step,
        "step_ware": step_ware(snapshot, step.step),
        "step_terms": terms.of_step(step),
        "lacking": lacking,
        "clears_to_go": -(-lacking // spill) if spill else None,
    }


def _run(snapshot: Snapshot, hub: Hub, run: Run) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "backpack": _held(snapshot, run.backpack),
        "would_lose": sum(each.qty for each in transactions.lost_on_return(snapshot, hub)),
    }
    if visit := run.circle:
        # The draft may have lost this floor or biome since.
        shown["no_circle"] = Message("This circle is no longer in the game.")
        with suppress(Refusal):
            offers = transactions.circle_offers(snapshot, visit)
            shown |= {
                "no_circle": None,
                "biome": snapshot[BIOMES].find(visit.biome),
                "reroll_cost": circle_of(snapshot).reroll_cost(visit.reroll),
                "reroll_terms": terms.of_reroll(snapshot, visit),
                "offers": [
                    (
                        circle_ware(snapshot, offer.item, visit.floor),
                        offer.price,
                        max((offer.price or 0) - run.reserve, 0),
                        slot in visit.sold,
                        terms.of_offer(offer),
                    )
                    for slot, offer in enumerate(offers)
                ],
            }
    return shown


def pending_bulk_sale(turn: Turn, confirmed: int) -> dict[str, Any] | None:
    """The question that is open. A sale that is no longer the one confirmed is asked from the start."""
    snapshot, hub, up_to, gear = turn.snapshot, turn.hub, turn.number("up_to"), turn.flag("gear")
    sale, now = transactions.quote_bulk_sale(snapshot, hub, up_to, gear), terms.of_bulk_sale(snapshot, hub, up_to, gear)
    if not sale.rows:
        return None
    stacks = [hub.warehouse[row] for row in sale.rows[:_MOST_SHOWN]]
    return {
        "sale": sale,
        "up_to": up_to,
        "gear": gear,
        "confirmation": confirmed + 1 if turn.saw(now) else 1,
        "terms": now,
        "lines": [(stock(snapshot, stack.id), stack.qty) for stack in stacks],
    }
