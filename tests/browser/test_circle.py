import re

from playwright.sync_api import expect

from economy.modules.academy.circle.cell import cell_odds
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.subjects import find_subject
from economy.text.chances import percent
from tests.building import change, row_of, save, stored


def test_the_preview_follows_typing_and_its_address_reproduces_it(page, draft):
    def expect_shop(reroll):
        offers = circle_of(stored(draft)).offers(7, "forge", 42, reroll)
        expect(page.locator("#offers code")).to_have_text([offer.item.id for offer in offers])

    page.goto(draft.url("circle"))
    page.fill("[name=floor]", "77")
    expect(page.get_by_role("alert")).to_contain_text("is not from 1 to 30")
    page.fill("[name=floor]", "7")
    page.select_option("[name=biome]", "forge")
    page.fill("[name=seed]", "42")
    expect_shop(0)
    page.reload()
    expect_shop(0)
    page.click("#reroll")
    expect_shop(1)
    expect(page.locator("#reroll")).to_have_text("Reroll for 8 Ochl")


def test_a_what_if_outlives_a_visit_to_another_tab(page, draft):
    page.goto(draft.url("odds_what_if", item="bow.basic"))
    page.get_by_label("Weight of Novice Bow").fill("500")
    expect(page.locator("#apply ins")).to_have_text("500")
    page.get_by_role("link", name="Why?").click()
    expect(page.locator("#factors tbody tr").first).to_contain_text("500")
    page.fill("[name=floor]", "5")
    expect(page.locator("#factors")).to_contain_text("from floor 5")
    page.get_by_role("link", name="What if", exact=True).click()
    expect(page.get_by_label("Weight of Novice Bow")).to_have_value("500")


def test_a_what_if_follows_typing_and_is_applied(page, draft):
    page.goto(draft.url("odds_what_if"))
    weight = page.get_by_label("Weight of Novice Bow")
    weight.click()
    for typed in ("5", "50", "500"):
        page.keyboard.type(typed[-1])
        expect(page.locator("#apply ins")).to_have_text(typed)
    with page.expect_request(lambda request: "what-if" in request.url) as asked:
        page.keyboard.press("Enter")
    assert not asked.value.is_navigation_request() and asked.value.url.count("items.") == 1
    page.fill("#apply-reason", "More bows")
    save(draft, change("items", "bow.basic", weight=12))
    expect(page.locator("#apply del")).to_have_text("12")
    promised = page.locator("#item-shifts tr", has=weight).locator("td").nth(4).inner_text()
    page.get_by_role("button", name="Apply as one change set").click()
    expect(page.locator(".alert-success")).to_contain_text("Applied as revision")
    bow = row_of(stored(draft), "items", "bow.basic")
    assert (bow.weight, percent(cell_odds(stored(draft), 1, "forest").chance_of_item(bow))) == (500, promised)
    assert draft.change_sets.get(revision=draft.revision).reason == "More bows"


def test_the_odds_beside_a_grid_follow_the_row_and_each_edit(page, draft):
    def expect_chance(floor):
        cell = cell_odds(stored(draft), floor, "forge")
        expect(page.locator("#subject-chance")).to_have_text(
            percent(cell.chance_of_any(find_subject(stored(draft), "tag:fire")))
        )

    uid = row_of(stored(draft), "biome_weights", ("forge", "fire")).uid
    page.goto(draft.url("table", "biome_weights", row=uid, column="percent"))
    expect_chance(1)
    page.fill(".odds-panel [name=floor]", "12")
    page.keyboard.press("Enter")
    expect_chance(12)
    page.focus("#cell-input")
    page.keyboard.type("50")
    page.keyboard.press("Tab")
    expect(page.locator(".panel-subject .fall")).to_have_text(re.compile(r"▼ \d"))
    expect_chance(12)
