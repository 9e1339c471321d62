"""All that one purchase of an offer takes and gives: the offer's own price and reward, and its lines."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from economy.modules.currencies.goods import Good, given_by, good_of, price_good
from economy.modules.merchant.tables import (
    MERCHANT_PRODUCT_PRICES,
    MERCHANT_PRODUCTS,
    OFFER_LINES,
    MerchantOffer,
    MerchantProduct,
    MerchantProductPrice,
    OfferLine,
)
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class Terms:
    # Each good once, the offer's own first and then by slot. No amount is 0.
    pay: Mapping[Good, int]
    get: Mapping[Good, int]
    # How many times each loot table is rolled, by its id.
    rolls: Mapping[str, int]
    # Then a store takes money for it, so it is not free even with nothing to `pay`.
    for_money: bool

    @property
    def is_free(self) -> bool:
        return not (self.pay or self.for_money)

    @property
    def is_plain(self) -> bool:
        """One good, for one other or for nothing."""
        return len(self.get) == 1 and len(self.pay) <= 1 and not (self.rolls or self.for_money)


@grouped(OFFER_LINES)
def _lines_by_offer(snapshot: Snapshot, line: OfferLine) -> list[str]:
    return [line.offer]


def lines_of(snapshot: Snapshot, offer: MerchantOffer) -> list[OfferLine]:
    """By side and slot."""
    return list(_lines_by_offer(snapshot).get(offer.id, ()))


def product_of(snapshot: Snapshot, offer: MerchantOffer) -> MerchantProduct | None:
    return snapshot[MERCHANT_PRODUCTS].find(offer.id)


def terms_of(snapshot: Snapshot, offer: MerchantOffer) -> Terms:
    """In a `per_row` function, it reads only this offer's lines and product."""
    pay, get, rolls = Counter[Good](), Counter[Good](), Counter[str]()
    if paid := price_good(offer):
        pay[paid] = offer.price
    if given := given_by(offer):
        get[given] = offer.amount
    for line in lines_of(snapshot, offer):
        if line.loot_table:
            rolls[line.loot_table] += line.amount
        else:
            (pay if line.side == "pay" else get)[good_of(line)] += line.amount
    return Terms(pay, get, rolls, product_of(snapshot, offer) is not None)


def is_simple(snapshot: Snapshot, offer: MerchantOffer) -> bool:
    """Its own cells say all that there is to it."""
    return not (lines_of(snapshot, offer) or product_of(snapshot, offer))


@grouped(MERCHANT_PRODUCT_PRICES)
def _prices_by_offer(snapshot: Snapshot, row: MerchantProductPrice) -> list[str]:
    return [row.offer]


def money_prices_of(snapshot: Snapshot, offer: MerchantOffer) -> list[MerchantProductPrice]:
    return list(_prices_by_offer(snapshot).get(offer.id, ()))
