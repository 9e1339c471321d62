"""The shared card: rarity in words, text in the reader's language, and the usual price beside an event's."""

import re

import pytest
from django.utils.html import strip_tags

from tests.building import TRANSLATED, change, save
from tests.databases import sample_draft
from tests.economy.modules.calendar.games import ON, event, percent, sets

pytestmark = pytest.mark.django_db


def prices(response):
    """Each as its words, with what is struck through between tildes."""
    found = re.findall(r'<span class="ware-price">(.*?)\n</span>', response.text, re.DOTALL)
    return [" ".join(strip_tags(re.sub("</?s>", "~", each)).split()) for each in found]


def ribbons(response):
    return re.findall(r'"ware-sale">(.*?)<', response.text)


def test_a_sale_strikes_the_usual_price_through(signed_in):
    store = sample_draft("general-store")
    save(store, change("merchant_offers", "sword.iron", price=1000))
    usual, sale = (signed_in.get(store.url_from(each, "merchant", id="equipment")) for each in ("", "~weapon_sale"))
    assert (prices(usual)[0], ribbons(usual)) == ("1,000 Gold", [])
    assert (prices(sale)[0], ribbons(sale)) == ("~Usually 1,000~ 800 Gold", ["−20%"] * 3)
    assert prices(sale)[1] == prices(usual)[1]
    assert "◆◆◆◆◆</span> Legendary" in sale.text


@pytest.mark.parametrize(
    ("price", "shown", "ribbon"),
    [(1200, "1,200 Gold (Usually 1,000)", []), (999, "~Usually 1,000~ 999 Gold", ["On sale"])],
)
def test_a_card_never_promises_more_than_the_event_gives(signed_in, price, shown, ribbon):
    store = sample_draft("general-store")
    save(store, change("merchant_offers", "sword.iron", price=1000), event("odd"))
    save(store, sets("odd", "merchant_offers", "sword.iron", "price", price))
    page = signed_in.get(store.url_from("~odd", "merchant", id="equipment"))
    assert (prices(page)[0], ribbons(page)) == (shown, ribbon)


def test_a_pack_and_a_roulette_are_on_sale_too(signed_in):
    store = sample_draft("general-store")
    save(store, sets("weapon_sale", "merchant_product_prices", "diamond.huge/USD", "price", 29.99))
    save(store, percent("weapon_sale", "loot_tables", "seal_roulette", "price", 70))
    packs = signed_in.get(store.url_from("~weapon_sale", "packs", money="USD"))
    assert (prices(packs)[-1], ribbons(packs)) == ("~Usually 49.99 USD~ 29.99 USD", ["−40%"])
    assert prices(signed_in.get(store.url_from("~weapon_sale", "loot")))[0] == "~Usually 150~ 105 Diamonds"


def test_the_hub_and_the_circle_know_the_sale_of_a_time(signed_in, draft):
    save(draft, ON, event("sale"), percent("sale", "gold_prices", "dagger.basic", "price", 80))
    save(draft, percent("sale", "tiers", 1, "price", 50))
    hub, circle = (signed_in.get(draft.url_from("@2090-01-02T12:00", view), follow=True) for view in ("hub", "circle"))
    assert prices(hub)[0] == "~Usually 220~ 176 Gold"
    assert "~Usually 19~ 10 Ochl" in prices(circle)


def test_the_next_wallet_step_is_on_sale_too(signed_in, draft):
    save(draft, ON, event("sale"), percent("sale", "wallet_ladder", 1, "cost", 90))
    player = signed_in.get(draft.url_from("~sale", "hub"), follow=True).context["token"]
    hub = signed_in.post(
        draft.url_from("~sale", "hub_move"), {"player": player, "move": "open_tab", "tab": "ochl"}, follow=True
    )
    assert prices(hub)[0] == "~Usually 170~ 153 Ochl"


def test_an_english_reader_gets_english_cards(signed_in):
    page = signed_in.get(sample_draft(TRANSLATED).url("circle"))
    about = re.findall(r'class="ware-about">(.*?)</span>', page.text, re.DOTALL)
    assert len(about) == 4
    assert all(each.strip() and not re.search("[가-힣]", each) for each in about)


@pytest.mark.parametrize("view", ["circle", "odds_seeds"])
def test_the_seeds_side_by_side_know_the_sale_too(signed_in, draft, view):
    save(draft, ON, event("sale"), percent("sale", "tiers", 1, "price", 50))
    usual, sale = (signed_in.get(draft.url_from(each, view, items="bow.basic")).text for each in ("", "~sale"))
    assert "<s>" not in usual
    assert re.search(r'>19</s>\s*<span class="number small-price">10<', sale)
