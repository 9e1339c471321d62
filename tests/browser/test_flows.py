"""The economy map, and what a thing is worth."""

import pytest
from playwright.sync_api import expect

from tests.building import change, save
from tests.databases import sample_draft


@pytest.fixture
def draft(db):
    return sample_draft("general-store")


def test_a_designer_asks_what_armour_is_worth_and_sees_a_colleague_s_loop(page, draft):
    page.goto(draft.url("economy_map"))
    expect(page.locator("#loops")).to_contain_text("No loop of trades makes a profit")
    page.locator("#overview a", has_text="Diamonds").click()
    expect(page.locator("#cheapest")).to_contain_text("Gold 400")
    page.get_by_role("combobox", name="Currency or item").fill("chain m")
    page.get_by_role("option", name="Chain Mail").click()
    expect(page.locator("#cheapest")).to_contain_text("Gold 4,500")
    page.get_by_role("textbox", name="Amount").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#cheapest")).to_contain_text("Gold 13,500")
    page.reload()
    expect(page.locator("#cheapest")).to_contain_text("Gold 13,500")

    save(draft, change("merchant_offers", "mail.chain", price=700))
    expect(page.locator("#cheapest")).to_contain_text("Gold 2,100")
    page.locator("#answer").get_by_role("link", name="Economy map").click()
    expect(page.locator("#loops")).to_contain_text("200 Gold more")
    page.get_by_role("button", name="Raise the price to 900").click()
    expect(page.locator("#loops")).to_contain_text("No loop of trades makes a profit")
