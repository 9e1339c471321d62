from playwright.sync_api import expect

from economy.changes.diff import diff
from shop.sheets.exporting import table_file
from shop.sheets.resources import TableResource
from tests.browser.grid import Grid
from tests.building import add, change, save, stored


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


def downloaded(draft, table):
    """The lines of the table's download, as a spreadsheet copies them."""
    return table_file(TableResource(stored(draft), table), "tsv").decode("utf-8-sig").splitlines(keepends=True)


def test_rows_in_a_download_s_layout_keep_their_source_and_note(page, draft):
    grid = Grid(page, draft, "tiers")
    grid.command("add")
    grid.paste("4\t120\t310\tplaceholder\tguess\tprice\r\n")
    grid.hide("Arcane percent")
    grid.command("add")
    grid.paste("5\t130\t320\t\tno source\r\n")
    grid.command("add")
    grid.paste(downloaded(draft, "tiers")[0] + "6\t140\t330\tstated\theaded\t\r\n")
    expect(page.locator("#grid-count")).to_have_text("Rows: 6")
    rows = [grid.row(tier) for tier in (4, 5, 6)]
    assert [(row.arcane_percent, row.source, row.note, row.unconfirmed) for row in rows] == [
        (310, "placeholder", "guess", ("price",)),
        (320, "designed", "no source", ()),
        (330, "stated", "headed", ()),
    ]


def test_rows_in_the_screen_s_layout_keep_them_too(page, draft):
    grid = Grid(page, draft, "gear_prices", 1, "gold")
    grid.press("Shift+End")
    through_a_spreadsheet = grid.copy()
    grid.press("ArrowDown", "Control+v", "ArrowDown")
    expect(grid.cell(2, "Gold")).to_have_text("5")
    grid.paste(through_a_spreadsheet)
    expect(grid.cell(3, "Gold")).to_have_text("5")
    grid.wait_until()
    assert [grid.row(tier).note for tier in (2, 3)] == [grid.row(1).note] * 2


def test_under_a_header_row_columns_go_by_name_and_rows_by_key(page, draft):
    before = stored(draft)
    grid = Grid(page, draft, "items", sort="weight", q="orb.")
    grid.paste("".join(downloaded(draft, "items")))
    expect(page.locator("#toasts")).to_contain_text("Rows found by their key: 79. New rows: 0.")
    grid.wait_until()
    assert stored(draft) == before
    grid.paste("weight\tid\tcolour\n3\trope.silk\tred\n")
    expect(page.locator("#refusal-dialog")).to_contain_text("“colour”")
    grid.press("Escape")
    grid.paste("가중치\t아이템 ID\n3\trope.silk\nheavy\tbow.basic\n")
    expect(grid.marked("bad")).to_have_text("heavy")
    grid.marked("bad").click()
    grid.type("4")
    grid.wait_until()
    assert (grid.row("rope.silk").weight, grid.row("bow.basic").weight) == (3, 4)


def test_quotes_that_a_spreadsheet_has_not_quoted_stay_in_their_cells(page, draft):
    grid = Grid(page, draft, "biomes", "forest", "name")
    html = """<table><tr><td style="color:red">&quot;Big</td><td>5"</td><tr><td>a "b"<br>c</td><td>"d"</td></table>"""
    grid.paste('"Big\t5"\n"a ""b""\nc"\t"d"', html)
    expect(grid.cell("forge", "English name")).to_have_text('"d"')
    grid.wait_until()
    names = [(grid.row(id).name, grid.row(id).name_en) for id in ("forest", "forge")]
    assert names == [('"Big', '5"'), ('a "b"\nc', '"d"')]
    grid.paste('"Tall\t6"\ne\tf')
    expect(grid.cell("forest", "English name")).to_have_text('6"')


def test_whole_rows_in_another_order_than_the_screen_s_swap_no_ids(page, draft):
    before = stored(draft)
    grid = Grid(page, draft, "biomes", sort="id", descending=1)
    grid.paste("".join(downloaded(draft, "biomes")[1:]).replace("Mosswood", "Moss"))
    expect(grid.cell("forest", "English name")).to_have_text("Moss")
    grid.wait_until()
    assert [(each.key, *each.cells()) for each in diff(before, stored(draft))] == [("forest", "name_en", "unconfirmed")]


def test_a_pasted_download_overrides_only_what_it_names(page, draft):
    formula = add("formulas", table="gear_prices", column="gold", formula="tier * base")
    save(draft, add("constants", name="base", value="5"), formula)
    save(draft, change("gear_prices", 2, gold=11))
    header, *lines = downloaded(draft, "gear_prices")
    for block in ([header, *lines], lines):
        save(draft, change("constants", "base", value="100"), change("gear_prices", 2, gold=""))
        save(draft, change("gear_prices", 3, gold=1))
        grid = Grid(page, draft, "gear_prices", 1, "tier")
        grid.paste("".join(block))
        expect(page.locator("#toasts")).to_contain_text("follow their formula: 2.")
        expect(grid.marked("computed")).to_have_text(["100", "300", ""])
        assert [(row.gold, row.overrides) for row in map(grid.row, (1, 2, 3))] == [
            (100, ()),
            (11, ("gold",)),
            (300, ()),
        ]
    grid.paste("tier\tgold\toverrides\n1\t7\tglod\n")
    expect(page.locator("#refusal-dialog")).to_contain_text("Row 2 of the paste names a column")
