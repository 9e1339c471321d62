"""The grid says why something is not saved, and shows where."""

from playwright.sync_api import expect

from shop.actions.drafts import delete_draft, fork_draft
from tests.browser.accessibility import violations
from tests.browser.grid import Grid
from tests.building import delete, save


def test_every_refused_row_of_a_paste_is_listed_and_the_first_is_in_sight(page, draft):
    grid = Grid(page, draft, "tiers")
    grid.command("add")
    grid.paste("".join(f"{tier}\t{'x' if tier > 95 else 9}\n" for tier in range(4, 101)))
    lines = page.locator("#grid-banner li button")
    expect(lines).to_have_text([f"Row {row}, Price" for row in range(96, 101)])
    expect(grid.marked("bad").first).to_be_in_viewport(ratio=0.9)
    assert violations(page) == []
    lines.last.click()
    expect(grid.active).to_be_in_viewport(ratio=0.9)
    grid.type("7")
    expect(lines).to_have_count(4)


def test_a_hidden_column_that_blocks_a_new_row_is_named_and_can_be_shown(page, draft):
    grid = Grid(page, draft, "tiers")
    grid.hide("Price")
    grid.command("add")
    grid.type("4")
    expect(page.locator("#grid-banner")).to_contain_text("a column that is hidden: Price")
    page.get_by_role("button", name="Show this hidden column").click()
    grid.type("120")
    grid.wait_until()
    assert grid.row(4).price == 120


def test_a_save_that_fails_names_its_own_cause(page, draft, designer, settings):
    fork = fork_draft(draft, "fork", author=designer)
    grid, banner = Grid(page, fork, "tiers", 1, "price"), page.locator("#grid-banner")

    def refused(cause):
        grid.cell(1, "Price").click()
        grid.type("25")
        expect(banner).to_contain_text(cause)
        expect(grid.marked("unsaved")).to_have_text("25")
        said = banner.inner_text()
        grid.press("Control+z")
        expect(banner).to_be_hidden()
        return said

    def proxy_answers(status):
        page.route("**/edits/", lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>"))

    proxy_answers(413)
    assert "smaller parts" in refused("more than the server in front of shopsmith takes")
    proxy_answers(502)
    assert "Import" not in refused("does not answer. Your values stay here")
    page.unroute("**/edits/")
    most, settings.DATA_UPLOAD_MAX_MEMORY_SIZE = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, 10
    assert "marked cells" not in refused("the most that can be sent at once")
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = most
    delete_draft(fork, author=designer)
    cell = page.locator("#grid .tabulator-cell[tabulator-field=c1]").first
    cell.click()
    grid.type("25")
    expect(banner).to_contain_text("deleted")
    expect(banner).not_to_contain_text("Import")
    designer.memberships.all().delete()
    expect(banner).to_contain_text("member")
    cell.click()
    assert grid.copy() == "25\n"


def test_rows_that_cannot_be_loaded_say_so_and_come_later(page, draft):
    page.route("**/rows/*", lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>"))
    page.goto(draft.url("table", "tiers"))
    expect(page.locator("#grid-banner")).to_contain_text("The server does not answer.")
    page.unroute("**/rows/*")
    expect(page.locator("#grid-count")).to_have_text("Rows: 3")
    expect(page.locator("#grid-banner")).to_be_hidden()


def test_a_link_to_a_deleted_row_selects_no_other(page, draft):
    grid = Grid(page, draft, "gear_prices", 3, "gold")
    address = page.url
    gone = save(draft, delete("gear_prices", 3))
    page.goto(address)
    expect(page.locator("#grid-row-gone")).to_be_visible()
    grid.type("7")
    grid.paste("7")
    expect(grid.active).to_have_count(0)
    grid.press("ArrowDown")
    expect(grid.active).to_have_text("1")
    expect(page.locator("#grid-row-gone")).to_be_hidden()
    assert draft.change_sets.first() == gone
