"""What the events bring about reaches an open page after the save, however long the check takes."""

import re

import pytest
from playwright.sync_api import expect

from economy.checks import patience
from tests.browser.grid import Grid
from tests.building import add, save
from tests.economy.modules.calendar.games import ON, event, percent


@pytest.fixture(autouse=True)
def sales(draft):
    save(
        draft,
        ON,
        *(event(f"sale{number}", number, number + 1) for number in range(8)),
        *(percent(f"sale{number}", "gold_prices", "dagger.basic", "price", 99 - number) for number in range(7)),
        percent("sale7", "gold_prices", "dagger.basic", "price", 80),
    )


@pytest.mark.parametrize("seconds", [0, patience.PATIENCE_SECONDS])
def test_a_saved_price_that_is_wrong_only_in_a_sale_is_marked_and_counted(page, draft, monkeypatch, seconds):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", seconds)
    save(draft, add("checks", id="round", table="gold_prices", condition="price <> 400", severity="error"))
    grid, counts = Grid(page, draft, "gold_prices", "dagger.basic", "price"), page.locator("#finding-counts")
    expect(counts).to_contain_text("No errors")
    page.keyboard.type("500")
    grid.press("Enter")
    expect(counts).to_contain_text("1 error")
    expect(counts).not_to_contain_text("Checking")
    expect(grid.cell("dagger.basic", "Price")).to_have_attribute("data-state", re.compile("error"))
    expect(page.locator("#content")).to_contain_text("During Sale7, 2090-01-08")


def test_the_overview_says_that_it_is_checking_and_then_what_it_found(page, draft, monkeypatch):
    monkeypatch.setattr(patience, "PATIENCE_SECONDS", 0)
    save(draft, add("checks", id="round", table="gold_prices", condition="price <> 176", severity="error"))
    first = page.goto(draft.url("overview")).text()
    assert "Checking events…" in first and "No errors" not in first
    expect(page.locator("#errors")).to_contain_text("During Sale7")
