"""Rules on an offer together with its lines."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity, row_rule
from economy.modules.currencies.goods import given_by, price_good
from economy.modules.currencies.maximums import price_above_maximum, reward_above_maximum
from economy.modules.merchant.tables import MERCHANT_OFFERS, OFFER_LINES, MerchantOffer
from economy.modules.merchant.terms import lines_of, terms_of
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


@row_rule(MERCHANT_OFFERS)
def empty_offers(snapshot: Snapshot, offer: MerchantOffer) -> Iterator[Finding]:
    if not given_by(offer) and not any(line.side == "get" for line in lines_of(snapshot, offer)):
        yield Finding(
            "merchant-offer-empty",
            Severity.ERROR,
            Place(MERCHANT_OFFERS, offer, "currency"),
            Message("{offer} gives nothing.", offer=offer.id),
            Message("Players would buy it and get nothing."),
            Message("Name a currency or an item, or add a line that the player gets."),
        )


@row_rule(MERCHANT_OFFERS)
def above_maximums(snapshot: Snapshot, offer: MerchantOffer) -> Iterator[Finding]:
    """All of one currency counts together. It is marked on the offer's own cell if that is a part of it."""
    terms, lines = terms_of(snapshot, offer), lines_of(snapshot, offer)
    places = {(line.side, given_by(line)): Place(OFFER_LINES, line, "amount") for line in reversed(lines)}
    places["pay", price_good(offer)] = Place(MERCHANT_OFFERS, offer, "price")
    places["get", given_by(offer)] = Place(MERCHANT_OFFERS, offer, "amount")
    for side, amounts, check in (("pay", terms.pay, price_above_maximum), ("get", terms.get, reward_above_maximum)):
        for good, total in amounts.items():
            if good.is_currency:
                yield from check(snapshot, places[side, good], good.id, total)
