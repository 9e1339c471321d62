"""Undo and redo of work that waits to be saved, and typing that overtakes an undo."""

from playwright.sync_api import expect

from tests.browser.grid import Grid, HeldRequests
from tests.building import change, save


def prices(grid):
    return [grid.row(tier).price for tier in (1, 2, 3)]


def test_a_waiting_paste_and_its_mends_are_steps_in_order_with_the_saved_ones(page, draft):
    grid = Grid(page, draft, "tiers", 1, "arcane_percent")
    grid.type("55")
    grid.cell(1, "Price").click()
    grid.paste("20\nabc\nxyz\n")
    expect(grid.marked("bad")).to_have_text(["abc", "xyz"])
    grid.cell(2, "Arcane percent").click()
    grid.type("155")
    grid.cell(2, "Price").click()
    grid.type("40")
    states = [
        ["18", "50", "42", "150", "90"],
        ["18", "55", "42", "150", "90"],
        ["20", "55", "abc", "150", "xyz"],
        ["20", "55", "abc", "155", "xyz"],
        ["20", "55", "40", "155", "xyz"],
    ]
    cells = page.locator("#grid .tabulator-cell:is([tabulator-field=c1], [tabulator-field=c2])")
    for key, passed in (("Control+z", states[-2::-1]), ("Control+y", states[1:])):
        for state in passed:
            grid.press(key)
            expect(cells).to_have_text([*state, "300", "", ""])
    assert prices(grid) == [18, 42, 90]

    grid.type("80")
    grid.wait_until()
    assert prices(grid) == [20, 40, 80]
    grid.press("Control+z", "Control+z")
    expect(cells).to_have_text([*states[1], "300", "", ""])
    grid.wait_until()


def test_a_half_filled_row_comes_back_after_undo_delete_and_discard(page, draft):
    grid = Grid(page, draft, "tiers")
    grid.command("add")
    grid.type("4", "Tab")
    for take_away, bring_back in (
        (lambda: grid.press("Control+z"), "Control+y"),
        (lambda: grid.press("Control+Delete"), "Control+z"),
        (page.get_by_role("button", name="Discard my values").click, "Control+z"),
    ):
        expect(grid.marked("needed")).to_have_count(1)
        grid.marked("needed").click()
        take_away()
        grid.wait_until()
        expect(grid.marked("unsaved")).to_have_count(0)
        grid.press(bring_back)
    grid.marked("needed").click()
    grid.type("120")
    grid.wait_until()
    assert grid.row(4).price == 120


def test_entries_are_undone_and_redone_while_the_server_is_away(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    page.route("**/edits/", lambda route: route.abort("connectionrefused"))
    for text in ("25", "45", "95"):
        grid.type(text)
    grid.press("Control+z", "Control+z")
    expect(grid.marked("unsaved")).to_have_text(["25"])
    grid.press("Control+y")
    expect(grid.marked("unsaved")).to_have_text(["25", "45"])
    page.unroute("**/edits/")
    grid.wait_until()
    assert prices(grid) == [25, 45, 90]
    grid.press("Control+y")
    expect(grid.cell(3, "Price")).to_have_text("95")
    grid.wait_until()
    assert prices(grid) == [25, 45, 95]


def test_typing_that_overtakes_one_s_own_undo_conflicts_only_with_a_colleague(page, draft, designer, colleague):
    save(draft, *(change("tiers", tier, price=500) for tier in (1, 2, 3)), author=designer)
    grid = Grid(page, draft, "tiers", 1, "price")
    with HeldRequests(page, "**/undo/"):
        grid.press("Control+z")
        grid.type("30")
        grid.type("500")
        page.keyboard.type("70")
    expect(grid.cell(3, "Price")).to_have_text("90")
    grid.press("Enter")
    grid.wait_until()
    assert prices(grid) == [30, 500, 70]

    with HeldRequests(page, "**/undo/"):
        grid.press("Control+z")
        grid.cell(1, "Price").click()
        grid.type("31")
        save(draft, change("tiers", 1, price=99), author=colleague)
    expect(page.locator("#conflict-dialog td")).to_have_text(["Tier 1 › Price", "30", "99", "31"])


def test_what_one_s_own_save_changes_by_the_way_is_no_conflict(page, draft):
    """A new value makes a stated row a designed one."""
    grid = Grid(page, draft, "gear_prices", 1, "gold")
    with HeldRequests(page, "**/edits/"):
        grid.type("6")
        grid.cell(1, "Source").click()
        grid.type("placeholder")
    grid.wait_until()
    assert (grid.row(1).gold, grid.row(1).source) == (6, "placeholder")
