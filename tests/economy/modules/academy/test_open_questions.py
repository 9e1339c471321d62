"""Selling scrap and a wider list of basics, tried in a draft; and the cosmetics that the merchant's offers give."""

import json

import pytest

from economy.checks.impact import impact
from economy.checks.validation import validate
from economy.export import data_file
from economy.flows import Good
from economy.flows.network import uses_of
from economy.modules.academy.hub import Hub, Refusal, Stack, bulk_sale, buy_basic, sell_stack
from economy.modules.academy.hub.cosmetics import buy_cosmetic, cosmetic_offers
from tests.building import add, change, edited, sample_snapshot
from tests.economy.modules.academy.trials import COSMETICS, SCRAP_SELLS, offer

SCRAP = Hub(warehouse=(Stack("scrap.gear", 5), Stack("scrap.rune", 2), Stack("sword.short")))


def errors(*steps):
    return [(each.code, each.key) for each in validate(edited(sample_snapshot(), *steps)).errors]


def test_scrap_sells_once_its_tier_has_a_price(sample):
    trial = edited(sample, SCRAP_SELLS)
    assert sell_stack(trial, SCRAP, 0, 4).gold == 12
    assert bulk_sale(trial, SCRAP, 3, False, 2) == Hub(gold=15, warehouse=SCRAP.warehouse[1:])
    for snapshot, row in ((sample, 0), (trial, 1)):
        with pytest.raises(Refusal, match="have a sell price"):
            sell_stack(snapshot, SCRAP, row, 1)
    assert [json.loads(data_file(each))["formatVersion"] for each in (sample, trial)] == [1, 2]
    assert [flow.get for flow in uses_of(trial, Good("items", "scrap.gear"))] == [{Good("currencies", "gold"): 3}]
    assert "Tier-1 scrap now sells, for 3 gold." in [
        str(each) for section in impact(sample, trial) for each in section.sentences
    ]
    assert errors(SCRAP_SELLS) == []


def test_scrap_that_a_merchant_sells_below_its_price_prints_gold():
    cheap = offer("cogs", "scrap.gear", "gold", 2)
    assert errors(*COSMETICS, cheap) == []
    assert [code for code, _ in errors(*COSMETICS, cheap, SCRAP_SELLS)] == ["merchant-profit-loop"]


def test_a_wider_list_allows_its_categories_and_tiers_alone(sample):
    knight, wider = (
        add("gold_prices", item="sword.knight", price=900),
        add("wider_basics", category="weapon", top_tier=2),
    )
    refused = [("gold-offer-not-basic", "sword.knight")]
    assert errors(knight) == errors(knight, add("wider_basics", category="armor", top_tier=3)) == refused
    assert errors(knight, wider, change("items", "sword.knight", tier=3)) == refused
    assert errors(knight, wider) == []
    assert errors(add("gold_prices", item="sword.knight", price=11), wider) == [("resale-profit", "sword.knight")]
    trial = edited(sample, knight, wider)
    assert buy_basic(trial, Hub(gold=1000), "sword.knight") == Hub(gold=100, warehouse=(Stack("sword.knight"),))
    assert json.loads(data_file(trial))["formatVersion"] == 1


@pytest.mark.parametrize(
    "forbidden", [{"category": "consumable", "stat_buff": True}, {"category": "chimera_orb", "rarity": "rare"}]
)
def test_no_wider_list_allows_what_is_never_sold(forbidden):
    wider = add("wider_basics", category=forbidden["category"], top_tier=3)
    steps = add("items", id="x", name="x", **forbidden), add("gold_prices", item="x", price=900), wider
    assert errors(*steps) == [("gold-offer-not-basic", "x")]


def test_a_cosmetic_is_paid_from_the_hubs_purses_and_warehouse(sample):
    snapshot = edited(sample, *COSMETICS)
    offers = {key: flow for key, (_, flow) in cosmetic_offers(snapshot).items()}
    assert list(offers) == ["uniform", "petals", "tassel"]
    assert buy_cosmetic(snapshot, Hub(gold=1300), offers["uniform"]) == Hub(
        gold=100, warehouse=(Stack("skin.uniform"),)
    )
    assert buy_cosmetic(snapshot, Hub(vault=100), offers["petals"]).vault == 10
    assert buy_cosmetic(snapshot, Hub(vault=100, wallet=95, step=1), offers["petals"]).wallet == 5
    cogs = Hub(gold=50, warehouse=(Stack("scrap.gear", 99), Stack("scrap.gear", 4)))
    assert buy_cosmetic(snapshot, cogs, offers["tassel"]).warehouse == (Stack("scrap.gear", 93), Stack("deco.tassel"))
    with pytest.raises(Refusal, match="the warehouse holds 5"):
        buy_cosmetic(snapshot, Hub(gold=50, warehouse=SCRAP.warehouse), offers["tassel"])
    with pytest.raises(Refusal, match="purchase limit"):
        buy_cosmetic(snapshot, Hub(gold=1300), offers["uniform"], bought=1)
