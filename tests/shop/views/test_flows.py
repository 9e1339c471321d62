"""The economy map and the page of what a thing is worth."""

from fractions import Fraction

import pytest

from economy.flows.wording import Figure
from shop.actions.games import create_game
from shop.templatetags.differences import signed_percent
from tests.building import add, change, save
from tests.databases import sample_draft
from tests.economy.flows.markets import CATEGORY, offer
from tests.shop.views.modules.test_rewards_loot_merchant import text_of

MERCHANT = add("modules", module="merchant"), add("currencies", id="gold", name="Gold"), CATEGORY


def test_the_map_shows_a_merchant_s_gold_for_ochl_at_its_true_rate(signed_in, draft):
    assert "Best gold per Ochl: 0.32" in text_of(signed_in.get(draft.url("economy_map")))
    save(draft, *MERCHANT, add("currencies", id="ochl", name="Ochl"), *offer("swap", {"ochl": 1}, {"gold": 1000}))
    shown = text_of(signed_in.get(draft.url("economy_map")))
    assert "Best gold per Ochl: 1,000" in shown and "Ochl 1 Gold 1,000 swap" in shown


def test_a_game_without_the_shop_has_a_map_and_one_without_flows_says_what_to_do(signed_in, db):
    shown = text_of(signed_in.get(sample_draft("general-store").url("economy_map")))
    assert "Diamonds 1 Gold 110 gold.chest" in shown and "Inside the shop" not in shown
    save(bare := create_game("bare", "Bare", author=None), add("modules", module="shop", on=False))
    assert "Nothing is earned or paid yet" in text_of(signed_in.get(bare.url("economy_map")))
    assert "No currency or item has" in text_of(signed_in.get(bare.url("worth", of="gold")), 400)


def test_a_loop_is_on_the_map_even_with_its_rule_off_or_under_another_code(signed_in, draft):
    save(draft, change("gold_prices", "dagger.basic", price=4))
    assert "costs 4 gold and sells back for 5" in text_of(signed_in.get(draft.url("economy_map")))
    off = add("rule_levels", code="merchant-profit-loop", level="off")
    save(draft, *MERCHANT, off, *offer("bow", {"gold": 1}, {"bow.basic": 1}))
    for view in ("economy_map", "merchant"):
        shown = text_of(signed_in.get(draft.url(view)))
        assert "4 Gold more" in shown and "Raise the price to 5" not in shown


@pytest.mark.parametrize("typed", ["dagger.basic", "novice dagger", "items/dagger.basic"])
def test_an_item_s_worth_by_its_id_or_name(signed_in, draft, typed):
    shown = text_of(signed_in.get(draft.url("worth", of=typed, amount="2")))
    assert "Novice Dagger ×2" in shown and "Gold 440" in shown and "Selling in the hub Novice Dagger 1 Gold 5" in shown


def test_the_shop_s_currencies_need_no_row_and_an_item_may_share_their_id(signed_in, draft):
    save(draft, add("items", id="gold", name="Nugget", category="utility"))
    assert "Ochl ×1" in text_of(signed_in.get(draft.url("worth", of="오클")))
    assert "Gold ×1" in text_of(signed_in.get(draft.url("worth", of="gold")))
    offered = signed_in.get(draft.url("good_suggestions", typed="nugg")).json()["options"]
    assert "Nothing gives or sells it" in text_of(signed_in.get(draft.url("worth", of=offered[0]["text"])))


def test_a_recipe_that_no_one_currency_pays_for_is_still_the_cheapest_way(signed_in, draft):
    dear, cheap = ({"gold": price, "oopart.key": 2} for price in (90, 70))
    items = (add("items", id=name, name=name, category="utility") for name in ("oopart.key", "new.crown"))
    save(draft, *MERCHANT, *items, *offer("a", dear, {"new.crown": 1}), *offer("b", cheap, {"new.crown": 1}))
    shown = text_of(signed_in.get(draft.url("worth", of="new.crown")))
    assert "The way Gold 70 oopart.key 2 b Merchant offers No one currency buys it." in shown


@pytest.mark.parametrize(
    ("query", "cause"), [({"of": "dagg"}, "Did you mean dagger.basic"), ({"of": "gold", "amount": "-1"}, "Amount:")]
)
def test_a_wrong_question_names_its_cause(signed_in, draft, query, cause):
    assert cause in text_of(signed_in.get(draft.url("worth", **query)), 400)


def test_a_loop_that_only_a_sale_opens_is_on_the_map_with_its_event_and_at_its_time(signed_in, db):
    save(store := sample_draft("general-store"), change("merchant_offers", "sword.iron", price=800))
    assert "During Weekend Weapon Sale" in text_of(signed_in.get(store.url("economy_map")))
    during = signed_in.get(store.url("economy_map", at="2090-01-14T12:00"), follow=True)
    assert "1 Gold 640 Iron Sword 1" in text_of(during)


def test_a_track_that_overflows_is_a_huge_use_and_its_findings_stay_off_the_currency_s_page(signed_in, db):
    store = sample_draft("general-store")
    save(store, change("upgrade_tracks", "equipment", top_level=20_000))
    shown = text_of(signed_in.get(store.url("worth", of="gold")))
    assert "Equipment Upgrades Gold 1.8e+308" in shown and "308 digits" not in shown


def test_tiny_rates_and_huge_changes_show_no_false_digits():
    assert [str(Figure(Fraction(1, each))) for each in (1000, 300, 10**26 + 1)] == ["0.001", "0.00333", "1e-26"]
    assert signed_percent(2.1e17) == "+2.1e17%"
