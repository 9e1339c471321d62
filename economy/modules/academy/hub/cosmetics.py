"""The cosmetics panel: the merchant's offers that give a cosmetic, paid from the hub's purses and warehouse.

The game buys them with the merchant's functions, so the hub's runtime has no twin of this.
"""

from dataclasses import replace

from economy.flows import Flow, Good, Role
from economy.flows.flow import RESET_DAYS
from economy.flows.goods import ITEM
from economy.flows.network import sources_of
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.flows import gold_in, ochl_in
from economy.modules.academy.hub.ochl import HOUR, paid_for_service
from economy.modules.academy.hub.state import Hub, Refusal, after_paying, require_home
from economy.modules.academy.hub.warehouse import stored_whole, without
from economy.modules.items.tables import ITEMS, Item
from economy.tables.caching import cached
from economy.tables.row_caching import per_row
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# By name only: the shop does without that module.
OFFERS_TABLE = "merchant_offers"


@per_row(ITEMS)
def _cosmetic(snapshot: Snapshot, item: Item) -> Good | None:
    return Good(ITEM, item.id) if catalog_of(snapshot).category(item) == "cosmetic" else None


@cached
def cosmetic_offers(snapshot: Snapshot) -> dict[str, tuple[Good, Flow]]:
    """By the offer's id, in the order of the shelf, each with the first cosmetic that it is sure to give."""
    found: dict[str, tuple[Good, Flow]] = {}
    for good in _cosmetic.in_order(snapshot):
        for flow in sources_of(snapshot, good):
            if flow.cell.table == OFFERS_TABLE and good in flow.get:
                found.setdefault(flow.key, (good, flow))

    def place(key: str) -> tuple[object, str]:
        return snapshot.rows(OFFERS_TABLE).by_uid[found[key][1].cell.uid].cells()["position"], key.lower()

    return {key: found[key] for key in sorted(found, key=place)}


def period_of(offer: Flow, now: int) -> int:
    """In which purchases count towards the limit. The game resets limits by its own calendar."""
    return now // (RESET_DAYS[offer.reset] * 24 * HOUR) if offer.reset in RESET_DAYS else 0


def buy_cosmetic(snapshot: Snapshot, hub: Hub, offer: Flow, bought: int = 0) -> Hub:
    """All or nothing. `bought` is the purchases of this period. A store's payment is taken as made."""
    require_home(hub)
    if offer.limit is not None and bought >= offer.limit:
        raise Refusal("sold-out", Message("The player has reached this offer’s purchase limit."))
    for good, amount in offer.pay.items():
        hub = _paid(snapshot, hub, good, int(amount))
    for good, amount in offer.get.items():
        hub = _given(snapshot, hub, good, int(amount))
    return hub


def is_for_money(offer: Flow) -> bool:
    return offer.kind.role is Role.MONEY


def _paid(snapshot: Snapshot, hub: Hub, good: Good, price: int) -> Hub:
    if good == gold_in(snapshot):
        return replace(hub, gold=after_paying("gold", hub.gold, price))
    if good == ochl_in(snapshot):
        return paid_for_service(snapshot, hub, price)
    _require_item(snapshot, good)
    warehouse, left = hub.warehouse, price
    for row, stack in reversed(list(enumerate(hub.warehouse))):
        if left and stack.id.lower() == good.id.lower() and stack.hatch_ready_at is None:
            warehouse, left = without(warehouse, row, min(left, stack.qty)), max(left - stack.qty, 0)
    if left:
        message = Message(
            "That takes {item} × {price:,}, and the warehouse holds {held:,}.",
            item=good.name(snapshot),
            price=price,
            held=price - left,
        )
        raise Refusal("stack-short", message)
    return replace(hub, warehouse=warehouse)


def _given(snapshot: Snapshot, hub: Hub, good: Good, amount: int) -> Hub:
    if good == gold_in(snapshot):
        return replace(hub, gold=hub.gold + amount)
    if good == ochl_in(snapshot):
        return replace(hub, vault=hub.vault + amount)
    _require_item(snapshot, good)
    return replace(hub, warehouse=stored_whole(snapshot, hub.warehouse, good.id, amount))


def _require_item(snapshot: Snapshot, good: Good) -> None:
    if good.is_currency:
        message = Message("The hub holds only gold and Ochl, and no {currency}.", currency=good.name(snapshot))
        raise Refusal("not-on-sale", message)
