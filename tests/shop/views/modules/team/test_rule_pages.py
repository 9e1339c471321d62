"""The list of built-in rules, and the editor of a team's checks."""

from tests.building import add, change, row_of, save, stored
from tests.own_tables import cells
from tests.shop.admin.test_rows import submit

TYPED = {"table": "gold_prices", "condition": "price <= 300", "severity": "error", "message": "<b>{price}</b>"}


def test_the_list_says_what_each_rule_finds_and_why_some_stay(signed_in, draft):
    page = signed_in.get(draft.url("rules")).text
    assert "An item on the gold tab is not a tier-1 basic." in page and "The runtime would fail when it draws" in page
    assert 'name="level_' not in page
    assert signed_in.post(draft.url("rules"), {"level_resale-profit": "off"}).status_code == 403


def test_a_publisher_sets_levels_and_leaves_a_colleagues_alone(client, draft, publisher):
    client.force_login(publisher)
    save(draft, add("rule_levels", code="retired-item", level="off"))
    shown = client.get(url := draft.url("rules"))
    assert 'name="level_ladder-shape"' not in shown.text
    save(draft, add("rule_levels", code="resale-profit", level="warning"))
    typed = {"level_gold-offer-not-basic": "off", "level_retired-item": "", "reason": "We sell tier 2"}
    assert submit(client, url, shown, **typed).status_code == 302
    assert cells(stored(draft), "rule_levels") == [("gold-offer-not-basic", "off"), ("resale-profit", "warning")]
    assert draft.change_sets.latest("revision").reason == "We sell tier 2"
    refused = client.post(url, {"level_ladder-shape": "off"})
    assert refused.status_code == 422 and "is always an error" in refused.text


def test_the_rows_that_fail_show_before_the_check_has_an_id_or_is_saved(signed_in, draft):
    page, revision = signed_in.post(draft.url("check_editor"), TYPED), draft.revision
    failing = [row.item for row in stored(draft).rows("gold_prices") if row.price > 300]
    assert [each.key for each in page.context["failing"]] == failing and draft.revision == revision
    assert "&lt;b&gt;340&lt;/b&gt;" in page.text and not page.context["problems"]
    assert "needs a value" in signed_in.post(draft.url("check_editor"), TYPED | {"save": "1"}).text
    assert signed_in.post(draft.url("check_editor"), TYPED | {"save": "1", "id": "cheap"}).status_code == 302
    assert cells(stored(draft), "checks") == [("cheap", *TYPED.values())]


def test_a_mistake_is_named_and_nothing_is_saved(signed_in, draft):
    page = signed_in.post(draft.url("check_editor"), TYPED | {"condition": "prise < 1", "id": "x", "save": "1"})
    assert page.text.count("Did you mean “price”?") == 1 and not stored(draft).rows("checks")


def test_changing_the_message_keeps_a_colleagues_new_condition(signed_in, draft):
    save(draft, add("checks", id="cheap", **TYPED))
    url = draft.url("check_editor", check=row_of(stored(draft), "checks", "cheap").uid)
    shown = signed_in.get(url)
    save(draft, change("checks", "cheap", condition="price <= 400"))
    assert submit(signed_in, url, shown, message="Too dear.", save="1").status_code == 302
    assert cells(stored(draft), "checks") == [("cheap", "gold_prices", "price <= 400", "error", "Too dear.")]
