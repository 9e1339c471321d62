import pytest
from playwright.sync_api import expect

from tests.shop.shipping.steps import price, set_price

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_rest_can_be_settled_the_other_way_and_an_own_answer_stays(page, draft):
    page.goto(draft.url("drafts"))
    page.fill("#fork [name=name]", "copy")
    page.click("#fork button")
    page.wait_for_url("**/copy/")
    for side, value in ((draft.game.drafts.get(name="copy"), 275), (draft, 250)):
        set_price(side, value)
        set_price(side, value + 100, "bow.basic")

    page.goto(draft.url("merge", **{"from": "copy"}))
    bow, dagger = (page.locator(".conflicts tr", has_text=key) for key in ("bow.basic", "dagger.basic"))
    bow.locator("[value=theirs]").check()
    expect(page.locator("#conflicts h2")).to_contain_text("1 to settle")
    for side in ("theirs", "ours"):
        page.select_option("#otherwise", side)
        expect(dagger.locator(f"[value={side}]")).to_be_checked()
    page.click("#do-merge")
    page.wait_for_url("**/history/*/")
    assert (price(draft), price(draft, "bow.basic")) == (250, 375)
