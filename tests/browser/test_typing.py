"""Keys, Korean input, sorting, filtering and undo."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.grid import Grid, HeldRequests
from tests.building import row_of, stored


class InputMethod:
    """The events that Chromium gets from a Korean input method."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def _take(self, key):
        self.session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229})

    def compose(self, *stages):
        for text in stages:
            self._take("Process")
            self.session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})

    def finish(self, syllable, key=None):
        """The key first ends the syllable, and then arrives once more as a key of its own."""
        self._take(key or "Process")
        self.session.send("Input.insertText", {"text": syllable})
        if key:
            self.page.keyboard.press(key)

    def finish_as_safari(self, syllable):
        """The syllable is over by the time that its Enter arrives."""
        self.session.send("Input.insertText", {"text": syllable})
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
        self.session.send("Input.dispatchKeyEvent", enter)


def test_typing_down_a_column_and_along_a_row(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    grid.type("21", "Tab")
    grid.type("55")
    grid.type("44", "ArrowDown")
    grid.type("999", "Escape")
    grid.press("F2")
    grid.type("0")
    grid.wait_until()
    assert [(grid.row(tier).price, grid.row(tier).arcane_percent) for tier in (1, 2, 3)] == [
        (21, 55),
        (44, 150),
        (900, 300),
    ]


def test_korean_composition_keeps_its_first_syllable(page, draft):
    grid = Grid(page, draft, "items", "rope.silk", "name")
    korean = InputMethod(page)
    korean.compose("ㅂ", "바", "밧")
    korean.finish("밧")
    korean.compose("ㅈ", "주", "줄")
    korean.finish("줄", "Enter")
    korean.compose("ㅋ", "카", "칼")
    grid.cell("rope.silk", "ID").click()
    grid.wait_until()
    assert (grid.row("rope.silk").name, grid.row("scrap.gear").name) == ("밧줄", "칼")
    expect(page.locator("#cell-input")).to_have_value("")


@pytest.mark.parametrize("shortcut", ["Control+k", "Control+b"])
def test_the_cell_is_focused_anew_after_a_dialog(page, draft, shortcut):
    """Only a browser with a window leaves the caret in the closed dialog, so this looks for the remedy too."""
    grid, korean = Grid(page, draft, "items", "rope.silk", "name"), InputMethod(page)
    grid.press(shortcut)
    expect(page.locator("dialog[open] :focus")).to_be_visible()
    cell = page.locator("#cell-input")
    cell.evaluate("cell => cell.addEventListener('focus', (event) => (cell.dataset.afresh = !event.relatedTarget))")
    grid.press("Escape")
    expect(cell).to_have_attribute("data-afresh", "true")
    korean.compose("ㅈ", "주", "줄")
    korean.finish("줄", "Enter")
    grid.wait_until()
    assert grid.row("rope.silk").name == "줄"


def test_the_key_that_ends_a_syllable_acts_on_what_is_shown(page, draft):
    grid, korean = Grid(page, draft, "items", "rope.silk", "name"), InputMethod(page)
    grid.press("Control+b")
    page.select_option("[name=operation]", "set")
    korean.compose("줄")
    expect(page.locator("#bulk-apply")).to_be_enabled()
    korean.finish("줄", "Enter")
    expect(grid.active).to_have_text("줄")
    grid.wait_until()

    grid.press("Control+k")
    korean.compose("갑")
    expect(page.locator("#search-results .chosen")).to_contain_text("armor.chain")
    with page.expect_response(lambda response: "/search/" in response.url):
        korean.finish("갑", "ArrowDown")
    expect(page.locator("#search-input.htmx-request")).to_have_count(0)
    expect(page.locator("#search-results .chosen")).to_contain_text("armor.dragon")

    grid = Grid(page, draft, "gold_prices")
    grid.command("add")
    page.keyboard.insert_text("불사")
    korean.compose("조")
    expect(page.locator("#cell-options [aria-selected=true]")).to_contain_text("amulet.phoenix")
    korean.finish("조", "Tab")
    grid.type("90")
    grid.wait_until()
    assert grid.row("amulet.phoenix").price == 90


def test_an_import_s_preview_waits_for_the_syllable(page, draft):
    page.goto(draft.url("import_file", table="items"))
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"id,category,tier\nnew,weapon,1\n"}
    page.set_input_files("[name=import_file]", file)
    page.focus("#items-set-name")
    korean = InputMethod(page)
    korean.compose("ㅋ")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.dispatch_event("#items-skip-rows", "change")
    expect(page.locator(".htmx-request")).to_have_count(0)
    korean.compose("카", "칼")
    korean.finish("칼")
    expect(page.locator("#import-changes")).to_contain_text("칼")
    expect(page.locator("#items-set-name")).to_have_value("칼")


