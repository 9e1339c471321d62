"""Sales on prices that are more than a plain number: real money, and the circle's prices by tier."""

import json

import pytest

from economy.checks import validate
from tests.building import row_of, save, stored
from tests.databases import sample_draft
from tests.economy.modules.calendar.games import ON, cell_at, event, percent, sets

pytestmark = pytest.mark.django_db
PRICES = "merchant_product_prices"
ONE_PRICE = "one fixed price for all floors"


@pytest.mark.parametrize(
    ("key", "percents", "price"),
    [
        ("diamond.huge/USD", [50], 24.99),
        ("diamond.huge/USD", [100], 49.99),
        ("diamond.huge/USD", [50, 200], 49.99),
        ("diamond.huge/USD", [90, 90], 40.49),
        ("diamond.small/JPY", [67], 107),
    ],
)
def test_a_store_price_is_rounded_down_once_to_its_currencys_decimals(key, percents, price):
    store = sample_draft("general-store")
    for number, each in enumerate(percents):
        save(store, event(f"sale{number}"), percent(f"sale{number}", PRICES, key, "price", each))
    assert cell_at(stored(store), 1, PRICES, tuple(key.split("/")), "price") == price
    assert not validate(stored(store)).errors


def test_a_store_price_that_rounds_to_nothing_is_an_error():
    store = sample_draft("general-store")
    save(store, event("sale"), percent("sale", PRICES, "diamond.small/JPY", "price", 0.1))
    assert [finding.code for finding in validate(stored(store)).errors] == ["event-value-unfit"]


@pytest.mark.parametrize("address", ["~weapon_sale", ""])
def test_a_bulk_change_shows_what_can_be_paid_in_each_currency(signed_in, address):
    store = sample_draft("general-store")
    rows = [row_of(stored(store), PRICES, key).uid for key in [("diamond.huge", "USD"), ("diamond.small", "JPY")]]
    asked = {"operation": "percent", "amount": "-33", "selection": json.dumps({"rows": rows, "columns": ["price"]})}
    preview = signed_in.post(store.url_from(address, "table_bulk", PRICES), asked).context
    assert [line.after for line in preview["lines"]] == [33.49, 107]


def test_the_pages_say_what_a_sale_does_to_an_item_that_is_priced_by_tier(signed_in, draft):
    def under_the_grid(address):
        uid = row_of(stored(draft), "items", "bow.basic").uid
        return signed_in.get(draft.url_from(address, "table_cell", "items", row=uid, column="circle_price")).text

    save(draft, ON, event("sale"), event("other"))
    assert ONE_PRICE in under_the_grid("~sale")
    assert ONE_PRICE not in under_the_grid("")
    save(draft, sets("sale", "items", "bow.basic", "circle_price", 15))
    assert "Usually 19–30." in under_the_grid("~sale")
    page = signed_in.get(draft.url("calendar", event="sale"))
    assert [(line.usual, line.during) for line in page.context["lines"]] == [("19–30", "15")]
    assert ONE_PRICE in page.text
    save(draft, sets("other", "items", "bow.basic", "circle_price", 17))
    [clash] = validate(stored(draft)).errors
    assert (clash.code, ONE_PRICE in clash.message) == ("event-sets-clash", True)
