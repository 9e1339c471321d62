"""A designer drops the game's folder, corrects what is proposed, and has its tables."""

from playwright.sync_api import expect

from shop.actions.edit import apply_edits
from shop.models import Door
from tests.browser.test_import import correct, upload
from tests.building import row_of, stored
from tests.own_tables import cells, hero_edits


def drop(page, path):
    """As the desktop does it. A script cannot make a folder to drop."""
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for stage in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": stage, "x": 600, "y": 200, "data": data})


def test_a_dropped_folder_is_corrected_and_moves_in_once(page, draft, tmp_path):
    (folder := tmp_path / "우리 게임").joinpath("stages").mkdir(parents=True)
    (folder / "heroes.csv").write_text("id,level,main\nari,1,7\nbo,2,0\n")
    (folder / "skills.csv").write_text("id,power\n7,10\n")
    for number in range(101):  # More than a request may hold, and than Chromium lists at a time.
        (folder / "stages" / f"stage{number}.csv").write_text("wave\n1\n")
    revision = draft.revision
    page.goto(draft.url("import_file"))
    correct(page, lambda: drop(page, folder))
    expect(page.locator("#new-tables h2")).to_have_text("New tables: 103")
    page.click("[data-sheet=heroes] button")
    correct(page, lambda: page.get_by_label("main: Type").select_option("reference"))
    correct(page, lambda: page.get_by_label("main: Refers to").select_option("skills"))
    none = page.get_by_label("main: The value that means none")
    expect(none).to_have_value("0")
    for mark in ("-1", "0"):
        none.fill(mark)
        correct(page, lambda: page.keyboard.press("Tab"))
    correct(page, lambda: page.uncheck("[data-sheet=stage0] input"))
    correct(page, lambda: page.get_by_label("level: Type").select_option("text"))
    expect(page.get_by_label("main: Refers to")).to_have_value("skills")
    page.dblclick("#import-summary button")
    expect(page.locator("#own-tables h2")).to_have_text("Own tables (102)")
    assert cells(stored(draft), "heroes") == [("ari", "1", 7), ("bo", "2", None)]
    assert draft.revision == revision + 1


def test_files_chosen_again_offer_their_new_columns(page, draft):
    apply_edits(draft, hero_edits(), author=None, door=Door.PAGE)
    page.goto(draft.url("import_file"))
    files = [upload("skills.csv", "id,mana\n1,3\n2,4\n"), upload("heroes.csv", "id,hp\nbo,81\n")]
    correct(page, lambda: page.set_input_files("[name=import_file]", files))
    correct(page, lambda: page.get_by_label("skills › mana").check())
    page.click("#import-summary button")
    expect(page.locator(".alert").first).to_contain_text("Own columns: 1 added")
    assert row_of(stored(draft), "skills", 2).extra["mana"] == 4
