"""The exported functions under Node give exactly what Python gives."""

import random

from economy.modules.merchant.offers import buy, shelves_of
from economy.modules.merchant.terms import is_simple
from tests.building import sample_snapshot
from tests.economy.modules.runtime_calls import CALLING, check_causes, goods
from tests.typescript import node


def test_purchases_and_shelves(built):
    rng, store, cases = random.Random(3), sample_snapshot("general-store"), []
    for offer in [each for each in store.rows("merchant_offers") if is_simple(store, each)] * 20:
        request = {
            "held": max(offer.price * rng.randint(1, 3) - rng.randint(0, 1), 0),
            "bought": rng.randint(0, 3),
            "count": rng.randint(1, 2),
        }
        made = buy(offer, **request)
        pay = {"currency": offer.price_currency, "item": offer.price_item, "amount": made.paid}
        sold = {"ok": True, "pay": pay, "receive": goods(offer) | {"amount": made.received}, "bought": made.bought}
        cases.append(
            (
                ["buyFromMerchant", request | {"offer": offer.id}],
                {"ok": False, "refusal": made.refusal} if made.refusal else sold,
            )
        )
    assert node(built, CALLING, [call for call, _ in cases]) == [answer for _, answer in cases]
    shelves = node(built, "return shop.merchantShelves().map((s) => [s.category, s.offers.map((offer) => offer.id)])")
    assert shelves == [[category.id, [offer.id for offer in offers]] for category, offers in shelves_of(store)]


def test_bad_arguments_name_their_cause(built):
    cases = {
        "held must be a finite number": ["buyFromMerchant", {"offer": "gold.pouch"}],
        "has lines or costs money. Use purchaseOffer": ["buyFromMerchant", {"offer": "diamond.small", "held": 0}],
        "held must be an object with only": ["purchaseOffer", {"offer": "gold.pouch", "held": {"diamond": 100}}],
        'held "diamond" must be': ["purchaseOffer", {"offer": "gold.pouch", "held": {"currencies": {"diamond": -1}}}],
        "count must be a whole number": ["purchaseOffer", {"offer": "gold.pouch", "held": {}, "count": 0.5}],
        "Level 1 has further costs. Use upgradeCosts": ["upgradeTotalCost", "limit_break", 0, 4],
    }
    check_causes(built, cases)


def test_a_shelf_says_which_of_its_prices_of_0_are_not_free(built):
    first, *_, packs = node(built, "return shop.merchantShelves()")
    assert set(first) == {"category", "offers"}
    assert packs["forMoney"] == [offer["id"] for offer in packs["offers"] if offer["price"] == 0] != []
    assert packs["withLines"] == ["pack.starter"]
