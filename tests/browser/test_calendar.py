"""A live game's week, planned in a browser."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from economy.tables import timing
from shop.actions.edit import apply_edits
from shop.models import Door
from tests.browser.accessibility import violations
from tests.browser.grid import Grid
from tests.building import add, change, row_of, save, stored
from tests.own_tables import own_table


@pytest.fixture(autouse=True)
def a_wednesday(draft, monkeypatch):
    monkeypatch.setattr(timing, "now", lambda: datetime(2099, 1, 7, 12, tzinfo=UTC))
    save(draft, add("modules", module="calendar"))


def new_event(page, name, preset, share="100"):
    """From the menu at the top of a table, to which it comes back."""
    page.locator("#viewpoint-menu > summary").click()
    page.get_by_role("link", name="New event…").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Share of players").fill(share)
    page.get_by_role("button", name=preset, exact=True).click()
    page.get_by_role("button", name="Add it and edit as of it").click()
    expect(page.locator("#viewpoint-bar")).to_contain_text(f"Editing as of {name}")
    expect(page.locator("#grid [data-state~=active]")).to_be_visible()


def test_a_sale_a_limited_item_and_a_price_test_are_made_in_the_grid_and_seen_at_their_times(page, draft):
    bar, content = page.locator("#viewpoint-bar"), page.locator("#content")

    def go_to(subject, tab=None):
        page.locator(".side-bar details").get_by_role("link", name=subject, exact=True).click()
        if tab:
            page.locator(".subject-tabs").get_by_role("link", name=tab, exact=True).click()

    grid = Grid(page, draft, "gold_prices", "dagger.basic", "price")
    new_event(page, "Weapon sale", "Next weekend")
    grid.press("Shift+ArrowDown", "Shift+ArrowDown", "Control+b")
    page.keyboard.type("-20")
    expect(page.locator("#bulk-preview")).to_contain_text("3 cells would change")
    grid.press("Enter")
    expect(grid.cell("dagger.basic", "Price")).to_have_text("220 176")
    expect(bar).to_contain_text("3 changes")
    assert {(each.how, each.value) for each in stored(draft).rows("event_changes")} == {("percent", "80")}
    assert violations(page) == []
    page.locator("#cell-details").get_by_role("button", name="Take back").click()
    expect(grid.cell("dagger.basic", "Price")).to_have_text("220")
    grid.press("Control+z")
    expect(grid.cell("dagger.basic", "Price")).to_have_text("220 176")

    go_to("Items")
    expect(page.locator("#grid-count")).to_contain_text("79")
    grid.command("add")
    grid.paste("frost.blade\t서리검\tFrost Blade\tweapon\t1\trare\t\tTRUE\tFALSE\tFALSE\t100000")
    expect(grid.marked("noted")).to_have_attribute("title", "Exists only during Weapon sale.")

    go_to("Summon circle", "Tiers")
    new_event(page, "Dearer", "Next week", share="10")
    grid.press("ArrowRight")
    grid.type("25")
    expect(grid.marked("changed")).to_have_text("18 25")

    go_to("Players")
    page.locator("#viewpoint-menu > summary").click()
    page.get_by_label("Look at a time").fill("2099-01-10 12:00")
    page.keyboard.press("Enter")
    expect(bar).to_contain_text("The game on 2099-01-10 (Sat) 12:00")
    expect(content).to_contain_text("176")
    go_to("Summon circle")
    expect(page.locator("#offers")).to_contain_text("Frost Blade")
    page.get_by_label("The next change").click()
    expect(page.locator(".offer-price").first).to_have_text("19")
    expect(content).not_to_contain_text("Frost Blade")
    page.get_by_role("link", name="Not in Dearer").click()
    expect(page.locator(".offer-price").first).to_have_text("26")
    page.get_by_label("Floor").fill("2")
    expect(page).to_have_url(re.compile(r"main@2099-01-12T00:00,dearer/circle/\?floor=2"))
    page.get_by_role("link", name="Back to the usual data").click()
    expect(page).to_have_url(re.compile(r"main/circle/\?floor=2"))


def test_a_bar_is_dragged_resized_and_moved_by_keyboard_while_a_colleague_edits(page, draft, colleague):
    dates = {"starts": "2099-01-10 10:00", "ends": "2099-01-17 10:00"}
    save(
        draft,
        add("events", id="sale", name="Sale", **dates),
        add("events", id="long", name="Long", starts="2099-01-01"),
    )
    page.goto(draft.url("calendar"))
    bar_id = f"#bar-{row_of(stored(draft), 'events', 'sale').uid}"
    bar, day = page.locator(bar_id), page.locator("#new-lane").bounding_box()["width"] / 42

    def drag(selector, part, days):
        # In one step, since the calendar is redrawn after each save.
        box = page.evaluate("selector => document.querySelector(selector).getBoundingClientRect().toJSON()", selector)
        x, y = box["x"] + 3 + part * (box["width"] - 6), box["y"] + 10
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + days * day, y, steps=3)
        page.mouse.up()

    def expect_days(first, last):
        expect(bar).to_have_attribute("title", re.compile(rf"01-{first} \(...\) 10:00 – 2099-01-{last} \(...\) 10:00"))
        expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0)

    drag(bar_id, 0.5, 2)
    expect_days(12, 19)
    drag(bar_id, 1, 3)
    expect_days(12, 22)
    bar.focus()
    for key in ("ArrowLeft", "ArrowLeft", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect_days(10, 21)
    expect(bar).to_be_focused()
    page.keyboard.press("Control+z")
    expect_days(12, 22)
    assert violations(page) == []

    page.get_by_label("Name", exact=True).fill("Winter Sale")
    save(draft, change("events", "sale", ends="2099-01-23 10:00"), author=colleague)
    expect_days(12, 23)
    page.get_by_role("button", name="Save").click()
    expect(bar).to_contain_text("Winter Sale")
    assert row_of(stored(draft), "events", "sale").ends == "2099-01-23T01:00:00Z"

    drag("#new-lane", 0, 2)
    expect(page.get_by_label("Ends")).to_have_value("2099-01-08 00:00")


def test_a_sale_reaches_weapons_that_go_by_their_tiers_price_and_review_tells_it_in_words(page, draft):
    def take_20_off(grid):
        grid.press("Control+b")
        page.keyboard.type("-20")
        return page.locator("#bulk-preview")

    save(draft, change("items", "bow.basic", weight=100000))
    grid = Grid(page, draft, "items", "bow.basic", "circle_price")
    expect(take_20_off(grid)).to_contain_text("1 cell is empty, and stays empty")
    grid.press("Escape")
    new_event(page, "Weapon sale", "Next weekend")
    grid.cell("bow.basic", "Circle price").click()
    expect(take_20_off(grid)).to_contain_text(re.compile(r"one price for all floors.*19–30\s+15", re.S))
    grid.press("Enter")
    expect(grid.cell("bow.basic", "Circle price")).to_have_text("empty 15")
    expect(page.locator("#viewpoint-bar")).to_contain_text("1 change")
    page.goto(draft.url_from("@2099-01-10T12:00", "circle"))
    expect(page.locator("#offers > *", has_text="Novice Bow").locator(".offer-price")).to_contain_text("15")
    page.goto(draft.url("review"))
    line = page.locator("#differences tr", has_text="Weapon sale: Items › Novice Bow (bow.basic) › Circle price")
    expect(line).to_contain_text("set to 15")


def test_a_column_grows_when_a_later_change_needs_more_room_than_the_first(page, draft):
    packs = own_table("packs", {"id": "text", "price": "whole"}, [("small", 5), ("large", 1_250_000)])
    apply_edits(draft, packs, author=None, door=Door.GRID)
    grid = Grid(page, draft, "packs", "small", "price")
    new_event(page, "Sale", "Next weekend")
    grid.type("-20%")
    expect(grid.cell("small", "price")).to_have_text("5 4")
    grid.type("-20%")
    large = grid.cell("large", "price")
    expect(large).to_have_text("1,250,000 1,000,000")
    assert large.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
