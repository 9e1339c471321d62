"""Which columns a grid starts with, and where."""

from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.building import change, save
from tests.databases import sample_draft


def test_an_offers_price_is_in_view_on_a_laptop(open_page, admin_user):
    draft, page = sample_draft("general-store"), open_page(admin_user)
    page.set_viewport_size({"width": 1280, "height": 800})
    grid = Grid(page, draft, "merchant_offers")
    expect(page.get_by_text("The whole offer")).to_be_visible()
    expect(grid.cell("gold.pouch", "Price")).to_be_in_viewport(ratio=1)


def test_the_columns_of_a_module_that_is_off_start_hidden(open_page, admin_user):
    draft, page = sample_draft("general-store"), open_page(admin_user)
    count, menu = page.locator("#column-count"), page.locator("#column-menu summary")
    Grid(page, draft, "items")
    expect(count).to_have_text("12/19")
    menu.click()
    page.locator("#column-list").get_by_label("Shop pool", exact=True).check()
    grid = Grid(page, draft, "items")
    expect(count).to_have_text("13/19")
    expect(grid.cell("mail.chain", "Shop pool")).to_be_visible()
    grid.hide("Shop pool")
    expect(count).to_have_text("12/19")
    save(draft, change("modules", "shop", on=True))
    Grid(page, draft, "items")
    expect(count).to_have_text("20/21")
