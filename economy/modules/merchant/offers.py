"""The shelves, and one purchase. The exported runtime repeats both."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from economy.flows.flow import RESET_DAYS
from economy.maths.amounts import exceeds
from economy.modules.currencies.goods import Good
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantCategory, MerchantOffer
from economy.modules.merchant.terms import terms_of
from economy.tables.caching import cached
from economy.tables.row_caching import rows_by_value
from economy.tables.snapshot import Snapshot

USUAL_DAYS = 30


@dataclass(frozen=True)
class Purchase:
    # "limit" or "price"; nothing changes hands then.
    refusal: str | None
    paid: int
    received: int
    # In this period, this purchase included.
    bought: int


def offers_in(snapshot: Snapshot, category: MerchantCategory) -> list[MerchantOffer]:
    """In the order of the shelf."""
    offers = rows_by_value(snapshot, MERCHANT_OFFERS, "category").get(category.id.lower(), ())
    return sorted(offers, key=attrgetter("position"))


def categories_of(snapshot: Snapshot) -> list[MerchantCategory]:
    return sorted(snapshot[MERCHANT_CATEGORIES], key=attrgetter("position"))


@cached
def shelves_of(snapshot: Snapshot) -> list[tuple[MerchantCategory, list[MerchantOffer]]]:
    return [(category, offers_in(snapshot, category)) for category in categories_of(snapshot)]


def buy(offer: MerchantOffer, held: float, bought: int = 0, count: int = 1) -> Purchase:
    if offer.limit is not None and bought + count > offer.limit:
        return Purchase("limit", 0, 0, bought)
    if exceeds(offer.price * count, held):
        return Purchase("price", 0, 0, bought)
    return Purchase(None, offer.price * count, offer.amount * count, bought + count)


def most_purchases(offer: MerchantOffer, days: int) -> int | None:
    """In these days, the first of which starts a period. None when there is no limit."""
    return offer.limit * -(-days // RESET_DAYS.get(offer.reset, days)) if offer.limit else None


def buying_out(snapshot: Snapshot, offers: Iterable[MerchantOffer], days: int) -> tuple[Counter[Good], Counter[Good]]:
    """What a player pays and receives who buys every limited offer up to its limit, but for those that cost money."""
    paid: Counter[Good] = Counter()
    received: Counter[Good] = Counter()
    for offer in offers:
        if (count := most_purchases(offer, days)) and not (terms := terms_of(snapshot, offer)).for_money:
            paid.update({good: count * amount for good, amount in terms.pay.items()})
            received.update({good: count * amount for good, amount in terms.get.items()})
    return paid, received
