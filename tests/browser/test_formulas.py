"""Writing a formula, typing over it, and dragging a constant."""

import pytest
from playwright.sync_api import expect

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.browser.accessibility import violations
from tests.browser.grid import Grid, HeldRequests
from tests.building import add, change, row_of, save, stored
from tests.own_tables import own_table


@pytest.fixture
def page(open_page, heroes, designer):
    return open_page(designer)


@pytest.fixture
def computed(heroes):
    save(heroes, add("constants", name="base", value="100"), add("constants", name="other", value="1"))
    save(heroes, add("formulas", table="heroes", column="hp", formula="ultimate.power * base"))
    return heroes


def test_a_formula_is_typed_in_a_cell_completed_previewed_and_taken_back(page, heroes):
    grid = Grid(page, heroes, "heroes", "bo", "hp")
    page.keyboard.type("=ultimate.po")
    expect(page.locator(".formula-options [aria-selected=true]")).to_contain_text("power")
    grid.press("Tab")
    page.keyboard.type(" * scale")
    expect(page.locator(".formula-copy mark")).to_have_text("scale")
    grid.press("Enter")
    page.keyboard.type("10")
    expect(page.locator("#formula-preview ins")).to_have_text(["5", "15"])
    assert not violations(page)
    grid.press("Enter")
    expect(grid.marked("computed")).to_have_text(["5", "15", ""])
    expect(page.locator(".cell-sources li")).to_have_text(["ultimate.power 0.5", "scale 10"])
    grid.press("Control+z")
    expect(grid.active).to_have_text("80")
    expect(grid.marked("computed")).to_have_count(0)

    page.keyboard.type("=hp*1.1")
    expect(page.get_by_role("button", name="Only this cell: 88")).to_be_enabled()
    grid.press("Alt+Enter", "ArrowLeft")
    page.keyboard.type("=^_^=")
    page.get_by_role("button", name="Enter it as text").click()
    grid.wait_until()
    assert [grid.row("bo").extra[name] for name in ("name", "hp")] == ["=^_^=", 88]


def test_an_enter_that_comes_before_the_preview_waits_for_it(page, heroes):
    grid = Grid(page, heroes, "heroes", "bo", "hp")
    with HeldRequests(page, "**/formula/preview/"):
        grid.type("=6*7")
        expect(page.locator("#formula-save")).to_be_disabled()
    expect(grid.marked("computed")).to_have_text(["42", "42", ""])


def test_an_override_outlives_a_colleague_s_edit_until_it_follows_again(page, computed):
    grid = Grid(page, computed, "heroes", "bo", "hp")
    grid.type("7", then="Enter")
    expect(grid.marked("overridden")).to_have_text("7")
    save(computed, change("constants", "base", value="200"))
    expect(grid.active).to_have_text("300")
    grid.press("ArrowUp")
    page.click("#cell-follow")
    expect(grid.marked("computed")).to_have_text(["100", "300", ""])
    save(computed, change("skills", 2, power=0.001))
    expect(grid.marked("failed")).to_have_text("100")
    expect(page.locator("#cell-details [data-code=formula-error]")).to_contain_text("ROUND")

    page.get_by_role("button", name="Formula of hp").click()
    expect(page.locator("#formula-input")).to_have_value("ultimate.power * base")
    page.get_by_role("button", name="Remove the formula").click()
    expect(grid.marked("computed")).to_have_count(0)
    expect(grid.active).to_have_text("100")


def test_a_colleague_s_formula_leaves_a_wide_table_where_it_is_scrolled_to(page, heroes):
    columns = {"id": "whole"} | {f"stat_{number}": "whole" for number in range(30)}
    apply_edits(heroes, own_table("wide", columns, [[1] * 31]), author=None, door=Door.GRID)
    grid = Grid(page, heroes, "wide", 1, "stat_25")
    grid.active.click()
    save(heroes, add("formulas", table="wide", column="stat_25", formula="id + 1"))
    expect(grid.active).to_have_text("2")
    expect(grid.active).to_be_in_viewport()
    expect(page.get_by_role("button", name="Formula of stat_25")).to_be_in_viewport()


def test_a_constant_is_dragged_previewed_and_saved_beside_a_colleague_s(page, computed):
    page.goto(computed.url("constants"))
    page.get_by_role("slider", name="base").focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#what-if-findings .finding")).to_have_count(2)
    page.keyboard.press("End")
    expect(page.locator(".formula-lines ins")).to_have_text(["100", "300"])
    expect(page.locator("#impact")).to_contain_text("Heroes › hp")
    assert page.url.endswith("?try.base=200") and not violations(page)
    save(computed, change("constants", "other", value="2"))
    expect(page.get_by_role("textbox", name="other")).to_have_value("2")
    expect(page.get_by_role("slider", name="base")).to_be_focused()
    expect(page.locator(".outdated")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#what-if .empty-state")).to_be_visible()
    assert [row_of(stored(computed), "constants", name).value for name in ("base", "other")] == ["200", "2"]
