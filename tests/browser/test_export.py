"""A programmer chooses targets, reads a file and copies a first program; a designer keeps the weights on the server."""

from playwright.sync_api import expect

from tests.building import add, save, stored
from tests.databases import sample_draft
from tests.shop.shipping.steps import go_live


def test_choosing_a_target_reading_a_file_and_copying_the_first_program(page, draft):
    page.goto(draft.url("game_export"))
    page.get_by_label("csharp").check()
    page.get_by_role("link", name="ShopRuntime.cs").click()
    page.get_by_role("link", name="All files").click()
    expect(page.locator("#targets")).to_contain_text("Not saved")
    page.get_by_role("button", name="Save the targets").click()
    expect(page.locator("#targets")).not_to_contain_text("Not saved")
    assert stored(draft).rows("game_settings").find("targets").value == "typescript, csharp"
    expect(page.locator("#pull-command")).to_contain_text("/channels/staging/bundle --out shop-unity --target csharp")
    page.locator("[data-copy=first-csharp]").click()
    expect(page.locator("#toasts")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == page.locator("#first-csharp").text_content()
    assert "new Shop(data).GenerateShopOffers(floor: " in copied
    page.get_by_role("link", name="ShopData.cs").click()
    expect(page.locator("#file-text")).to_contain_text("public sealed class ItemDef")


def test_marking_weights_shows_what_goes_with_them_in_review_the_export_and_a_token(
    open_page, transactional_db, publisher
):
    go_live(draft := sample_draft("general-store"))
    page = open_page(publisher)
    page.goto(draft.url("server_only"))
    page.locator(".chips").get_by_role("link", name="Loot entries").click()
    expect(page.get_by_role("row", name="Weight")).to_contain_text("rollLoot")
    page.get_by_label("Weight").check()
    save(draft, add("server_only", table="loot_entries", column="jackpot"))
    expect(page.locator("#left-out")).to_contain_text("loot_entries.jackpot")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#left-out")).to_contain_text("loot_entries.weight")
    assert [row.column for row in stored(draft).rows("server_only")] == ["jackpot", "weight"]

    page.get_by_role("link", name="Read the client’s files").click()
    page.get_by_role("link", name="shop-data.json").click()
    expect(page.locator("#file-text")).to_contain_text('"maxAmount"')
    expect(page.locator("#file-text")).not_to_contain_text('"jackpot":')

    page.goto(draft.url("review"))
    expect(page.locator("#type-changes")).to_contain_text("For the client: LOOT_ENTRIES no longer has weight, jackpot.")

    page.goto(draft.url("channels"))
    form = page.locator("#token-form-staging")
    form.get_by_label("For the client").check()
    form.get_by_role("button", name="Make a token").click()
    expect(page.locator("#channel-staging [role=status]")).to_contain_text("lootOdds")
    assert draft.game.channels.get(name="staging").tokens.get().for_client
