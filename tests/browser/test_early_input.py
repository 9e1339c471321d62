"""A page is drawn before its scripts have run, and a quick designer on a slow network is already using it."""

from contextlib import contextmanager

from playwright.sync_api import expect

from shop.models import ChannelToken
from tests.browser.grid import HeldRequests
from tests.building import add, save


@contextmanager
def before_the_scripts(page, address):
    with HeldRequests(page, "**/js/app.js"):
        page.goto(address, wait_until="commit")
        page.wait_for_function("() => document.readyState === 'interactive'")
        yield
    page.wait_for_load_state()


def test_a_name_gets_its_suggestions(page, draft):
    with before_the_scripts(page, draft.url("odds_why")):
        page.get_by_role("combobox", name="Item").fill("고드름")
    expect(page.locator("#suggestions [role=option]")).to_have_text(["Icicle Spearspear.icicle"])


def test_a_question_gets_its_answer_and_a_box_that_was_left_suggests_nothing(page, draft):
    asked = []
    page.on("request", lambda request: "typed=" in request.url and asked.append(request.url))
    with before_the_scripts(page, draft.url("odds_why")):
        page.get_by_role("combobox", name="Item").fill("icicle spear")
        page.fill("[name=floor]", "2")
    expect(page.locator("#answer h2")).to_have_text("Icicle Spear")
    assert asked == []


def test_a_button_that_only_a_script_knows_acts_once(page, draft):
    page.set_viewport_size({"width": 390, "height": 800})
    with before_the_scripts(page, draft.url("overview")):
        page.click(".side-button")
        page.click(".side-button")
    expect(page.locator(".side-button")).to_have_attribute("aria-expanded", "true")


def test_a_form_is_sent_in_place_and_its_neighbour_keeps_what_was_typed(open_page, draft, publisher):
    page = open_page(publisher)
    with before_the_scripts(page, draft.url("channels")):
        page.fill("#token-form-production [name=label]", "half typed")
        page.fill("#token-form-staging [name=label]", "QA")
        page.keyboard.press("Enter")
    expect(page.locator("#channel-staging #new-token")).to_contain_text("shopsmith_")
    expect(page.locator("#token-form-production [name=label]")).to_have_value("half typed")
    assert [token.label for token in ChannelToken.objects.all()] == ["QA"]


def test_a_form_still_works_when_the_loading_was_stopped(page, draft):
    page.route("**/js/app.js", lambda route: None)
    page.goto(draft.url("odds_why"), wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    page.evaluate("stop()")
    page.unroute("**/js/app.js")
    page.get_by_role("combobox", name="Item").fill("icicle spear")
    page.keyboard.press("Enter")
    expect(page.locator("#answer h2")).to_have_text("Icicle Spear")


def test_a_menu_gets_its_entries(page, draft):
    save(draft, add("modules", module="calendar"))
    with before_the_scripts(page, draft.url("overview")):
        page.click("#viewpoint-menu > summary")
    expect(page.locator("#viewpoint-menu")).to_contain_text("New event…")


def test_a_link_waits_for_what_was_pressed_before_it(page, draft):
    with before_the_scripts(page, draft.url("table", "items")):
        page.get_by_role("button", name="Pin to the side bar").click()
        page.locator(".side-bar details").get_by_role("link", name="Channels").click()
    expect(page.locator("h1")).to_have_text("Channels")
    expect(page.locator("#pinned-pages a")).to_have_text(["Items"])


def test_a_link_alone_does_not_wait(page, draft):
    with before_the_scripts(page, draft.url("overview")):
        page.locator(".side-bar details").get_by_role("link", name="Channels").click()
        expect(page.locator("h1")).to_have_text("Channels")
