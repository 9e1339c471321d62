"""What holds for every form: it applies once, keeps what was typed, and outlasts an expired sign-in."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from shop.actions.drafts import delete_draft
from shop.models import ChannelToken, Comment
from tests.browser.accessibility import violations
from tests.building import change, save, stored
from tests.conftest import PASSWORD
from tests.shop.shipping.steps import fork


def sign_in(page, password=PASSWORD):
    page.fill("#password", password)
    page.press("#password", "Enter")


def test_a_double_click_posts_a_comment_once(page, draft):
    page.goto(draft.url("review"))
    page.get_by_label("On the whole draft").fill("Too dear")
    page.locator("#comments").get_by_role("button", name="Add the comment").dblclick(delay=40)
    expect(page.locator(".comment .prose")).to_have_text(["Too dear"])
    assert Comment.objects.count() == 1


def test_the_second_half_of_a_double_click_does_nothing_on_the_next_page(page, draft):
    page.goto(draft.url("modules"))
    switch = page.locator("form:has([value=loot]) button")
    with page.expect_navigation():
        switch.click()
    revision = type(draft).objects.get(pk=draft.pk).revision
    switch.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.goto(draft.url("modules"))
    assert "loot" in stored(draft).modules
    assert type(draft).objects.get(pk=draft.pk).revision == revision


def test_a_token_is_made_once_whatever_is_done_on_its_page(open_page, draft, publisher):
    page = open_page(publisher)
    page.goto(draft.url("channels"))
    page.fill("#token-form-production [name=label]", "half typed")
    page.fill("#token-form-staging [name=label]", "QA")
    page.locator("#token-form-staging button").dblclick(delay=40)
    expect(page.locator("#channel-staging #new-token")).to_contain_text("shopsmith_")
    expect(page.locator("[name=label]")).to_have_count(2)
    assert sorted(each.input_value() for each in page.locator("[name=label]").all()) == ["", "half typed"]
    page.reload()
    page.locator(".menu-end summary").click()
    page.get_by_role("button", name="한국어").click()
    expect(page.locator("h1")).to_have_text("채널")
    assert [token.label for token in ChannelToken.objects.all()] == ["QA"]


def test_a_refusal_keeps_the_value_the_focus_and_the_caret(open_page, draft, publisher):
    page = open_page(publisher)
    page.goto(draft.url("channels"))
    label = page.locator("#token-form-staging [name=label]")
    label.fill("QA\x07server")
    for key in ("Home", "ArrowRight", "ArrowRight", "Enter"):
        label.press(key)
    expect(page.locator("#channel-staging .problems")).to_contain_text("U+0007")
    page.keyboard.press("Delete")
    page.keyboard.type(" ")
    expect(label).to_have_value("QA server")


def test_a_colleague_s_save_waits_for_a_syllable_and_keeps_what_was_typed(page, draft, colleague):
    page.goto(draft.url("hub"))
    page.locator("#by-hand summary").click()
    page.locator("#by-hand [name=gold]").fill("77")
    page.locator("#by-hand [name=unhatched]").check()
    item = page.locator("#by-hand [name=item]")
    item.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "다", "selectionStart": 1, "selectionEnd": 1})
    with page.expect_response(
        lambda response: response.request.headers.get("hx-request") == "true" and "/hub/" in response.url
    ):
        save(draft, change("gold_prices", "dagger.basic", price=987), author=colleague)
    page.evaluate("new Promise((done) => setTimeout(done, 100))")
    keyboard.send("Input.insertText", {"text": "단"})
    expect(page.locator("#game")).to_contain_text("987")
    page.keyboard.insert_text("검")
    expect(item).to_have_value("단검")
    expect(page.locator("#by-hand [name=gold]")).to_have_value("77")
    expect(page.locator("#by-hand [name=unhatched]")).to_be_checked()


def test_an_expired_sign_in_is_shown_and_renewed_on_the_page(page, draft):
    page.goto(draft.url("review"))
    page.get_by_label("On the whole draft").fill("A long thought")
    Session.objects.all().delete()
    expect(page.locator("#access-bar")).to_contain_text("Your sign-in has expired.")
    page.get_by_role("button", name="Sign in again").click()
    sign_in(page, "wrong")
    expect(page.locator("#sign-in [role=alert]")).to_contain_text("correct username and password")
    assert violations(page) == []
    sign_in(page)
    expect(page.locator("#access-bar")).to_be_hidden()
    page.locator("#comments").get_by_role("button", name="Add the comment").click()
    expect(page.locator(".comment .prose")).to_have_text(["A long thought"])


def test_a_form_sent_after_the_sign_in_has_expired_is_sent_again(page, draft):
    page.goto(draft.url("review"))
    page.get_by_label("On the whole draft").fill("Two\nlines")
    Session.objects.all().delete()
    page.locator("#comments").get_by_role("button", name="Add the comment").click()
    page.fill("#username", "designer")
    sign_in(page)
    expect(page.locator(".comment")).to_have_count(1)
    assert Comment.objects.get().text == "Two\nlines"


def test_an_open_page_says_that_its_draft_is_gone(page, draft):
    copy = fork(draft)
    page.goto(copy.url("overview"))
    delete_draft(copy, author=None)
    expect(page.locator("#access-bar")).to_contain_text("The draft “try” has been deleted")
    expect(page.get_by_role("button", name="Sign in again")).to_be_hidden()
    page.get_by_role("link", name="Go to the overview").click()
    expect(page.locator(".draft-menu summary")).to_contain_text("main")
