import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.conftest import PASSWORD


def test_from_a_new_price_to_the_export(open_page, draft, designer):
    page = open_page(None)
    page.goto("/")
    page.fill("#username", designer.username)
    page.fill("#password", PASSWORD)
    page.press("#password", "Enter")
    page.wait_for_url(draft.url("overview"))
    side_bar, counts = page.locator(".side-bar details"), page.locator("#finding-counts")
    download_link = page.get_by_role("link", name="Download all")
    prices = Grid(page, draft, "gold_prices")
    prices.cell("dagger.basic", "Price").click()
    prices.type("240")
    expect(prices.cell("dagger.basic", "★1 materials to buy")).to_have_text("60")

    items = Grid(page, draft, "items", "mat.iron", "shop_pool")
    items.press("Space")
    expect(counts).to_contain_text("1 error")
    expect(items.marked("error")).to_have_count(1)
    side_bar.get_by_role("link", name="Export to the game").click()
    expect(page.locator("#export-blocked")).to_contain_text("(mat.iron) is in the summon circle's pool")
    expect(download_link).to_have_count(0)

    page.locator("#export-blocked").get_by_role("link", name="mat.iron").click()
    page.locator("#cell-details").get_by_role("button", name="Take it out of the pool").click()
    expect(counts).to_contain_text("No errors")

    page.goto(draft.url("circle", floor=7, biome="glacier", seed=1))
    expect(page.locator("#offers .offer")).to_have_count(4)

    side_bar.get_by_role("link", name="Export to the game").click()
    with page.expect_download() as download:
        download_link.click()
    data = json.loads(ZipFile(download.value.path()).read("shop-data.json"))
    assert data["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 240


def test_ctrl_k_leads_to_a_cell_in_another_table(page, draft):
    Grid(page, draft, "tiers")
    page.keyboard.press("Control+k")
    page.keyboard.type("rerollCostStep")
    page.keyboard.press("Enter")
    expect(page.locator("#grid [data-state~=active]")).to_have_text("rerollCostStep")


def test_a_warning_is_accepted_and_a_placeholder_confirmed_on_the_overview(page, draft):
    page.goto(draft.url("overview"))
    page.locator("#warnings summary", has_text="The step costs more").click()
    page.get_by_role("button", name="Accept…").first.click()
    page.keyboard.type("Paid from the vault on purpose")
    page.keyboard.press("Enter")
    expect(page.locator("#accepted")).to_contain_text("Paid from the vault on purpose")
    expect(page.locator("#warnings-ladder-unpayable .finding")).to_have_count(7)
    page.locator("#conflicting > summary").click()
    page.get_by_role("button", name="Confirm walletMaxStep").click()
    expect(page.locator("#conflicting")).not_to_contain_text("walletMaxStep")
