"""Promoting later, webhooks and personal tokens."""

import pytest
from playwright.sync_api import expect

from shop.actions.posting import send_posts
from tests.browser.accessibility import violations
from tests.building import change, save
from tests.receiver import receiving
from tests.shop.shipping.steps import channel, go_live, release, set_price

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_promotion_is_scheduled_beside_its_changes_and_a_rollback_asks_about_it(open_page, draft, publisher):
    go_live(draft)
    set_price(draft, 250)
    go_live(draft)
    save(draft, change("wallet_ladder", 15, capacity=9000))
    release(draft, note="Winter")
    page = open_page(publisher)
    page.goto(draft.url("release", 3))
    page.get_by_role("link", name="Promote to production later").click()
    page.check("[name=accepted]")
    page.fill("[name=when]", "2999-02-30")
    expect(page.locator("#consequences")).to_contain_text("is on no calendar")
    page.fill("[name=when]", "2999년 12월 25일 오후 3시")
    expect(page.locator("#consequences")).to_contain_text("Wednesday, 2999-12-25 15:00 KST")
    expect(page.locator("#impact")).to_contain_text("9,000")
    assert violations(page) == [] and not channel(draft, "production").scheduled.exists()
    page.get_by_role("button", name="Schedule").dblclick()
    expect(page.locator("#channel-production .scheduled")).to_contain_text("2999-12-25 15:00 KST")

    page.get_by_role("link", name="Roll back to release 1").click()
    page.get_by_label("Keep it scheduled").check()
    assert violations(page) == []
    page.get_by_role("button", name="Roll back production").click()
    expect(page.locator("#channel-production .facts")).to_contain_text("Release 1")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Cancel it").click()
    expect(page.locator(".alert-success")).to_contain_text("cancelled")
    assert channel(draft, "production").scheduled.get().cancelled_by == "publisher"


def test_a_webhook_is_added_and_its_posts_outcome_appears(open_page, draft, admin_user, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    page = open_page(admin_user)
    with receiving() as receiver:
        page.goto(draft.url("webhooks"))
        page.get_by_label("Address").fill(receiver.address)
        page.get_by_role("button", name="Add the webhook").click()
        page.goto(draft.url("review"))
        page.get_by_role("button", name="Ask for approval").click()
        expect(page.locator("#approval-request")).to_contain_text("admin has asked")
        page.goto(draft.url("webhooks"))
        expect(page.locator("#posts")).to_contain_text("Not sent yet")
        send_posts(draft.game.webhooks.get().pk)
    expect(page.locator("#posts")).to_contain_text("Delivered")
    assert violations(page) == [] and "admin asks for approval" in receiver.received[0].json["text"]


def test_a_personal_token_works_in_the_api_docs(page, draft):
    page.goto(draft.url("personal_tokens"))
    page.get_by_role("button", name="Make a token").click()
    token = page.inner_text("#new-token")
    expect(page.locator("#first-request")).to_contain_text(token)
    page.get_by_role("link", name="API docs").click()
    games = page.locator(".opblock", has=page.locator("[data-path='/api/v1/games/']"))
    games.locator(".authorization__btn").click()
    page.fill(".auth-container input", token)
    page.click(".auth-btn-wrapper .authorize")
    page.click(".auth-btn-wrapper .btn-done")
    games.locator(".opblock-summary-control").click()
    games.get_by_role("button", name="Try it out").click()
    games.get_by_role("button", name="Execute").click()
    expect(games.locator(".live-responses-table")).to_contain_text('"role": "designer"')
