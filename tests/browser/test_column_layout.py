"""Which columns a grid starts with, and where."""

from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.databases import sample_draft


def test_an_offers_price_is_in_view_on_a_laptop(open_page, admin_user):
    draft, page = sample_draft("general-store"), open_page(admin_user)
    page.set_viewport_size({"width": 1280, "height": 800})
    grid = Grid(page, draft, "merchant_offers")
    expect(page.get_by_text("The whole offer")).to_be_visible()
    expect(grid.cell("gold.pouch", "Price")).to_be_in_viewport(ratio=1)
