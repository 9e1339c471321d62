"""Offers with lines, and offers for real money."""

import json

import pytest

from economy.changes import Refused
from economy.export import data_file
from economy.flows import Good
from economy.modules.merchant.bundles import purchase_offer
from economy.modules.merchant.pack_rules import lost_products
from economy.modules.merchant.packs import base_pack, pack_worth, packs_of
from tests.building import add, change, delete, edited, row_of, sample_snapshot
from tests.economy.modules.games import found, game_of
from tests.economy.modules.merchant.worked_values import game, line, offer, pack
from tests.economy.modules.rule_checks import check_slip, said

GOLD, GEM, SWORD, CROWN = (
    Good("currencies", "gold"),
    Good("currencies", "gem"),
    Good("items", "sword"),
    Good("items", "crown"),
)


def store(*steps):
    return edited(sample_snapshot("general-store"), *steps)


def bought(snapshot, name, held, **request):
    return purchase_offer(snapshot, row_of(snapshot, "merchant_offers", name), held, **request)


def test_a_recipe_takes_everything_or_nothing():
    made = bought(game(), "forge", {SWORD: 4, GOLD: 800}, count=2)
    assert (made.refusal, made.pay, made.get, made.bought) == (None, {SWORD: 4, GOLD: 800}, {CROWN: 2}, 2)
    short = bought(game(), "forge", {SWORD: 4, GOLD: 799}, count=2)
    assert (short.refusal, short.lacking, short.pay, short.get, short.bought) == ("price", {GOLD: 1}, {}, {}, 0)


def test_lines_of_one_good_must_be_paid_together():
    twice = edited(game(), line("sword", "pay", 1, 500, currency="gold"))
    assert bought(twice, "sword", {GOLD: 2999}).lacking == {GOLD: 1}


def test_nothing_is_paid_for_a_reward_that_its_currency_would_refuse():
    tight = edited(game(), change("currencies", "gold", maximum=10_000, overflow="refuse"))
    assert [bought(tight, "endless", {GEM: 1, GOLD: gold}).refusal for gold in (9992, 9993)] == [None, "full"]


def test_a_pack_for_money_is_never_free():
    refusals = [bought(game(), "small", {}, paid_product=each).refusal for each in (None, "store.large", "store.small")]
    assert refusals == ["money", "money", None]
    assert bought(game(), "endless", {GEM: 1}, paid_product="store.small").refusal == "money"
    assert not found(game(), "merchant-endless-gift") and not found(game(), "merchant-profit-loop")
    unsold = edited(game(), *(delete("merchant_product_prices", ("small", money)) for money in ("USD", "KRW")))
    assert not found(unsold, "merchant-endless-gift")
    assert [
        each.key for each in found(edited(unsold, delete("merchant_products", "small")), "merchant-endless-gift")
    ] == ["small"]


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (line("forge", "pay", 3, 1), "Name a currency or an item."),
        (line("forge", "get", 1, 0, currency="gold"), "1"),
        (change("merchant_offers", "forge", price=5), "Name a currency or an item."),
        (change("merchant_offers", "forge", item=None, amount=2), "Name a currency or an item."),
        (change("merchant_product_prices", ("small", "KRW"), price=1500.5), "A price in KRW has no decimals."),
        (change("merchant_product_prices", ("small", "USD"), price=0.999), "A price in USD has at most 2 decimals."),
        (change("merchant_product_prices", ("small", "USD"), price=0), "0.001"),
        (add("merchant_product_prices", offer="small", money="WON", price=1), "“WON” is not one of"),
        (add("merchant_product_prices", offer="forge", money="USD", price=1), "Store products has no “forge”."),
    ],
)
def test_what_cannot_be_is_refused(step, cause):
    with pytest.raises(Refused) as refused:
        edited(game(), step)
    assert cause in str(refused.value.problems[0].message)


def test_a_roll_can_only_be_got():
    with pytest.raises(Refused, match="cannot pay with a roll"):
        store(line("gold.pouch", "pay", 1, 1, loot_table="seal_roulette"))


def test_prices_have_their_currency_s_decimals():
    prices = {"kwd": "1.125", "원": "5,500", "EUR": "4.35"}
    priced = store(
        *(
            add("merchant_product_prices", offer="diamond.small", money=m, price=p)
            for m, p in prices.items()
            if m != "원"
        ),
        change("merchant_product_prices", ("diamond.small", "KRW"), money="원", price=prices["원"]),
    )
    rows = [row for row in json.loads(data_file(priced))["MERCHANT_PRODUCT_PRICES"] if row["offer"] == "diamond.small"]
    assert {row["money"]: row["price"] for row in rows} == {
        "EUR": 4.35,
        "JPY": 160,
        "KRW": 5500,
        "KWD": 1.125,
        "USD": 0.99,
    }


def test_a_renamed_offer_keeps_its_lines_product_and_prices():
    renamed = edited(game(), change("merchant_offers", "starter", id="welcome"))
    [welcome] = [each for each in packs_of(renamed) if each.offer.id == "welcome"]
    assert (len(welcome.terms.get), welcome.prices) == (3, {"USD": 2, "KRW": 3000})


