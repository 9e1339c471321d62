"""Buying an offer with all of its lines, all or nothing. The exported runtimes repeat it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from economy.maths.amounts import add_amounts, exceeds, subtract_amounts
from economy.modules.currencies.goods import Good
from economy.modules.currencies.holdings import Holdings, lacking
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.merchant.tables import MerchantOffer
from economy.modules.merchant.terms import product_of, terms_of
from economy.tables.snapshot import Snapshot


@dataclass(frozen=True)
class OfferPurchase:
    # "limit", "money", "price" or "full"; nothing changes hands then.
    refusal: str | None
    # In this period, this purchase included.
    bought: int
    pay: Mapping[Good, int] = field(default_factory=dict)
    get: Mapping[Good, int] = field(default_factory=dict)
    rolls: Mapping[str, int] = field(default_factory=dict)
    lacking: Mapping[Good, float] = field(default_factory=dict)


def purchase_offer(
    snapshot: Snapshot,
    offer: MerchantOffer,
    held: Holdings,
    bought: int = 0,
    count: int = 1,
    paid_product: str | None = None,
) -> OfferPurchase:
    """`paid_product` is the product of a receipt that the game has checked."""
    terms, product = terms_of(snapshot, offer), product_of(snapshot, offer)
    pay, get = ({good: amount * count for good, amount in side.items()} for side in (terms.pay, terms.get))
    if offer.limit is not None and bought + count > offer.limit:
        return OfferPurchase("limit", bought)
    if paid_product != (product.product_id if product else None):
        return OfferPurchase("money", bought)
    if short := lacking(pay, held):
        return OfferPurchase("price", bought, lacking=short)
    if any(_refuses(snapshot, good, subtract_amounts(held.get(good, 0), pay.get(good, 0)), get[good]) for good in get):
        return OfferPurchase("full", bought)
    return OfferPurchase(None, bought + count, pay, get, {table: times * count for table, times in terms.rolls.items()})


def _refuses(snapshot: Snapshot, good: Good, balance: float, gain: int) -> bool:
    """The player would have paid, and then not be given this part."""
    currency = snapshot[CURRENCIES].find(good.id) if good.is_currency else None
    if currency is None or currency.maximum is None or currency.overflow != "refuse":
        return False
    return exceeds(add_amounts(balance, gain), currency.maximum)
