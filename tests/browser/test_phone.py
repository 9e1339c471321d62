"""Review, approval and rollback, with a finger on a screen 390 wide."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.building import change, save
from tests.shop.shipping.steps import channel, go_live

pytestmark = pytest.mark.django_db(transaction=True)

WIDTH, FINGER = 390, 44
TOO_WIDE = """(width) => [...document.querySelectorAll("html, .top-bar, main, main .panel")]
  .filter((each) => each.scrollWidth > Math.min(each.clientWidth + 1, width))
  .map((each) => each.id || each.className || each.tagName)"""


def tap(page, name, role="button"):
    target = page.get_by_role(role, name=name).first
    expect(target).to_be_visible()
    page.wait_for_load_state()
    assert page.evaluate(TOO_WIDE, WIDTH) == []
    assert target.bounding_box()["height"] >= FINGER - 4
    target.tap()


def test_a_publisher_reviews_approves_releases_and_rolls_back(open_page, draft, publisher):
    go_live(draft)
    save(draft, change("wallet_ladder", 15, cost=9000), change("items", "bow.basic", description="Long" * 40))
    page = open_page(publisher, has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": WIDTH, "height": 844})
    page.goto(draft.url("releases"))
    expect(page.locator(".side-bar")).to_be_hidden()
    tap(page, "Tables and tools")
    page.touchscreen.tap(WIDTH - 10, 150)
    expect(page.locator(".side-bar")).to_be_hidden()
    tap(page, "Tables and tools")
    page.locator(".side-bar").get_by_role("link", name="Review", exact=True).first.tap()

    curve = page.get_by_role("img", name="Cost and capacity")
    expect(curve).to_be_visible()
    assert curve.evaluate("(canvas) => Chart.getChart(canvas).data.datasets.map(({ data }) => data.at(-1))") == [
        11500,
        9000,
    ]
    assert violations(page) == []
    tap(page, "Comment…")
    page.fill("#comment-dialog textarea", "Fine by me")
    page.tap("#comment-dialog .btn-primary")
    expect(page.locator("#differences")).to_contain_text("Fine by me")
    tap(page, "To the approvals", "link")
    tap(page, "Approve revision")
    expect(page.get_by_text("You have approved revision")).to_be_in_viewport()
    expect(page.locator("#approvals .mark-good")).to_have_text("publisher")

    tap(page, "Release main…", "link")
    tap(page, "Release revision")
    tap(page, "Promote to production")
    expect(page.locator("#channel-production .facts")).to_contain_text("Release 2")
    tap(page, "Roll back to release 1", "link")
    expect(page.locator("#rollback .is-next")).to_contain_text("Release 1")
    expect(page.locator("#impact")).to_contain_text("11,500")
    assert violations(page) == [] and channel(draft, "production").release.number == 2
    tap(page, "Roll back production")
    expect(page.locator("#channel-production .facts")).to_contain_text("Release 1")
    assert channel(draft, "production").release.number == 1
    assert violations(page) == []
