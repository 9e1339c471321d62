from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.building import change, save
from tests.databases import sample_draft


def test_a_designer_asks_when_to_save_and_tunes_the_price(page):
    draft = sample_draft("delivery")
    page.goto(draft.url("earners", id="e-kickboard"))
    verdict = page.locator("#verdict")
    expect(page.locator("[name=ad]")).not_to_have_css("appearance", "none")
    page.fill("[name=goal]", "40,000")
    expect(verdict).to_contain_text("level 10, then save: 524.69 s")
    assert "goal=40%2C000" in page.url
    page.fill("[name=goal]", "lots")
    expect(page.locator(".problems")).to_contain_text("is not a number")
    page.fill("[name=goal]", "")
    expect(verdict).to_contain_text("245.67 s")
    save(draft, change("earners", "scooter", price=40_000))
    expect(verdict).to_contain_text("524.69 s")
    expect(page.locator("#glance")).to_contain_text("524.69 s")

    grid = Grid(page, draft, "earners", "e-kickboard", "base_income")
    expect(verdict).to_contain_text("524.69 s")
    # This table is wider than the screen: its first derived columns are pinned, and the last stand under it.
    expect(grid.cell("e-kickboard", "Income a second")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#grid-derived")).to_contain_text("524.69")
    grid.type("200", then="Tab")  # Enter would take the panel on to the next row.
    expect(verdict).to_contain_text("against 181.82 s")
    grid.press(*["ArrowRight"] * 5)
    active, pinned = grid.active.bounding_box(), page.locator(".tabulator-col.first-pinned").bounding_box()
    assert active["x"] + active["width"] <= pinned["x"] + 1
    # On a laptop the pins give way to the columns that are typed in.
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.locator(".tabulator-col.pinned")).to_have_count(1)
