"""Dropping images, and seeing them."""

import re

from playwright.sync_api import expect

from tests.shop.images.files import folder_of, picture

_DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(target, files):
    target.evaluate(_DROP, [[name, list(content)] for name, content in files.items()])


def row(page, key):
    return page.locator(".tabulator-row", has_text=key)


def test_a_folder_is_previewed_and_then_shows_in_the_grid(page, draft, tmp_path):
    files = {f"other{at}.png": picture() for at in range(110)} | {"amulet.ember.png": picture(), "a.gif": b"GIF"}
    page.goto(draft.url("import_images"))
    page.locator("#image-folder").set_input_files(folder_of(tmp_path / "icons", files))
    expect(page.locator(".image-counts")).to_have_text(re.compile(r"image: 1\s.*row: 110\s.*files: 1\s", re.DOTALL))
    page.get_by_label("Match file names with").select_option("name_en")
    expect(page.get_by_text("No file fits a row.")).to_be_visible()
    page.get_by_label("Match file names with").select_option("-")
    page.get_by_label("Reason (optional)").fill("First art")
    page.get_by_role("button", name="Import the images").dblclick()
    expect(row(page, "amulet.ember").locator("img").first).to_have_js_property("naturalWidth", 8)
    assert draft.change_sets.filter(reason="First art").count() == 1


def test_the_grid_and_a_row_s_page_take_drops(page, draft):
    page.goto(draft.url("table", "items"))
    expect(page.locator(".tabulator-cell[data-state~=active]")).to_be_visible()
    ember = row(page, "amulet.ember")
    drop(ember, {"any.png": b"text"})
    expect(page.locator("#toasts")).to_contain_text("not a PNG")
    drop(ember, {"any.png": picture()})
    expect(ember.locator("img").first).to_have_js_property("naturalWidth", 8)
    page.keyboard.press("Control+z")
    expect(ember.locator("img")).to_have_count(0)
    drop(ember, {"amulet.ember.png": picture(), "bow.basic.png": picture()})
    page.locator("#matched li").nth(1).wait_for()
    page.go_back()
    with page.expect_navigation():  # Until its scripts have loaded.
        ember.locator(".row-number").dblclick()
    page.locator(".page-head input[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture(size=(9, 9))}
    )
    expect(page.locator(".page-head img")).to_have_js_property("naturalWidth", 9)
    page.wait_for_load_state()
    drop(page.locator("h1"), {"b.png": picture(size=(7, 7))})
    expect(page.locator(".page-head img")).to_have_js_property("naturalWidth", 7)