SLIPS = [
    ("merchant-offer-empty", change("merchant_offers", "sword.iron", item=None)),
    ("module-off", change("modules", "loot", on=False)),
    ("merchant-product-id-twice", change("merchant_products", "diamond.huge", product_id="store.diamond.100")),
    ("merchant-price-missing", delete("merchant_product_prices", ("diamond.huge", "JPY"))),
    ("merchant-base-pack-ignored", change("merchant_products", "pack.starter", base_pack=True)),
    ("merchant-worse-pack", change("merchant_offers", "diamond.large", amount=1050)),
    ("price-above-maximum", line("shards.event", "pay", 1, 9940, currency="event_token")),
    ("reward-above-maximum", line("gold.pouch", "get", 1, 10_000, currency="event_token")),
]


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


def test_a_worse_pack_is_told_once_with_all_of_its_currencies():
    [finding] = found(edited(game(), change("merchant_offers", "large", amount=300)), "merchant-worse-pack")
    assert (finding.key, finding.severity) == ("large/USD", "warning")
    assert str(finding.problem) == (
        "large costs 5.00 USD, and gives 40% less for the money than small at 1.00 USD. It is worse value in KRW too."
    )


@pytest.mark.parametrize(
    ("steps", "worse"),
    [
        (pack("even", 1200, USD=10), []),
        (pack("short", 1199, USD=10), ["short/USD"]),
        (pack("first", 1000, limit=1, USD=0.5), []),
        ((change("merchant_product_prices", ("starter", "USD"), price=4),), ["starter/USD"]),
    ],
)
def test_only_a_cheaper_pack_that_is_always_to_be_had_makes_one_worse(steps, worse):
    assert [each.key for each in found(edited(game(), *steps), "merchant-worse-pack")] == worse


def test_a_pack_is_not_called_worse_while_a_part_of_it_has_no_known_worth():
    rare = add("items", id="skin", name="Skin", category="cosmetic"), line("starter", "get", 3, 1, item="skin")
    dear = edited(game(), change("merchant_product_prices", ("starter", "USD"), price=4), *rare)
    assert not found(dear, "merchant-worse-pack")


def test_the_base_pack_is_the_marked_one_or_else_the_cheapest_without_a_limit():
    assert base_pack(edited(game(), *pack("first", 1000, limit=1, USD=0.5))).pack.offer.id == "small"
    assert base_pack(edited(game(), change("merchant_products", "large", base_pack=True))).pack.offer.id == "large"


def starter_worth(snapshot):
    return pack_worth(snapshot, next(each for each in packs_of(snapshot) if each.offer.id == "pack.starter"))


def test_a_roll_is_worth_a_try_and_what_comes_from_one_try_is_paid_for_once():
    # 20,000 gold at 110 a diamond, a sword for 400, five potions at 30, and three tries at 150.
    assert float(starter_worth(store()).amount) == pytest.approx(300 + 20_000 / 110 + 400 + 150 + 450)
    without = starter_worth(store(delete("offer_lines", ("pack.starter", "get", 4)))).amount
    legends = starter_worth(
        store(change("offer_lines", ("pack.starter", "get", 4), loot_table="seals.legend", amount=1))
    )
    # Pity gives a legendary seal within 60 tries, whichever one it is.
    assert 150 < legends.amount - without <= 60 * 150


def test_a_group_that_an_offer_rolls_is_met_by_players():
    box = (
        add("loot_tables", id="box", name="Box", kind="group"),
        add("loot_entries", loot_table="box", slot=1, item="seal.founder"),
    )
    assert found(store(*box), "loot-group-unused") and not found(store(*box), "loot-never-drops")
    sold = store(*box, line("gold.pouch", "get", 1, 1, loot_table="box"))
    assert not found(sold, "loot-group-unused") and found(sold, "loot-never-drops")


def test_a_live_product_that_is_gone_is_reported():
    assert not list(lost_products(edited(game(), change("merchant_offers", "small", id="tiny")), game()))
    [finding] = lost_products(edited(game(), change("merchant_products", "small", product_id="other")), game())
    assert "“store.small” is live" in finding.message


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (
            line("forge", "pay", 3, 5, currency="gem"),
            "forge gives 1 Crown for 2 Sword, 400 gold, 5 gem; was 1 Crown for 2 Sword, 400 gold.",
        ),
        (
            change("merchant_product_prices", ("large", "KRW"), price=6600),
            "In the stores large costs 6,600 KRW, was 6,000 KRW.",
        ),
        (
            change("merchant_offers", "sword", price=6500),
            "For the money, starter gives 249% of what the base pack gives, was 194%.",
        ),
    ],
)
def test_impact(step, sentence):
    assert sentence in said(game(), step)


@pytest.mark.parametrize(
    ("steps", "version"),
    [
        ((), 1),
        ((line("one", "get", 1, 1, currency="gold"),), 2),
        ((add("merchant_products", offer="one", product_id="p"),), 2),
        ((line("one", "get", 1, 1, currency="gold"), change("modules", "merchant", on=False)), 1),
    ],
)
def test_the_format_is_2_only_where_the_first_runtime_would_answer_wrongly(steps, version):
    plain = game_of(
        "merchant", ["gold", "gem"], add("merchant_categories", id="all", name="All"), offer("one", "all", 1, 1)
    )
    assert json.loads(data_file(edited(plain, *steps)))["formatVersion"] == version
