"""The frame, without a mouse."""

from playwright.sync_api import expect

from tests.browser.grid import Grid


def test_the_question_mark_lists_the_shortcuts_but_can_be_typed(page, draft):
    grid = Grid(page, draft, "biomes", "forest", "name")
    grid.press("?")
    expect(page.locator("#keys-dialog")).to_contain_text("Ctrl+K")
    grid.press("Escape")
    grid.type("숲?")
    grid.wait_until()
    assert grid.row("forest").name == "숲?"


def test_tab_leaves_the_grid_backwards_and_comes_back(page, draft):
    Grid(page, draft, "biomes", "forest", "id")
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".heading .sort").last).to_be_focused()
    page.wait_for_selector(".tabulator-tableholder[tabindex='0']")
    page.keyboard.press("Tab")
    expect(page.locator("#cell-input")).to_be_focused()


def test_a_menu_gives_the_focus_back_and_closes_when_it_is_left(page, draft):
    page.goto(draft.url("history"))
    menu = page.locator(".draft-menu")
    menu.locator("summary").focus()
    for key in ("Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(menu.locator("summary")).to_be_focused()
    page.keyboard.press("Enter")
    expect(menu.locator(".menu-list")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    expect(menu.locator(".menu-list")).to_be_hidden()