def test_drop_downs_for_choices_and_references(page, draft):
    grid = Grid(page, draft, "items", "rope.silk", "rarity")
    grid.type("leg")
    grid.wait_until()
    assert grid.row("rope.silk").rarity == "legendary"
    grid = Grid(page, draft, "gold_prices")
    grid.command("add")
    page.keyboard.type("silk")
    page.get_by_role("option", name="rope.silk").click()
    expect(grid.marked("needed")).to_have_count(1)
    grid.press("Tab")
    grid.type("90")
    grid.wait_until()
    assert grid.row("rope.silk").price == 90


def test_an_edit_after_sorting_and_filtering_reaches_the_row_under_the_cursor(page, draft):
    grid = Grid(page, draft, "items")
    page.fill("#grid-search", "orb.")
    expect(page.locator("#grid-count")).to_have_text("Rows: 5 of 79")
    page.get_by_role("button", name="Sort by Weight").click()
    grid.cell("orb.salamander", "Weight").click()
    grid.type("99")
    grid.type("98")
    grid.wait_until()
    assert [grid.row(id).weight for id in ("orb.salamander", "orb.slime", "orb.snowhare")] == [99, 98, 6]
    grid.command("filters")
    hidden = grid.row("orb.snowhare").uid
    expect(page).to_have_url(re.compile(f"row={hidden}"))
    page.get_by_label("Filter Weight").fill(">50")
    expect(page.locator("#grid-count")).to_have_text("Rows: 2 of 79")
    assert hidden not in page.evaluate("location.search")
    page.reload()
    expect(page.locator("#grid-count")).to_have_text("Rows: 2 of 79")


def test_fill_down_duplicate_and_delete(page, draft):
    grid = Grid(page, draft, "tiers", 1, "price")
    grid.press("Shift+ArrowDown", "Shift+ArrowDown", "Control+d", "Control+ArrowDown")
    grid.command("duplicate", menu="Selection")
    grid.wait_until()
    assert [(grid.row(tier).price, grid.row(tier).arcane_percent) for tier in (2, 4)] == [(18, 150), (18, 300)]
    grid.press("Control+Delete")
    expect(page.locator("#grid-count")).to_have_text("Rows: 3")
    grid = Grid(page, draft, "biomes", "forge", "id")
    grid.press("Control+Delete")
    expect(page.locator("#refusal-dialog")).to_contain_text("Biome weights › forge / fire")
    assert violations(page) == []


def test_undo_and_redo_survive_a_reload(page, draft):
    grid = Grid(page, draft, "gear_prices", 1, "gold")
    grid.paste("6\r\n13\r\n")
    expect(grid.cell(2, "Gold")).to_have_text("13")
    grid.wait_until()
    grid = Grid(page, draft, "gear_prices")
    grid.press("Control+z")
    expect(grid.cell(2, "Gold")).to_have_text("12")
    assert (grid.row(1).gold, grid.row(1).source) == (5, "stated")
    grid = Grid(page, draft, "gear_prices")
    grid.press("Control+y")
    expect(grid.cell(1, "Gold")).to_have_text("6")


def test_a_bulk_change_is_previewed_with_its_curve_and_then_applied(page, draft):
    grid = Grid(page, draft, "wallet_ladder", 7, "cost")
    grid.press("Control+Shift+ArrowDown", "Control+b")
    page.fill("[name=amount]", "-15")
    page.fill("[name=step]", "10")
    expect(page.locator("#bulk-preview")).to_contain_text("9,780")
    expect(page.locator("#bulk-preview canvas")).to_be_visible()
    assert grid.row(15).cost == 11_500
    page.click("#bulk-apply")
    expect(page.locator("#table-side")).to_contain_text("37,680 Ochl")
    assert grid.row(15).cost == 9780


