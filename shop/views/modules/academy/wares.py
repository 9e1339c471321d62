"""The cards of the circle and of the hub, each with the way to find its price."""

from collections.abc import Sequence

from economy.flows import Good
from economy.modules.academy.circle.offers import CirclePrices, Offer
from economy.modules.academy.flows import gold_in, ochl_in
from economy.modules.academy.tables import CARRIAGE_PASSES, GOLD_PRICES, WALLET_LADDER, CarriagePass
from economy.modules.items.tables import ITEMS, Item
from economy.tables.faces import Face
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.views.wares import Price, Ware, ware_of


def circle_ware(snapshot: Snapshot, item: Item, floor: int) -> Ware:
    def pricing(game: Snapshot) -> Price | None:
        same = game[ITEMS].find(item.id)
        price = CirclePrices(game).price(same, floor) if same else None
        return None if price is None else {ochl_in(game): price}

    return ware_of(snapshot, Good(ITEMS.name, item.id)).priced(snapshot, pricing)


def with_struck_prices(usual: Snapshot, offers: Sequence[Offer], floor: int) -> list[tuple[Offer, int | None]]:
    """Each with its usual price, where a sale has cut that."""
    prices, items = CirclePrices(usual), usual[ITEMS].by_uid

    def struck(offer: Offer) -> int | None:
        old = prices.price(item, floor) if (item := items.get(offer.item.uid)) else None
        return old if old is not None and offer.price is not None and offer.price < old else None

    return [(offer, struck(offer)) for offer in offers]


def basic_ware(snapshot: Snapshot, item: Item) -> Ware:
    def pricing(game: Snapshot) -> Price | None:
        return {gold_in(game): row.price} if (row := game[GOLD_PRICES].find(item.id)) else None

    return ware_of(snapshot, Good(ITEMS.name, item.id)).priced(snapshot, pricing)


def pass_ware(snapshot: Snapshot, offer: CarriagePass) -> Ware:
    def pricing(game: Snapshot) -> Price | None:
        return {ochl_in(game): row.price} if (row := game[CARRIAGE_PASSES].find(offer.hours)) else None

    return Ware(Message("{hours}-hour pass", hours=offer.hours), Face(sign="carriage")).priced(snapshot, pricing)


def step_ware(snapshot: Snapshot, step: int) -> Ware:
    def pricing(game: Snapshot) -> Price | None:
        return {ochl_in(game): row.cost} if (row := game[WALLET_LADDER].find(step)) else None

    return Ware(WALLET_LADDER.title, Face()).priced(snapshot, pricing)
