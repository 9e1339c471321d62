"""The pages of reward tracks, loot and the merchant, and the loot odds for players."""

import csv
import io
import re

import pytest
from django.utils.html import strip_tags
from openpyxl import load_workbook

from tests.building import add, change, row_of, save, stored
from tests.databases import sample_draft


@pytest.fixture
def skybound(db):
    return sample_draft("skybound")


def text_of(response, status=200):
    assert response.status_code == status
    return " ".join(strip_tags(response.content.decode().replace("<", " <")).split())


def test_the_pages_show_the_derived_figures(signed_in, skybound):
    rewards = text_of(signed_in.get(skybound.url("rewards")))
    assert "by day 28 16 / 20" in rewards and "358 points a day" in rewards and "10 5,000 17 S Coupon" in rewards
    assert "by day 28 20 / 20" in text_of(signed_in.get(skybound.url("rewards", pace=358)))
    assert "S Gear Jackpot 15 1.5000% 66.7 46 153 305 22.06%" in text_of(
        signed_in.get(skybound.url("loot", id="elite"))
    )
    assert "No loop of trades makes a profit" in text_of(signed_in.get(skybound.url("merchant")))
    save(skybound, change("merchant_offers", "cannon.b", price=100))
    assert "1 Gold 100 Trainer Cannon (B) 1 no limit" in text_of(signed_in.get(skybound.url("merchant")))


def test_every_row_has_a_page_and_a_wrong_question_is_refused(signed_in, db):
    store = sample_draft("general-store")
    for view, names in [
        ("rewards", "season1 monthly beginner chapter1"),
        ("loot", "seal_roulette seals.rare"),
        ("merchant", "seals"),
    ]:
        for name in names.split():
            assert name in text_of(signed_in.get(store.url(view, id=name, days=3650, tries=2**24, held=9)))
        assert "has no row “nope”" in text_of(signed_in.get(store.url(view, id="nope")), 400)
        assert "is not from 1 to" in text_of(signed_in.get(store.url(view, days=0, tries=0)), 400)


def test_the_panel_follows_the_selected_entry(signed_in, skybound):
    entry = row_of(stored(skybound), "loot_entries", ("elite", 2))
    panel = text_of(signed_in.get(skybound.url("loot_panel", row=entry.uid)))
    assert "A Gear 8.50% 11.8" in panel and "Supply Roulette" not in panel


def test_empty_modules_say_what_to_add(signed_in, other_draft):
    save(other_draft, *(add("modules", module=name) for name in ("rewards", "loot", "merchant")))
    for view in ("rewards", "loot", "merchant"):
        assert "yet. Add" in text_of(signed_in.get(other_draft.url(view)))
    assert "no drop or roulette" in text_of(signed_in.get(other_draft.url("loot_odds_table", "csv")), 400)


def test_the_odds_table_for_players(signed_in, skybound):
    save(skybound, change("items", "core.s", name_en="=<b>1"))

    def download(kind, **query):
        return signed_in.get(skybound.url("loot_odds_table", kind, **query))

    rows = list(csv.reader(download("csv", language="en").content.decode("utf-8-sig").splitlines()))
    assert ["Elite", "An ordinary try", "core.s", "'=<b>1", "1", "0.50000"] in rows
    assert ["Common Enemy", "An ordinary try", "", "Nothing", "", "36.000"] in rows
    supply = {row[1]: row[5] for row in rows if row[0] == "Supply Roulette" and row[2] == "cannon.s"}
    assert list(supply.values()) == ["1.3333", "33.333", f"{4 / 3 / (1 - 0.96**40):.4f}", "33.333"]
    sheet = load_workbook(io.BytesIO(download("xlsx", language="ko", id="elite").content)).active
    assert ("엘리트", "일반 시도", "cannon.s", "폭풍 기관포 (S)", "1", 0.5) in list(sheet.values)
    assert (
        "<tr><td>=&lt;b&gt;1</td><td>1</td><td>0.50000%</td></tr>" in download("html", language="en").content.decode()
    )
    save(skybound, add("loot_entries", loot_table="gear.s", slot=9, nested="elite"))
    assert "leads into a cycle" in text_of(download("csv", language="en"), 400)
    assert "Cannot be rolled" in text_of(signed_in.get(skybound.url("loot")))


def test_a_currency_or_item_has_its_face_wherever_an_amount_of_it_is_listed(signed_in, db):
    store = sample_draft("general-store")
    for view in ("rewards", "loot", "merchant", "economy_map"):
        page = signed_in.get(store.url(view)).text
        listed = re.findall(r'class="goods"[^>]*>\s*(.{17})', page)
        assert listed and set(listed) == {'<span class="face'}, view


def test_a_limit_reads_as_a_count_of_purchases_and_a_gift_names_no_price(signed_in, db):
    address = sample_draft("general-store").url("merchant")
    assert "Free In 30 days: 30,000 1 a day" in text_of(signed_in.get(address))
    assert "30일간 최대 30,000개 매일 1회" in text_of(signed_in.get(address, headers={"Accept-Language": "ko"}))


def test_the_page_of_odds_groups_digits_and_the_spreadsheet_does_not(signed_in, db):
    store = sample_draft("general-store")
    assert "Gold 15,000 4.0000%" in text_of(signed_in.get(store.url("loot_odds_table", "html", language="en")))
    assert "Gold,15000,4.0000" in signed_in.get(store.url("loot_odds_table", "csv", language="en")).text


def test_the_tries_of_a_loot_chart_stand_as_far_apart_as_they_are(signed_in, db):
    chart = signed_in.get(sample_draft("general-store").url("loot")).context["figure"]
    assert {56, 59, 60} <= set(chart.labels) and chart.to_scale
