"""docs/walk-through.md, by that page's own commands, steps and program."""

import re
import shlex
import subprocess
from datetime import UTC, datetime

from django.conf import settings
from playwright.sync_api import expect

from economy.tables import timing
from shop.models import Draft
from tests.browser.grid import Grid
from tests.building import stored
from tests.csharp import mcs

PAGE = (settings.ROOT / "docs" / "walk-through.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_a_folder_gets_a_formula_and_a_sale_and_is_loaded_in_csharp(
    open_page, admin_user, command, tmp_path, monkeypatch
):
    def run(line):
        line = line.replace("examples/", f"{settings.ROOT}/examples/").replace(".cache/first-game", str(tmp_path))
        assert command(*shlex.split(line)).code == 0

    # The program's "today" is then never in the sale.
    monkeypatch.setattr(timing, "now", lambda: datetime(2099, 1, 7, 12, tzinfo=UTC))
    moving_in, *shipping = re.findall(r"^shopsmith (.*)", PAGE, re.MULTILINE)
    assert block("csv") == (settings.ROOT / "examples/first-game/Weapons.csv").read_text(encoding="utf-8")
    run(moving_in)
    page, draft = open_page(admin_user), Draft.objects.get(game__slug="first-game")
    assert f"<http://127.0.0.1:8000{draft.url('overview')}>" in PAGE

    grid = Grid(page, draft, "weapons", "sword", "price")
    page.keyboard.type("=tier * base_price")
    expect(page.locator(".formula-copy mark")).to_have_text("base_price")
    grid.press("Enter")
    page.keyboard.type("150")
    expect(page.locator("#formula-preview ins")).to_have_text(["150", "300", "450"])
    grid.press("Enter")
    expect(grid.marked("computed")).to_have_text(["150", "300", "450", ""])

    page.goto(draft.url("modules"))
    page.locator("#module-calendar").get_by_role("button", name="Switch on").click()
    expect(page.locator("#module-calendar")).to_contain_text("Switch off")
    page.locator(".side-bar").get_by_role("link", name="Weapons", exact=True).first.click()
    page.locator("#viewpoint-menu > summary").click()
    page.get_by_role("link", name="New event…").click()
    page.get_by_label("Name", exact=True).fill("Weekend sale")
    page.get_by_role("button", name="Add it and edit as of it").click()
    expect(page.locator("#viewpoint-bar")).to_contain_text("Editing as of Weekend sale")
    price = grid.marked("computed").first
    price.click()
    grid.type("-20%")
    expect(price).to_have_text("150 120")
    grid.wait_until()
    page.locator("#viewpoint-bar").get_by_text("Back to the usual data").click()
    expect(price).to_have_text("150")

    for line in shipping:
        run(line)
    (tmp_path / "Game.cs").write_text(block("csharp"), encoding="utf-8")
    assert mcs(tmp_path, "-out:game.exe") == ""
    printed = subprocess.run(["mono", "game.exe"], cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert printed.stdout == block("text")


def test_the_folder_makes_the_same_game_without_a_terminal(open_page, admin_user):
    page = open_page(admin_user)
    page.goto("/new-game/")
    page.set_input_files("#folder-input", settings.ROOT / "examples/first-game")
    page.locator("#import-summary").get_by_role("button", name="Create the game").click()
    page.wait_for_url("**/games/first-game/main/")
    assert stored(Draft.objects.get(game__slug="first-game")).tables["heroes"].column_by_name["weapon_id"].refers_to