def test_hidden_and_frozen_columns_are_remembered(page, draft):
    Grid(page, draft, "items")
    page.locator(".toolbar summary", has_text="Columns").click()
    page.locator("#column-list").get_by_label("English name", exact=True).uncheck()
    page.get_by_label("Frozen columns").fill("2")
    Grid(page, draft, "items")
    expect(page.locator(".tabulator-col", has_text="English name")).to_have_count(0)
    expect(page.locator(".tabulator-col.tabulator-frozen .heading > span")).to_have_text(["ID", "Name"])


def test_the_columns_in_doubt_are_shown_and_typed_by_their_korean_labels(open_page, draft, designer):
    grid = Grid(open_page(designer, locale="ko-KR"), draft, "gear_prices", 1, "source")
    grid.type("placeholder")
    grid.wait_until()
    grid = Grid(grid.page, draft, "gear_prices", 1, "unconfirmed")
    grid.type("골드")
    grid.wait_until()
    assert grid.row(1).unconfirmed == ("gold",)
    expect(grid.cell(1, "미확정")).to_have_text("골드")


def test_keys_and_pastes_made_before_the_rows_have_loaded_are_played(page, draft):
    korean = InputMethod(page)
    with HeldRequests(page, "**/grid/main.js"):
        page.goto(draft.url("table", "biomes", row=row_of(stored(draft), "biomes", "forest").uid), wait_until="commit")
        expect(page.locator("#cell-input")).to_be_focused()
        for key in ("Tab", "Tab", *"Mosz", "Backspace", "s", "Enter", "ArrowRight"):
            page.keyboard.press(key)
        page.evaluate("navigator.clipboard.writeText('용광로\\tForge')")
        for key in ("Control+v", "ArrowUp"):
            page.keyboard.press(key)
        korean.compose("ㅅ", "수")
    expect(page.locator("#grid-count")).to_have_text("Rows: 4")
    korean.compose("숲")
    korean.finish("숲", "Enter")
    expect(page.locator("#grid")).to_contain_text("숲")
    expect(page.locator("#grid-frame")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#grid-saved")).to_have_text("All saved")
    forest, forge = (row_of(stored(draft), "biomes", id) for id in ("forest", "forge"))
    assert (forest.name, forest.name_en, forge.name, forge.name_en) == ("숲", "Moss", "용광로", "Forge")


def test_safari_s_enter_ends_the_syllable_and_does_nothing_else(page, draft):
    grid, korean = Grid(page, draft, "items", "rope.silk", "name"), InputMethod(page)
    korean.compose("줄")
    korean.finish_as_safari("줄")
    expect(page.locator("#cell-input")).to_have_value("줄")
    grid.press("Escape", "Control+b")
    page.select_option("[name=operation]", "set")
    korean.compose("줄")
    expect(page.locator("#bulk-apply")).to_be_enabled()
    korean.finish_as_safari("줄")
    expect(page.locator("#bulk-dialog")).to_be_visible()
    grid.press("Escape", "Control+k")
    korean.compose("갑")
    expect(page.locator("#search-results .chosen")).to_contain_text("armor.chain")
    korean.finish_as_safari("갑")
    expect(page.locator("#search-dialog")).to_be_visible()
    grid.press("Escape")
    page.click(".draft-menu summary")
    page.focus(".menu-fork [name=name]")
    page.evaluate("addEventListener('submit', (event) => (event.preventDefault(), (window.submits += 1))); submits = 0")
    korean.compose("봄")
    korean.finish_as_safari("봄")
    assert page.evaluate("submits") == 0
    grid.press("Enter")
    assert page.evaluate("submits") == 1


def test_a_table_s_search_finds_a_row_by_its_title_and_by_full_width_digits(page, draft):
    Grid(page, draft, "wallet_ladder")
    for text in ("step 15", "１１,５００"):
        page.fill("#grid-search", "")
        expect(page.locator("#grid-count")).to_have_text("Rows: 16")
        page.fill("#grid-search", text)
        expect(page.locator("#grid-count")).to_contain_text(" of 16")
        expect(page.locator("#grid")).to_contain_text("11,500")
