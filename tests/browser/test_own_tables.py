"""The grid and the row's page on a team's own tables."""

import re

import pytest
from playwright.sync_api import expect

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.browser.grid import Grid
from tests.building import add, change, delete, save, stored
from tests.own_tables import cells, own_table
from tests.shop.shipping.steps import go_live


@pytest.fixture
def page(open_page, heroes, designer):
    return open_page(designer)


def test_no_option_looks_chosen_while_those_for_the_next_letter_are_on_their_way(page, heroes):
    grid = Grid(page, heroes, "heroes", "bo", "ultimate")
    expect(grid.active).to_have_text("Heal 2")
    chosen = page.locator("#cell-options [aria-selected=true]")
    page.keyboard.type("sla")
    expect(chosen).to_have_text("Slash 1")
    page.route("**/options/?*", lambda route: None)
    page.keyboard.type("s")
    expect(chosen).to_have_count(0)
    expect(page.locator("#cell-options")).to_be_visible()


def test_a_reference_is_typed_by_name_and_leads_to_a_form_that_keeps_typing(page, heroes):
    grid = Grid(page, heroes, "heroes", "bo", "ultimate")
    expect(grid.active).to_have_text("Heal 2")
    page.keyboard.type("sla")
    expect(page.locator("#cell-options [aria-selected=true]")).to_have_text("Slash 1")
    grid.press("Tab")
    grid.type("Ari, nobody", then="Shift+Tab")
    expect(grid.cell("bo", "rivals").locator(".missing")).to_have_text("nobody")
    save(heroes, change("skills", 1, name="Cleave"))
    expect(grid.active).to_have_text("Cleave 1")

    grid.press("Alt+Enter")
    expect(page.locator("h1")).to_contain_text("Cleave (1)")
    page.get_by_label("power").fill("4")
    save(heroes, change("skills", 1, name="Chop", power=2))
    expect(page.get_by_label("name", exact=True)).to_have_value("Chop")
    grid.press("Enter")
    expect(page.locator(".field-problem").first).to_contain_text("from “1.5” to “2”")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".alert-success")).to_be_visible()
    assert cells(stored(heroes), "skills")[1] == (1, "Chop", 4)


def test_a_first_child_row_is_added_from_its_parent_s_page(page, heroes):
    save(heroes, add("heroes", id="cy"))
    grid = Grid(page, heroes, "heroes", "cy", "id")
    grid.press("Alt+Shift+Enter")
    page.get_by_role("link", name="Add row").click()
    expect(grid.active).to_have_text("")
    grid.type("1")
    expect(page.locator("#grid [data-uid] > [tabulator-field=c0]").first).to_contain_text("cy")
    grid.wait_until()
    assert cells(stored(heroes), "hero_skills")[-1] == ("cy", 1, None)


def test_rows_without_a_key_are_inserted_pasted_moved_and_taken_back(page, heroes):
    grid = Grid(page, heroes, "tips")
    texts = page.locator("#grid [data-uid] > [tabulator-field=c0]")
    grid.press("ArrowDown", "Shift+ArrowDown", "Control+i", "ArrowDown")
    grid.type("Second", then="ArrowUp")
    grid.paste("First\t5")
    grid.press("Alt+Shift+ArrowUp")
    expect(texts).to_have_text(["First", "Rest", "Second", "Rest", "Block", ""])
    assert [text for text, _ in cells(stored(heroes), "tips")] == ["First", "Rest", "Second", "Rest", "Block"]
    grid.press("Control+z")
    expect(texts).to_have_text(["Rest", "First", "Second", "Rest", "Block", ""])


def test_typing_outlives_a_colleague_s_renames_and_a_deletion_is_told(page, heroes):
    grid = Grid(page, heroes, "tips")
    grid.press("ArrowRight")
    page.keyboard.type("7")
    save(heroes, change("own_columns", ("tips", "weight"), name="chance"))
    save(heroes, change("own_tables", "tips", name="hints"))
    grid.press("Enter")
    expect(page).to_have_url(re.compile("/tables/hints/"))
    grid.wait_until()
    assert cells(stored(heroes), "hints")[0] == ("Rest", 7)
    save(heroes, delete("own_tables", "hints"))
    expect(page.locator("#grid-table-gone")).to_be_visible()


def test_a_wide_table_s_columns_are_found_charted_and_kept_as_a_view(page, open_page, heroes, viewer):
    columns = {f"stat_{at}": "whole" for at in range(97)} | {"hero": "text", "level": "whole", "gold": "big"}
    rows = [(*range(level, level + 97), "ari", level, 10**level) for level in range(1, 4)]
    edits = [add("modules", module="shop", on=False)(None), *own_table("growth", columns, rows, key=("hero", "level"))]
    apply_edits(heroes, edits, author=None, door=Door.GRID)
    go_live(heroes)
    grid = Grid(page, heroes, "growth")
    grid.press("Control+g")
    grid.type("stat 90")
    expect(grid.active).to_have_text("91")
    for cell in (grid.active, grid.cell(("ari", 1), "hero"), grid.cell(("ari", 1), "level")):
        expect(cell).to_be_in_viewport()
    grid.type("500")
    grid.command("chart")
    expect(page.locator("#column-chart figcaption")).to_have_text("Points: 3. New or changed since Release 1: 1.")

    grid.press("Control+g")
    page.locator("#column-input").fill("stat_90, gold")
    grid.command("showFoundColumns")
    page.locator(".view-menu summary").click()
    page.get_by_label("Name of the view").fill("Costs")
    grid.press("Enter")
    expect(page.locator(".view-menu summary")).to_have_text("Costs")
    theirs = open_page(viewer)
    theirs.goto(page.url)
    expect(theirs.locator(".heading > span")).to_have_text(["hero", "level", "stat_90", "gold"])
    expect(theirs.get_by_label("Against")).to_have_value("level")
