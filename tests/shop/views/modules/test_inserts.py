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


def test_a_cell_leads_to_its_item_or_else_to_what_depends_on_its_row(signed_in, draft):
    def cell(table, key):
        uid = row_of(stored(draft), table, key).uid
        return uid, signed_in.get(draft.url("table_cell", table, row=uid, column="id")).text

    uid, item = cell("items", "rope.silk")
    assert f'href="{draft.url("item", uid)}"' in item
    uid, biome = cell("biomes", "forest")
    assert f'href="{draft.url("dependents", "biomes", uid)}"' in biome
