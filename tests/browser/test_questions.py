from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.building import change, row_of, save, stored


def test_an_item_is_picked_by_name_and_goes_along_to_the_next_tab(page, draft):
    page.goto(draft.url("odds_why"))
    item = page.get_by_role("combobox", name="Item")
    item.press_sequentially("고드름")
    expect(page.locator("#suggestions [role=option]")).to_have_text(["Icicle Spearspear.icicle"])
    item.press("ArrowDown")
    assert violations(page) == []
    item.press("Enter")
    expect(page.locator("#answer h2")).to_have_text("Icicle Spear")
    page.press("[name=floor]", "ArrowUp")
    # No answer comes back before the tab is opened.
    page.route(
        "**/odds/why/?*", lambda route: route.fallback() if "tab=" in route.request.url else route.fulfill(status=204)
    )
    item.fill("cinder mace")
    item.press("Escape")
    page.get_by_role("link", name="Goal seek").click()
    expect(page.locator("#apply li")).to_contain_text("Cinder Mace")
    expect(page.locator("[name=floor]").first).to_have_value("2")


def test_an_answer_that_cannot_be_renewed_is_marked_and_cannot_be_applied(page, draft):
    page.goto(draft.url("odds_goal", item="bow.basic", percent=20))
    old = page.inner_text("#goal-weight")
    page.route("**/odds/goal/?*", lambda route: route.fulfill(status=204))
    save(draft, change("items", "dagger.basic", weight=900), change("biomes", "forge", name_en="Smithy"))
    expect(page.locator("#apply button")).to_have_attribute("inert", "")
    page.unroute("**/odds/goal/?*")
    page.get_by_role("button", name="Renew").click()
    expect(page.locator(".outdated, .outdated-note:visible")).to_have_count(0)
    expect(page.locator("select[name=biome]")).to_contain_text("Smithy")
    new = page.inner_text("#goal-weight")
    page.get_by_role("button", name="Apply as one change set").click()
    expect(page.locator(".alert-success")).to_contain_text("Applied as revision")
    assert str(row_of(stored(draft), "items", "bow.basic").weight) == new != old


def test_the_export_page_follows_the_draft(page, draft):
    page.goto(draft.url("game_export"))
    save(draft, change("floor_weights", (1, 1), weight=0), change("floor_weights", (1, 2), weight=0))
    expect(page.locator("#export-blocked")).to_be_visible()
    expect(page.get_by_role("link", name="Download all")).to_have_count(0)
