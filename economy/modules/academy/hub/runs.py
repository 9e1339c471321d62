"""A run: setting out, the summon circle, and coming home. The wallet stays in the hub throughout."""

from collections.abc import Iterable
from dataclasses import replace

from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.circle.offers import NoSuchShop, Offer, circle_of
from economy.modules.academy.hub.state import (
    Hub,
    Packed,
    Refusal,
    Run,
    Stack,
    Visit,
    after_paying,
    require_amount,
    require_home,
    require_run,
)
from economy.modules.academy.hub.warehouse import stored, without
from economy.modules.academy.tables import GEAR, GOLD_PRICES
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of


def set_out(snapshot: Snapshot, hub: Hub, ochl: int, ruins: bool = False) -> Hub:
    require_home(hub)
    require_amount(ochl, least=0)
    vault = after_paying("vault", hub.vault, ochl)
    copies = tuple(Packed(stack.id, stack.qty, True) for stack in hub.warehouse if _is_basic_gear(snapshot, stack.id))
    return replace(hub, vault=vault, run=Run(ochl, ruins, copies))


def _is_basic_gear(snapshot: Snapshot, item_id: str) -> bool:
    item = snapshot[ITEMS].find(item_id)
    return bool(item and snapshot[GOLD_PRICES].find(item_id) and catalog_of(snapshot).category(item) in GEAR)


def collect(hub: Hub, ochl: int, loot: Iterable[tuple[str, int]] = ()) -> Hub:
    """What the player wins on the way: Ochl into the reserve, and (id, qty) into the backpack."""
    run = require_run(hub)
    require_amount(ochl, least=0)
    found = [Packed(item_id, qty) for item_id, qty in loot]
    for each in found:
        require_amount(each.qty)
    return replace(hub, run=replace(run, reserve=run.reserve + ochl, backpack=(*run.backpack, *found)))


def use_up(hub: Hub, row: int, qty: int = 1) -> Hub:
    run = require_run(hub)
    require_amount(qty)
    return replace(hub, run=replace(run, backpack=without(run.backpack, row, qty)))


def enter_circle(snapshot: Snapshot, hub: Hub, floor: int, biome: str, seed: int, arcane: bool = False) -> Hub:
    run = require_run(hub)
    if run.ruins:
        raise Refusal("no-circle-in-ruins", Message("There is no summon circle in ruins."))
    visit = Visit(floor, biome, seed, arcane)
    circle_offers(snapshot, visit)
    return replace(hub, run=replace(run, circle=visit))


def circle_offers(snapshot: Snapshot, visit: Visit) -> list[Offer]:
    try:
        return circle_of(snapshot).offers(visit.floor, visit.biome, visit.seed, visit.reroll, visit.arcane)
    except NoSuchShop as wrong:
        raise Refusal("no-such-circle", wrong.message) from None


def buy_offer(snapshot: Snapshot, hub: Hub, slot: int) -> Hub:
    run, visit = _in_circle(hub)
    offers = circle_offers(snapshot, visit)
    if not 0 <= slot < len(offers):
        raise Refusal("no-such-row", Message("There is nothing in that slot."))
    if slot in visit.sold:
        raise Refusal("sold-out", Message("That offer is sold already."))
    offer = offers[slot]
    if offer.price is None:
        raise Refusal("not-on-sale", Message("{item} has no price in the circle.", item=name_of(offer.item)))
    reserve = after_paying("reserve", run.reserve, offer.price)
    backpack, visit = (*run.backpack, Packed(offer.item.id)), replace(visit, sold=(*visit.sold, slot))
    return replace(hub, run=replace(run, reserve=reserve, backpack=backpack, circle=visit))


def reroll(snapshot: Snapshot, hub: Hub, arcane: bool = False) -> Hub:
    run, visit = _in_circle(hub)
    rerolled = replace(visit, reroll=visit.reroll + 1, arcane=arcane, sold=())
    circle_offers(snapshot, rerolled)
    reserve = after_paying("reserve", run.reserve, circle_of(snapshot).reroll_cost(visit.reroll))
    return replace(hub, run=replace(run, reserve=reserve, circle=rerolled))


def _in_circle(hub: Hub) -> tuple[Run, Visit]:
    run = require_run(hub)
    if run.circle is None:
        raise Refusal("not-in-a-circle", Message("The player is not in a summon circle."))
    return run, run.circle


def settle_trial_ochl_to_vault(reserve: int, sealed: int = 0) -> int:
    return reserve + sealed


def return_home(snapshot: Snapshot, hub: Hub) -> Hub:
    run = require_run(hub)
    vault = hub.vault + settle_trial_ochl_to_vault(run.reserve)
    return replace(hub, run=None, vault=vault, warehouse=_unpacked(snapshot, hub)[0])


def lost_on_return(snapshot: Snapshot, hub: Hub) -> list[Stack]:
    """What the backpack holds that the warehouse has no room for."""
    return _unpacked(snapshot, hub)[1]


def _unpacked(snapshot: Snapshot, hub: Hub) -> tuple[tuple[Stack, ...], list[Stack]]:
    warehouse, lost = hub.warehouse, []
    for packed in hub.run.backpack if hub.run else ():
        if not packed.copied:
            warehouse, left_over = stored(snapshot, warehouse, packed.id, packed.qty)
            if left_over:
                lost.append(Stack(packed.id, left_over))
    return warehouse, lost
