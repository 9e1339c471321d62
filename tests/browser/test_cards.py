"""The cards of an offer and of an upgrade level."""

import pytest
from playwright.sync_api import expect

from economy.modules.merchant.terms import terms_of
from economy.modules.merchant.terms_text import trade_text
from tests.building import add, change, row_of, save, stored
from tests.databases import sample_draft


@pytest.fixture
def draft(db):
    return sample_draft("general-store")


def trade(draft, name):
    snapshot = stored(draft)
    return str(trade_text(snapshot, terms_of(snapshot, row_of(snapshot, "merchant_offers", name))))


def boxes(page, group, line):
    return page.locator(f"[data-group={group}] .card-line").nth(line).locator("input")


def add_line(page, group, what, amount):
    count = page.locator(f"[data-group={group}] .card-line").count()
    page.locator(f"[data-group={group}]").get_by_role("button", name="Add a line").click()
    expect(boxes(page, group, count).first).to_be_focused()
    page.keyboard.type(what)
    page.keyboard.press("Tab")
    page.keyboard.type(amount)


def test_a_recipe_is_made_on_one_card_and_undone_in_one_step(page, draft):
    page.goto(draft.url("merchant", id="equipment"))
    page.get_by_role("link", name="New offer").click()
    expect(page.locator("[name=id]")).to_be_focused()
    page.keyboard.type("forge.plate")
    boxes(page, "get", 0).first.press_sequentially("royal")
    page.get_by_role("option", name="Royal Plate").click()
    boxes(page, "pay", 0).first.fill("chain mail")
    boxes(page, "pay", 0).last.fill("2")
    add_line(page, "pay", "강화석", "30")
    add_line(page, "pay", "gold", "1,000")
    expect(page.locator("#card-outcome")).to_contain_text("28,000 Gold")
    expect(page.locator("[data-group=pay] .card-note").nth(1)).to_have_text("worth 18,000 Gold")
    before = draft.change_sets.count()
    page.get_by_role("button", name="Save", exact=True).dblclick()
    expect(page.locator(".card-saved")).to_be_visible()
    assert trade(draft, "forge.plate") == "1 Royal Plate for 2 Chain Mail, 30 Whetstone, 1,000 Gold"
    assert draft.change_sets.count() == before + 1
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#content")).to_contain_text("The change is undone.")
    assert not stored(draft).rows("merchant_offers").find("forge.plate")


def test_a_colleague_s_changes_appear_and_are_never_written_over_unseen(page, draft, colleague):
    page.goto(draft.url("offer_card", id="pack.starter"))
    boxes(page, "get", 1).last.fill("25000")
    page.locator("[data-group=get]").get_by_role("button", name="Remove the line").nth(3).click()
    expect(page.locator("[data-group=get] .card-line")).to_have_count(4)
    more = add("offer_lines", offer="pack.starter", side="get", slot=5, item="ticket.sweep", amount=7)
    save(draft, more, change("offer_lines", ("pack.starter", "get", 1), currency="card_shard"), author=colleague)
    expect(boxes(page, "get", 4).first).to_have_value("Sweep Ticket (ticket.sweep)", timeout=15_000)
    expect(boxes(page, "get", 1).last).to_have_value("25000")
    boxes(page, "get", 1).last.press("Enter")
    expect(page.locator(".card-clashes")).to_contain_text("to “Card Shards (card_shard) 20000”")
    page.get_by_label("Save mine over theirs").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".card-saved")).to_be_visible()
    given = "300 Diamonds, 25,000 Gold, 1 Knight's Sword, 7 Sweep Ticket, 3 rolls of Seal Roulette"
    assert trade(draft, "pack.starter") == f"{given} for real money"
