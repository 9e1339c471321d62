"""The grid's keys in Firefox, and its copy and paste through the browser's own clipboard."""

import json
import shutil
from threading import Event

import pytest
from django.conf import settings
from django.test import Client

from shop.views.grid import page as grid_page
from tests.building import row_of, stored
from tests.integration.firefox import Tab, eventually, running_firefox

ACTIVE = "#grid [data-state~=active]"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("No Firefox: install it (Debian: apt install firefox-esr).")
    with running_firefox(program, tmp_path_factory.mktemp("profile")) as running:
        yield running


class GridTab(Tab):
    def __init__(self, firefox, server, draft):
        super().__init__(firefox)
        self.server, self.draft = server, draft

    def start_opening(self, table, key, column):
        self.table = table
        self.goto(self.server + self.draft.url("table", table, row=self.row(key).uid, column=column))

    def open(self, table, key, column):
        self.start_opening(table, key, column)
        self.wait_for("#grid-frame[aria-busy=false]")

    def row(self, key):
        return row_of(stored(self.draft), self.table, key)

    def wait_until_saved(self):
        self.wait_for("#grid-saved[data-state=saved]")


@pytest.fixture
def grid(firefox, live_server, draft, designer):
    client = Client()
    client.force_login(designer)
    tab = GridTab(firefox, live_server.url, draft)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()} | {settings.CSRF_COOKIE_NAME: "t" * 32}
    for name, value in cookies.items():
        cookie = {"name": name, "value": {"type": "string", "value": value}, "domain": "localhost"}
        firefox.send("storage.setCookie", cookie=cookie)
    firefox.faults.clear()
    yield tab
    tab.send("browsingContext.close")
    assert firefox.faults == []


class OtherProgram(Tab):
    """A text box in another tab, in place of a spreadsheet."""

    def __init__(self, firefox, grid):
        super().__init__(firefox)
        self._grid = grid
        self.goto("data:text/html,<textarea></textarea>")
        grid.send("browsingContext.activate")

    def _press_on_all(self, chord):
        self.send("browsingContext.activate")
        self.click("textarea")
        self.press("Control+a", chord)
        self._grid.send("browsingContext.activate")

    def copy(self, text):
        self.evaluate(f"document.querySelector('textarea').value = {json.dumps(text)}")
        self._press_on_all("Control+c")

    def paste(self):
        self._press_on_all("Control+v")
        return self.evaluate("document.querySelector('textarea').value")


@pytest.fixture
def spreadsheet(firefox, grid):
    tab = OtherProgram(firefox, grid)
    yield tab
    tab.send("browsingContext.close")


def test_typing_moving_filling_and_undo(grid):
    def tiers():
        grid.wait_until_saved()
        return [(grid.row(tier).price, grid.row(tier).arcane_percent) for tier in (1, 2, 3)]

    grid.open("tiers", 1, "price")
    grid.press(*"21", "Tab", *"55", "Enter", *"44", "ArrowDown", *"999", "Escape", "F2", "Backspace", "5", "Enter")
    grid.press("Control+Home", "ArrowRight", "ArrowRight", "Shift+ArrowDown", "Control+d")
    assert tiers() == [(21, 55), (44, 55), (95, 300)]
    grid.press("Control+z", "Control+z")
    assert tiers() == [(21, 55), (44, 150), (90, 300)]
    grid.press("Control+Shift+z")
    assert tiers() == [(21, 55), (44, 150), (95, 300)]


def test_ticks_drop_downs_line_breaks_and_dialogs(grid):
    grid.open("items", "rope.silk", "rarity")
    in_pool = grid.row("rope.silk").shop_pool
    grid.press(*"leg", "Tab", "Delete", "Tab", " ", "Home", "ArrowRight")
    for shortcut in ("Control+b", "Control+k", "?"):
        grid.press(shortcut)
        grid.wait_for("dialog[open]")
        grid.press("Escape")
        grid.wait_for("#cell-input:focus")
    grid.press(*"'a/밧", "Alt+Enter", "줄", "Enter")
    grid.wait_until_saved()
    row = grid.row("rope.silk")
    assert (row.rarity, row.tags, row.shop_pool, row.name) == ("legendary", (), not in_pool, "'a/밧\n줄")


