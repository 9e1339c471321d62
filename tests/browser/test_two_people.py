"""Colleagues' changes, conflicts, and saves that fail."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.grid import Grid, HeldRequests
from tests.building import change, save
from tests.conftest import PASSWORD
from tests.shop.shipping.steps import go_live


def test_a_colleague_s_change_appears_without_disturbing_the_cell_being_typed_in(page, draft, colleague):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.keyboard.type("12")
    save(draft, change("tiers", 1, arcane_percent=77), author=colleague)
    expect(grid.cell(1, "Arcane percent")).to_have_text("77")
    grid.type("3")
    grid.wait_until()
    assert (grid.row(1).price, grid.row(1).arcane_percent) == (123, 77)


@pytest.mark.parametrize(("choice", "price"), [("Use mine", 25), ("Keep theirs", 99)])
def test_the_conflict_dialog_shows_both_values_and_takes_a_choice(page, draft, colleague, choice, price):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.keyboard.type("25")
    save(draft, change("tiers", 1, price=99), author=colleague)
    expect(grid.cell(1, "Price")).to_have_text("99")
    grid.press("Enter")
    expect(page.locator("#conflict-dialog td")).to_have_text(["Tier 1 › Price", "18", "99", "25"])
    assert grid.row(1).price == 99
    if choice == "Use mine":
        assert violations(page) == []
    page.get_by_role("button", name=choice).click()
    grid.wait_until()
    expect(grid.cell(1, "Price")).to_have_text(str(price))
    assert grid.row(1).price == price


def test_undo_offers_to_pass_over_a_cell_that_a_colleague_has_changed_since(page, draft, designer, colleague):
    save(draft, change("tiers", 1, price=19), author=designer)
    save(draft, change("tiers", 2, price=43), author=designer)
    save(draft, change("tiers", 2, price=44), author=colleague)
    grid = Grid(page, draft, "tiers", 1, "price")
    grid.press("Control+z")
    page.get_by_role("button", name="Leave it, and undo my change before it").click()
    expect(grid.cell(1, "Price")).to_have_text("18")
    assert grid.row(2).price == 44


def test_a_value_stays_marked_unsaved_while_the_server_is_away(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.route("**/edits/", lambda route: route.abort("connectionrefused"))
    grid.type("25")
    grid.type("45")
    expect(grid.marked("unsaved")).to_have_text(["25", "45"])
    page.unroute("**/edits/")
    grid.wait_until()
    assert (grid.row(1).price, grid.row(2).price) == (25, 45)


def test_a_value_stays_marked_unsaved_until_the_designer_has_signed_in_again(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.keyboard.type("25")
    Session.objects.all().delete()
    grid.press("Enter")
    expect(grid.marked("unsaved")).to_have_text("25")
    expect(page.locator("#grid-banner")).to_contain_text("Your sign-in has expired. Your values stay here")
    page.get_by_role("button", name="Sign in again").click()
    page.fill("#password", PASSWORD)
    page.press("#password", "Enter")
    grid.wait_until()
    expect(page.locator("#cell-input")).to_be_focused()
    assert grid.row(1).price == 25


def test_a_value_waits_out_a_full_disk_under_a_banner_that_names_it(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.route("**/edits/", lambda route: route.fulfill(status=503, json={"error": "The disk is full."}))
    grid.type("25")
    expect(page.locator("#grid-banner")).to_contain_text("The disk is full. Your values stay here")
    page.unroute("**/edits/")
    grid.wait_until()
    assert grid.row(1).price == 25


def test_a_conflict_with_one_s_own_other_tab_shows_what_was_seen(page, draft, designer):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.keyboard.type("25")
    with HeldRequests(page, "**/pulse/"):
        save(draft, change("tiers", 1, price=99), author=designer)
        grid.press("Enter")
        expect(page.locator("#conflict-dialog td")).to_have_text(["Tier 1 › Price", "18", "99", "25"])


def test_an_open_overview_follows_a_colleague_s_promotion(page, draft):
    page.goto(draft.url("overview"))
    expect(page.locator("#players-have")).to_contain_text("Nothing yet")
    go_live(draft)
    expect(page.locator("#players-have")).to_contain_text("Release 1")
