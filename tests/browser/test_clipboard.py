from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.building import change, save, stored


def test_excel_s_paste_is_one_change_and_its_last_line_end_blanks_nothing(page, draft):
    grid, revision = Grid(page, draft, "tiers", 1, "price"), draft.revision
    grid.paste("1,150\t60%\r\n43\t140\r\n")
    expect(grid.cell(1, "Price")).to_have_text("1,150")
    grid.wait_until()
    assert [(grid.row(tier).price, grid.row(tier).arcane_percent) for tier in (1, 2, 3)] == [
        (1150, 60),
        (43, 140),
        (90, 300),
    ]
    assert draft.revision == revision + 1


def test_pasting_past_the_end_adds_rows(page, draft):
    grid = Grid(page, draft, "biomes", "library", "id")
    grid.paste('library\t서고\nswamp\t"독\n늪"\n007\t"Bond" street\n')
    expect(page.locator("#grid-count")).to_have_text("Rows: 6")
    assert [grid.row(id).name for id in ("library", "swamp", "007")] == ["서고", "독\n늪", '"Bond" street']


def test_a_paste_with_bad_cells_saves_nothing_until_each_is_mended(page, draft):
    grid, before = Grid(page, draft, "tiers", 1, "price"), stored(draft)
    grid.paste("20\nabc\n11.5\n")
    expect(grid.marked("bad")).to_have_text(["abc", "11.5"])
    assert stored(draft) == before
    grid.cell(2, "Price").click()
    grid.type("40")
    expect(grid.marked("bad")).to_have_text(["11.5"])
    grid.type("80")
    grid.wait_until()
    assert [grid.row(tier).price for tier in (1, 2, 3)] == [20, 40, 80]


def test_copied_text_is_no_formula_and_comes_back_whole(page, draft):
    save(draft, change("biomes", "forest", name="=1+1", name_en="two\nlines"))
    grid = Grid(page, draft, "biomes", "forest", "name")
    grid.press("Shift+ArrowRight")
    assert grid.copy() == '\'=1+1\t"two\nlines"\n'
    grid.press("ArrowDown", "Control+v")
    expect(grid.cell("forge", "Name")).to_have_text("=1+1")
    grid.wait_until()
    assert grid.row("forge").name_en == "two\nlines"


def test_a_paste_of_over_50_000_cells_points_to_import(page, draft):
    Grid(page, draft, "tiers").paste("1\t2\n" * 25_001)
    expect(page.locator("#refusal-dialog")).to_contain_text("Use Import")
