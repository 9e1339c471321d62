"""The gold tab: buying basics, and selling from the warehouse."""

from dataclasses import dataclass, replace

from economy.modules.academy.catalog import catalog_of, sell_gold
from economy.modules.academy.hub.state import Hub, Refusal, Stack, after_paying, require_amount, require_home
from economy.modules.academy.hub.warehouse import row_at, stored_whole, without
from economy.modules.academy.tables import GEAR_PRICES, GOLD_PRICES
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt

CONFIRMATIONS = 2


@dataclass(frozen=True)
class BulkSale:
    # Positions in the warehouse.
    rows: tuple[int, ...]
    qty: int
    gold: int


def shelf(snapshot: Snapshot) -> list[tuple[Item, int]]:
    """The basics and their prices, as the gold tab lists them."""
    rows = sorted(snapshot[GOLD_PRICES], key=lambda row: row.position)
    return [(item, row.price) for row in rows if (item := snapshot[ITEMS].find(row.item))]


def buy_basic(snapshot: Snapshot, hub: Hub, item_id: str, qty: int = 1) -> Hub:
    require_home(hub)
    require_amount(qty)
    if (offer := snapshot[GOLD_PRICES].find(item_id)) is None:
        raise Refusal("not-on-sale", Message("The gold tab does not sell “{item}”.", item=excerpt(item_id)))
    gold = after_paying("gold", hub.gold, offer.price * qty)
    return replace(hub, gold=gold, warehouse=stored_whole(snapshot, hub.warehouse, offer.item, qty))


def unit_gold(snapshot: Snapshot, stack: Stack) -> int | Refusal:
    """What the gold tab pays for one of the stack, or why it will not."""
    catalog, item = catalog_of(snapshot), snapshot[ITEMS].find(stack.id)
    if item is None:
        return Refusal("unregistered-item", Message("An item that is not registered never sells."))
    if catalog.is_wallet(item):
        return Refusal("wallet-item", Message("A wallet never sells."))
    if stack.hatch_ready_at is not None:
        return Refusal("unhatched-orb", Message("An orb that has not hatched never sells."))
    if (gold := sell_gold(snapshot, item)) is None:
        return Refusal(
            "not-bought", Message("The gold tab buys only materials, gear and scrap that have a sell price.")
        )
    return gold


def sell_stack(snapshot: Snapshot, hub: Hub, row: int, qty: int) -> Hub:
    require_home(hub)
    require_amount(qty)
    gold = unit_gold(snapshot, row_at(hub.warehouse, row))
    if isinstance(gold, Refusal):
        raise gold
    return replace(hub, warehouse=without(hub.warehouse, row, qty), gold=hub.gold + gold * qty)


def quote_bulk_sale(snapshot: Snapshot, hub: Hub, up_to: int, with_gear: bool) -> BulkSale:
    """Materials and scrap up to a star and, `with_gear`, gear up to that tier."""
    rows, qty, total = [], 0, 0
    for index, stack in enumerate(hub.warehouse):
        item, gold = snapshot[ITEMS].find(stack.id), unit_gold(snapshot, stack)
        if item is None or isinstance(gold, Refusal) or item.tier > up_to:
            continue
        if with_gear or catalog_of(snapshot).sell_table(item) is not GEAR_PRICES:
            rows.append(index)
            qty, total = qty + stack.qty, total + gold * stack.qty
    return BulkSale(tuple(rows), qty, total)


def bulk_sale(snapshot: Snapshot, hub: Hub, up_to: int, with_gear: bool, confirmations: int) -> Hub:
    require_home(hub)
    sale = quote_bulk_sale(snapshot, hub, up_to, with_gear)
    if not sale.rows:
        raise Refusal("nothing-to-sell", Message("Nothing in the warehouse falls under that bulk sale."))
    if confirmations < CONFIRMATIONS:
        raise Refusal("not-confirmed", Message("A bulk sale has to be confirmed twice."))
    sold = set(sale.rows)
    kept = tuple(stack for index, stack in enumerate(hub.warehouse) if index not in sold)
    return replace(hub, warehouse=kept, gold=hub.gold + sale.gold)
