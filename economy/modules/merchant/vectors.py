"""Calls of the merchant's functions, with their answers."""

from collections.abc import Iterator

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.goods import good_of, paid_in
from economy.modules.currencies.vectors import goods
from economy.modules.merchant.offers import buy, shelves_of
from economy.modules.merchant.tables import MERCHANT_OFFERS
from economy.tables.snapshot import Snapshot


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    shelves = [{"category": row.id, "offers": [{"id": each.id} for each in on]} for row, on in shelves_of(snapshot)]
    yield Case("merchantShelves", [], shelves)
    if not snapshot[MERCHANT_OFFERS]:
        return
    offer = dice.pick(snapshot[MERCHANT_OFFERS])
    bought, count = dice.pick([0, 1, max((offer.limit or 9) - 1, 0), offer.limit or 9]), dice.pick([1, 1, 2, 3])
    yield Case("purchasesLeft", [offer.id, bought], offer.limit and max(offer.limit - bought, 0))
    held = max(offer.price * count + dice.pick([-1, 0, 0, dice.between(1, 1000)]), 0)
    made = buy(offer, held, bought, count)
    answer: dict[str, object] = {"ok": False, "refusal": made.refusal}
    if not made.refusal:
        pay, receive = goods(paid_in(offer), made.paid), goods(good_of(offer), made.received)
        answer = {"ok": True, "pay": pay, "receive": receive, "bought": made.bought}
    yield Case("buyFromMerchant", [{"offer": offer.id, "held": held, "bought": bought, "count": count}], answer)


VECTORS = Vectors(_cases)
