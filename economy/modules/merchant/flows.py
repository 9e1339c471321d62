"""The merchant's flows: each offer with all of its lines."""

from collections.abc import Iterator
from fractions import Fraction

from economy.flows import Cell, Flow, Flows, Kind, Role, haul_of
from economy.flows.flow import RESET_DAYS
from economy.modules.currencies.goods import price_good
from economy.modules.merchant.tables import MERCHANT_OFFERS, MERCHANT_PRODUCTS, MerchantOffer
from economy.modules.merchant.terms import terms_of
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

OFFERS = Kind("offers", Message("Merchant offers"), Role.STEP, MERCHANT_OFFERS)
GIFTS = Kind("gifts", Message("Free offers"), Role.REWARD, MERCHANT_OFFERS)
PACKS = Kind("packs", Message("Sold for money"), Role.MONEY, MERCHANT_PRODUCTS)


def _of_offer(snapshot: Snapshot, offer: MerchantOffer) -> Iterator[Flow]:
    terms = terms_of(snapshot, offer)
    certain, mean = haul_of(snapshot, terms.rolls, terms.get)
    days = RESET_DAYS.get(offer.reset)
    yield Flow(
        PACKS if terms.for_money else GIFTS if terms.is_free else OFFERS,
        offer.id,
        Cell(MERCHANT_OFFERS.name, offer.uid, "price"),
        dict(terms.pay),
        certain,
        None if mean == certain else mean,
        offer.limit,
        offer.reset,
        per_day=Fraction(offer.limit, days) if terms.is_free and offer.limit and days else None,
        priced_in=price_good(offer),
    )


def _is_worse_bundle(worse: Flow, better: Flow) -> bool:
    """As `merchant-worse-bundle` has it."""
    return worse.kind is better.kind is OFFERS and worse.is_swap and better.is_swap and worse.get == better.get


FLOWS = Flows({MERCHANT_OFFERS: _of_offer}, reports_worse=_is_worse_bundle)
