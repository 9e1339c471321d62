import json

import pytest
from django.urls import reverse

from economy.checks.impact import impact
from economy.checks.validation import validate, validate_against
from economy.export import export_files
from tests.building import MODULES, add, change, edited, empty_snapshot, row_of, save, stored
from tests.shop.shipping.steps import fork
from tests.typescript import AS_MODULES, node, tsc, write_export

SHOP_OFF = add("modules", module="shop", on=False)


def switch(client, draft, module, on):
    client.post(draft.url("modules"), {"module": module} | ({"on": ""} if on else {}))


def test_a_module_that_is_off_is_not_shown_checked_or_exported_and_keeps_its_rows(signed_in, draft, command):
    before = export_files(stored(draft))
    save(draft, change("gold_prices", "dagger.basic", price=1))
    switch(signed_in, draft, "shop", on=False)
    assert list(validate(stored(draft))) == []
    assert json.loads(export_files(stored(draft))["shop-data.json"]).keys() == {"formatVersion", "MODULES"}
    for page in (
        draft.url("overview"),
        draft.url("spreadsheets"),
        draft.url("search", q="ladder"),
        reverse("admin:index"),
    ):
        assert "Wallet ladder" not in signed_in.get(page).text
    for page in (draft.url("table", "tiers"), draft.url("circle"), draft.url("simulator")):
        assert signed_in.get(page).url == draft.url("modules", off="shop")
    for call in (("export_table", "tiers"), ("offers", "--floor", 1, "--biome", "forest", "--seed", 1)):
        ran = command(*call)
        assert (ran.code, "“Shop” is off" in ran.error) == (2, True)
    switch(signed_in, draft, "shop", on=True)
    save(draft, change("gold_prices", "dagger.basic", price=220))
    assert export_files(stored(draft)) == before


def test_items_without_the_shop_lose_the_circle_s_columns(signed_in, draft):
    save(draft, SHOP_OFF, add("modules", module="items"))
    columns = signed_in.get(draft.url("table_rows", "items")).json()["columns"]
    assert not any(column.get("derived") for column in columns)
    assert (
        "Summon circle"
        not in signed_in.get(draft.url("row", "items", row_of(stored(draft), "items", "rope.silk").uid)).text
    )


def test_switching_the_shop_off_counts_as_taking_live_items_away(sample):
    codes = {finding.code for finding in validate_against(edited(sample, SHOP_OFF), sample)}
    assert codes == {"released-id-removed", "capacity-below-live"}


def test_the_impact_report_names_a_switched_module_and_nothing_inside_it(sample):
    [section] = impact(sample, edited(sample, SHOP_OFF, add("modules", module="items"), change("tiers", 1, price=5)))
    assert list(map(str, section.sentences)) == ["The game loses the module “Shop”, with all that it offers."]


def test_a_viewer_cannot_switch_a_module(client, viewer, draft):
    client.force_login(viewer)
    assert client.post(draft.url("modules"), {"module": "shop"}).status_code == 403


@pytest.mark.parametrize("switches", [[], [name for name in MODULES if name != "shop"]])
def test_the_export_of_empty_modules_compiles_and_binds_every_function(switches, tmp_path):
    snapshot = edited(empty_snapshot(), SHOP_OFF, *(add("modules", module=name) for name in switches))
    assert tsc(write_export(snapshot, tmp_path), *AS_MODULES, "index.ts") == ""
    (tmp_path / "package.json").write_text('{"type": "module"}')
    unbound = "return Object.keys(shop.createShop(shop.SHOP_DATA)).filter((name) => !(name in shop));"
    assert node(tmp_path, unbound) == []


def test_what_depends_on_a_row_is_followed_through_other_rows(signed_in, draft):
    save(draft, add("custom_columns", name="upgrades_from", type="reference"))
    save(draft, change("items", "dagger.basic", upgrades_from="rope.silk"))
    page = signed_in.get(draft.url("dependents", "items", row_of(stored(draft), "items", "rope.silk").uid))
    first, second, *_ = page.context["dependents"]
    assert (first.row.id, first.through, second.row.item, second.through) == (
        "dagger.basic",
        None,
        "dagger.basic",
        first,
    )
    assert "Reached through" in page.text and "Items › Novice Dagger (dagger.basic)" in page.text


def test_the_page_says_which_channels_a_switch_reaches_at_once(signed_in, draft):
    assert "as it stands on staging," in signed_in.get(draft.url("modules")).text
    assert "as it stands on" not in signed_in.get(fork(draft).url("modules")).text


@pytest.mark.parametrize(("module", "page"), [("calendar", ("calendar",)), ("items", ("table", "items"))])
def test_a_module_whose_page_was_asked_for_is_switched_on_and_opened(signed_in, draft, module, page):
    save(draft, SHOP_OFF)
    address = signed_in.get(draft.url(*page)).url
    assert "Switch it on and open it" in signed_in.get(address).text
    assert signed_in.post(address, {"module": module, "on": ""}).url == draft.url(*page)
    assert signed_in.get(draft.url(*page)).status_code == 200
    assert "which is off in this draft" not in signed_in.get(address).text
