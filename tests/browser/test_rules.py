"""Making a check, and changing a rule's level."""

from playwright.sync_api import expect

from tests.building import add, save, stored
from tests.own_tables import cells


def test_a_check_shows_its_failing_rows_while_it_is_typed(page, draft):
    page.goto(draft.url("check_editor"))
    page.locator("#check-form [name=table]").select_option("gold_prices")
    condition, outcome = page.locator("#condition"), page.locator("#definition-outcome")
    condition.fill("prise <= 300")
    expect(page.locator(".formula-copy mark")).to_have_text("prise")
    condition.fill("")
    condition.press_sequentially("price <= 300 * item.ti")
    expect(page.locator("#condition-options")).to_contain_text("tier")
    condition.press("Tab")
    page.locator("[name=message]").fill("{price} is over {300 * item.tier}.")
    expect(outcome).to_contain_text("340 is over 300.")
    page.locator("#check-form [name=id]").fill("too-dear")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.get_by_role("heading", name="too-dear")).to_be_visible()
    assert [row[:3] for row in cells(stored(draft), "checks")] == [
        ("too-dear", "gold_prices", "price <= 300 * item.tier")
    ]
    outcome.get_by_role("link").first.click()
    expect(page.locator('.finding[data-code="too-dear"]').first).to_be_visible()


def test_a_publisher_lowers_a_rule_and_review_says_so(open_page, draft, publisher):
    save(draft, add("gold_prices", item="sword.knight", price=500))
    page = open_page(publisher)
    page.goto(draft.url("rules"))
    page.get_by_label("gold-offer-not-basic").select_option("warning")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#gold-offer-not-basic")).to_contain_text("Set by the team")
    page.goto(draft.url("review"))
    expect(page.locator("#rule-changes")).to_contain_text("goes from Error to Warning")
