"""What one module shows on a page that is not its own."""

import pytest

from shop.actions.samples import load_sample
from tests.building import add, change, row_of, save, stored


@pytest.mark.parametrize(("view", "shown"), [("currencies", "90.91 s"), ("upgrades", "Each earner multiplies")])
def test_earners_add_to_other_pages_only_while_they_are_on(signed_in, db, view, shown):
    draft = load_sample("delivery")
    save(draft, change("currencies", "coin", maximum=100))
    assert shown in signed_in.get(draft.url(view)).text
    save(draft, change("modules", "upgrades", on=True), change("modules", "earners", on=False))
    without = signed_in.get(draft.url(view))
    assert (without.status_code, shown in without.text) == (200, False)


def test_the_overview_asks_for_items_only_while_the_shop_is_on(signed_in, other_draft):
    assert "has no items yet" in signed_in.get(other_draft.url("overview")).text
    save(other_draft, add("modules", module="shop", on=False))
    assert "has no items yet" not in signed_in.get(other_draft.url("overview")).text


def test_an_item_s_page_says_where_it_is_bought_sold_and_offered(signed_in, draft):
    def page_of(key):
        return signed_in.get(draft.url("row", "items", row_of(stored(draft), "items", key).uid)).text

    page = page_of("dagger.basic")
    for fact in ("buy it for 220 gold", "sell it for 5 gold", "19–30 Ochl", "Sunken Library / blade 50%"):
        assert fact in page
    assert "never offered, because its category is Material" in page_of("mat.iron")
