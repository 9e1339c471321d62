"""Calls of the merchant's functions, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.goods import given_by, good_of, paid_in
from economy.modules.currencies.uses import maximum_of
from economy.modules.currencies.vectors import goods, holdings, holdings_for, listed
from economy.modules.merchant.bundles import OfferPurchase, purchase_offer
from economy.modules.merchant.offers import buy, shelves_of
from economy.modules.merchant.tables import MERCHANT_OFFERS, MerchantOffer
from economy.modules.merchant.terms import Terms, is_simple, lines_of, money_prices_of, product_of, terms_of
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    yield Case("merchantShelves", [], _shelves(snapshot))
    if not snapshot[MERCHANT_OFFERS]:
        return
    offer = dice.pick(snapshot[MERCHANT_OFFERS])
    bought, count = dice.pick([0, 1, max((offer.limit or 9) - 1, 0), offer.limit or 9]), dice.pick([1, 1, 2, 3])
    yield Case("purchasesLeft", [offer.id, bought], offer.limit and max(offer.limit - bought, 0))
    yield from _with_lines(snapshot, offer, bought, count, dice)
    if not is_simple(snapshot, offer) or not (offer.price_currency or offer.price_item) or not given_by(offer):
        return
    held = max(offer.price * count + dice.pick([-1, 0, 0, dice.between(1, 1000)]), 0)
    made = buy(offer, held, bought, count)
    answer: dict[str, object] = {"ok": False, "refusal": made.refusal}
    if not made.refusal:
        pay, receive = goods(paid_in(offer), made.paid), goods(good_of(offer), made.received)
        answer = {"ok": True, "pay": pay, "receive": receive, "bought": made.bought}
    yield Case("buyFromMerchant", [{"offer": offer.id, "held": held, "bought": bought, "count": count}], answer)


@cached
def _shelves(snapshot: Snapshot) -> list[dict[str, object]]:
    lists = {"forMoney": product_of, "withLines": lines_of}
    return [
        {"category": row.id, "offers": [{"id": each.id} for each in offers]}
        | {name: ids for name, of in lists.items() if (ids := [each.id for each in offers if of(snapshot, each)])}
        for row, offers in shelves_of(snapshot)
    ]


def _with_lines(snapshot: Snapshot, offer: MerchantOffer, bought: int, count: int, dice: Dice) -> Iterator[Case]:
    terms, product = terms_of(snapshot, offer), product_of(snapshot, offer)
    product_id = product.product_id if product else None
    yield Case("offerTerms", [offer.id], _exchange(terms) | {"productId": product_id})
    yield Case("offerOfProduct", [product_id or ""], product and offer.id)
    prices = {row.money: row.price for row in money_prices_of(snapshot, offer)}
    yield Case("moneyPrice", [offer.id, money := dice.pick([*prices, "EUR"])], prices.get(money))
    held = holdings_for({good: amount * count for good, amount in terms.pay.items()}, dice)
    for good, amount in terms.get.items():
        if (maximum := maximum_of(snapshot, good)) and maximum < 10**15 and dice.flip():
            held[good] = max(maximum - amount * count + dice.between(0, 1), 0)
    paid = dice.pick([product_id, product_id, product_id, None, "another"])
    made = purchase_offer(snapshot, offer, held, bought, count, paid)
    refused = {"ok": False, "refusal": made.refusal, "lacking": listed(made.lacking)}
    request = {"offer": offer.id, "held": holdings(held), "bought": bought, "count": count, "paidProduct": paid}
    yield Case(
        "purchaseOffer", [request], refused if made.refusal else _exchange(made) | {"ok": True, "bought": made.bought}
    )


def _exchange(sides: Terms | OfferPurchase) -> dict[str, object]:
    rolls = [{"table": table, "times": times} for table, times in sides.rolls.items()]
    return {"pay": listed(sides.pay), "receive": listed(sides.get), "rolls": rolls}


VECTORS = Vectors(_cases)
