import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.building import change, save
from tests.shop.shipping.steps import channel, go_live, price, set_price

pytestmark = pytest.mark.django_db(transaction=True)


def test_from_a_fork_through_a_conflict_to_production_and_back(open_page, draft, publisher):
    go_live(draft)
    page = open_page(publisher)
    page.goto(draft.url("overview"))
    page.click(".top-bar summary >> nth=0")
    page.get_by_role("button", name="Fork").click()
    page.wait_for_url("**/publisher-1/")
    copy = draft.game.drafts.get(name="publisher-1")
    for side, value in ((copy, 275), (draft, 250)):
        set_price(side, value)
        set_price(side, value + 100, "bow.basic")
    save(copy, change("wallet_ladder", 15, capacity=9000))

    page.locator(".side-bar details").get_by_role("link", name="Review", exact=True).click()
    page.click("[data-key='dagger.basic']")
    page.fill("#comment-dialog textarea", "너무 비쌉니다")
    assert violations(page) == []
    page.click("#comment-dialog .btn-primary")
    expect(page.locator("#differences")).to_contain_text("너무 비쌉니다")

    page.get_by_role("link", name="Merge into main").click()
    expect(page.locator("#do-merge")).to_be_disabled()
    page.check(".conflicts [value=theirs] >> nth=0")
    page.fill(".conflicts [type=text] >> nth=1", "260")
    page.press(".conflicts [type=text] >> nth=1", "Enter")
    expect(page.locator("#result-findings")).to_contain_text("Step 15 holds 9,000, but 10,000 is live")
    page.click("#do-merge")
    page.wait_for_url("**/history/*/")
    assert (price(draft), price(draft, "bow.basic")) == (260, 375)

    page.goto(draft.url("new_release"))
    page.click("#release button")
    page.get_by_role("button", name="Promote to production").click()
    expect(page.locator("#losses")).to_contain_text("Step 15")
    assert channel(draft, "production").release.number == 1
    assert violations(page) == []
    page.check("[name=force]")
    page.click("#losses button")
    page.get_by_role("link", name="Roll back to release 1").click()
    page.get_by_role("button", name="Roll back production").click()
    expect(page.locator("#channel-production .facts")).to_contain_text("Release 1")

    expect(page.get_by_text("staging is behind")).to_be_hidden()
    set_price(draft, 1)
    expect(page.get_by_text("staging is behind")).to_be_visible()

    page.get_by_role("link", name="API docs").click()
    expect(page.locator(".opblock")).to_have_count(12)
    page.click(".opblock-summary >> nth=1")
    page.click(".try-out__btn")
    assert violations(page) == []
