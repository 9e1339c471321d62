from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.building import save
from tests.economy.modules.idle_game import ODD, idle_rows


def test_a_designer_types_sorts_filters_and_copies_amounts_that_no_double_holds(open_page, designer, other_draft):
    save(other_draft, *idle_rows())
    grid = Grid(page := open_page(designer), other_draft, "merchant_offers", "spare", "price")
    grid.type("100자 2", then="Tab")
    grid.wait_until()
    assert grid.row("spare").price == ODD + 1
    expect(cell := grid.cell("spare", "Price")).to_have_text("1e26")
    expect(cell).to_have_attribute("title", f"{ODD + 1:,}")
    cell.click()
    assert grid.copy().strip() == str(ODD + 1)
    grid.type("1.2e26", then="Tab")
    expect(cell).to_have_text("1.2e26")
    grid.press("Control+z")
    expect(cell).to_have_text("1e26")
    assert grid.row("spare").price == ODD + 1

    def listed(**query):
        Grid(page, other_draft, "merchant_offers", **query)
        return page.locator('#grid [data-uid] > [tabulator-field="c0"]').all_inner_texts()[:4]

    assert listed(sort="price", descending=1) == ["kit", "spare", "drill", "heap"]
    assert [*filter(None, listed(sort="price", **{"filter.price": ">100자 1"}))] == ["spare", "kit"]

    in_korean = Grid(open_page(designer, locale="ko-KR"), other_draft, "merchant_offers")
    expect(in_korean.cell("kit", "가격")).to_have_text("300자")