def test_tab_leaves_the_grid_in_both_directions(grid):
    grid.open("biomes", "forest", "id")
    grid.press("Shift+Tab")
    grid.wait_for(".heading .sort:focus")
    grid.click(ACTIVE)
    grid.wait_for("#cell-details a")
    grid.press("Escape", "Tab")
    grid.wait_for("#cell-details:focus-within")


def test_copy_cut_and_paste(grid, spreadsheet):
    grid.open("biomes", "forest", "name")
    spreadsheet.copy('=1+1\t"two\nlines"\n')
    grid.press("Control+v")
    grid.expect("#grid [data-state~=selected]:not(.row-number)", "=1+1", "two ↵ lines")
    grid.press("Control+c")
    assert spreadsheet.paste() == '\'=1+1\t"two\nlines"\n'
    grid.press("ArrowRight", "Control+x", "ArrowDown", "Control+v")
    grid.expect(ACTIVE, "two ↵ lines")
    grid.wait_until_saved()
    assert [grid.row("forest").name, grid.row("forest").name_en, grid.row("forge").name_en] == [
        "=1+1",
        "",
        "two\nlines",
    ]


def test_quotes_survive_a_copy_within_the_grid(grid):
    """Only the clipboard's HTML tells these two cells from one quoted cell."""
    grid.open("biomes", "forest", "name")
    grid.press(*'"Big', "Tab", *'5"', "Enter", "ArrowUp", "Shift+ArrowRight", "Control+c", "ArrowDown", "Control+v")
    grid.expect(ACTIVE, '"Big')
    grid.wait_until_saved()
    assert (grid.row("forge").name, grid.row("forge").name_en) == ('"Big', '5"')


def test_a_refused_paste_of_downloaded_rows_is_shown_undone_redone_and_mended(grid, spreadsheet):
    grid.open("tiers", 3, "tier")
    spreadsheet.copy("".join(f"{tier}\t{'x' if tier == 33 else 9}\t100\tstated\t메모\t\n" for tier in range(4, 34)))
    grid.press("ArrowDown", "Control+v")
    grid.expect("#grid [data-state~=bad]", "x")
    box = "document.querySelector('#grid [data-state~=bad]').getBoundingClientRect()"
    eventually(lambda: grid.evaluate(f"document.elementFromPoint({box}.x + 5, {box}.y + 13)?.textContent"), "x")
    grid.press("Control+z")
    grid.wait_until_saved()
    grid.press("Control+y")
    grid.expect("#grid-banner li button", "Row 33, Price")
    grid.click("#grid-banner li button")
    grid.press("8", "Enter")
    grid.wait_until_saved()
    assert [(grid.row(tier).price, grid.row(tier).note) for tier in (4, 33)] == [(9, "메모"), (8, "메모")]


def test_keys_and_a_paste_before_the_rows_have_loaded(grid, spreadsheet, monkeypatch):
    typed, grid_state = Event(), grid_page.grid_state
    monkeypatch.setattr(grid_page, "grid_state", lambda *asked: typed.wait(60) and grid_state(*asked))
    spreadsheet.copy("43\t140\n")
    grid.start_opening("tiers", 1, "price")
    grid.wait_for("[aria-busy=true] #cell-input:focus")
    grid.press(*"25", "Enter", "Control+v")
    typed.set()
    grid.expect(ACTIVE, "43")
    grid.wait_until_saved()
    assert [(grid.row(tier).price, grid.row(tier).arcane_percent) for tier in (1, 2)] == [(25, 50), (43, 140)]
