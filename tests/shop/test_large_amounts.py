"""Amounts above 2^53 stay exact through every door and in the database, and no page trips over the largest."""

import json
import re
from html import unescape

import pytest
from django.db.migrations.loader import MigrationLoader
from django.utils import translation
from openpyxl import load_workbook

from economy.export import data_file
from shop import snapshots
from shop.actions.releases import release_draft
from shop.actions.undo import undo
from shop.models import Door
from shop.versions import release_snapshot
from tests.building import add, change, row_of, save, stored
from tests.crawling import crawl
from tests.databases import sample_draft
from tests.economy.modules.idle_game import ODD, idle_game, idle_rows

LARGEST = 10**308 - 1


@pytest.fixture
def idle(other_draft):
    save(other_draft, *idle_rows())
    return other_draft


def reread(draft):
    snapshots.forget_all()
    return stored(draft)


def price(draft):
    return row_of(reread(draft), "merchant_offers", "drill").price


@pytest.mark.parametrize(
    ("table", "text", "key", "column", "value"),
    [
        (
            "loot_entries",
            "loot_table,slot,currency,weight\nvein,7,gem,87.25\nvein,8,dust,2.75",
            ("vein", 8),
            "weight",
            2.75,
        ),
        (
            "merchant_offers",
            "id,category,item,price_currency,price\nx,gear,drill,ore,7500000000",
            "x",
            "price",
            75 * 10**8,
        ),
        ("upgrade_levels", "track,level,cost\ndepth,70,310000000000000000007", ("depth", 70), "cost", 31 * 10**19 + 7),
        ("upgrade_tracks", "id,top_level\nsteps,25000", "steps", "top_level", 25_000),
        ("currencies", "id,maximum\ngem,1해 2경", "gem", "maximum", 10**20 + 2 * 10**16),
    ],
)
def test_a_real_games_numbers_come_in(idle, command, tmp_path, table, text, key, column, value):
    (path := tmp_path / "file.csv").write_text(text, encoding="utf-8")
    assert command("import_table", table, path, "--game", "other").code == 0
    assert getattr(row_of(reread(idle), table, key), column) == value


def test_the_database_a_release_and_each_kind_of_file_keep_every_digit(idle, command, tmp_path):
    expected = data_file(idle_game())
    assert data_file(reread(idle)) == expected
    assert data_file(release_snapshot(release_draft(idle, author=None))) == expected
    for table in ("merchant_offers", "upgrade_levels", "loot_entries"):
        for kind in ("csv", "xlsx", "json"):
            command("export_table", table, "--game", "other", "--out", path := tmp_path / f"{table}.{kind}")
            report = command("import_table", table, path, "--game", "other", "--json").json
            assert (report["unchanged"], report["updated"]) == (len(idle_game().rows(table)), 0)
    assert json.loads((tmp_path / "merchant_offers.json").read_text(encoding="utf-8"))[0]["price"] == str(ODD)
    # A spreadsheet keeps 15 digits of a number, and all of a text.
    sheet = load_workbook(tmp_path / "merchant_offers.xlsx")["merchant_offers"]
    assert {str(ODD), "8999999999999999", 250} <= {cell for row in sheet.values for cell in row}


def test_the_grid_history_and_undo_tell_neighbours_apart(idle, signed_in):
    uid = row_of(stored(idle), "merchant_offers", "drill").uid
    assert str(ODD) in next(
        row for row in signed_in.get(idle.url("table_rows", "merchant_offers")).json()["rows"] if row[0] == uid
    )

    def typed(text, seen):
        edit = {"op": "update", "uid": uid, "values": {"price": text}, "seen": {"price": str(seen)}}
        return signed_in.post(idle.url("table_edits", "merchant_offers"), {"edits": [edit]}, "application/json")

    assert typed("1", seen=ODD - 1).json()["problems"][0]["current"] == str(ODD)
    assert typed("100자 2", seen=ODD).status_code == 200
    assert price(idle) == ODD + 1
    history = signed_in.get(idle.url("history")).text
    assert f"{ODD:,}" in history and f"{ODD + 1:,}" in history
    undo(idle, author=idle.change_sets.first().author, door=Door.PAGE)
    assert price(idle) == ODD


def test_bulk_changes_and_formulas_are_exact(idle, signed_in):
    def previewed(table, key, column, **asked):
        selection = json.dumps({"rows": [row_of(stored(idle), table, key).uid], "columns": [column]})
        [(_, _, after, _)] = signed_in.post(idle.url("table_bulk", table), asked | {"selection": selection}).context[
            "cells"
        ]
        return int(after)

    assert previewed("merchant_offers", "drill", "price", operation="add", amount="1만") == ODD + 10**4
    assert previewed("merchant_offers", "drill", "price", operation="percent", amount="50") == ODD * 3 // 2 + 1
    assert previewed("upgrade_levels", ("typed", 6), "cost", operation="multiply", amount="3") == ODD * 3
    save(
        idle,
        add("constants", name="base", value=str(ODD)),
        add("formulas", table="merchant_offers", column="price", formula="base * 7 + amount"),
        add("formulas", table="upgrade_levels", column="cost", formula="base * level / 2"),
    )
    assert (price(idle), row_of(stored(idle), "upgrade_levels", ("typed", 4)).cost) == (ODD * 7 + 1, ODD * 2)


def test_every_page_opens_with_the_largest_amounts_everywhere(idle, signed_in, command):
    release_draft(idle, author=None)
    snapshot = stored(idle)
    steps = [
        change(table.name, table.key_of(row), **{column.name: LARGEST for column in large if column.of(row)})
        for table in snapshot.active_tables.values()
        if (large := [column for column in table.columns if column.type.any_size])
        for row in snapshot[table]
        if row.cells().get("nested") is None
    ]
    save(idle, *steps)
    assert command("validate", "--game", "other", "--json").json
    views = ("table", "table_rows", "table_side")
    urls = [idle.url(view, name) for name in snapshot.active_tables if snapshot.rows(name) for view in views]
    for ask, response in crawl(signed_in, urls, lambda ask: "other" in ask.path):
        if response is not None and not response.streaming and "json" in response.get("Content-Type", ""):
            json.loads(response.text, parse_constant=pytest.fail)
        assert response is None or response.status_code < 500, ask


@translation.override("en")  # A request leaves its language active.
def test_the_modules_pages_show_large_amounts_in_korean_units(idle, signed_in):
    signed_in.cookies["django_language"] = "ko"
    for page in ("merchant", "loot", "rewards", "upgrades", "earners", "currencies"):
        text = re.sub("<[^>]*>", " ", unescape(signed_in.get(idle.url(page)).text))
        assert re.search(r"\d자", text), page
        assert re.findall(r".{0,30}(?:\d(?:,\d{3}){6}|\de\+\d\d|\d{18})", text) == [], page


@pytest.mark.django_db(transaction=True)
def test_the_migration_keeps_each_number_and_its_kind(command):
    draft = sample_draft("delivery")
    save(
        draft,
        change("earners", "scooter", price=999_999_999_999_999, base_income=0.000001, cost_scale=1234.56789012345),
    )
    save(
        draft,
        add("modules", module="loot"),
        add("loot_tables", id="box", name="x", price_currency="coin", price=2**31 - 1),
    )
    save(draft, add("loot_entries", loot_table="box", slot=1, currency="coin", weight=2**31 - 1))
    before = data_file(reread(draft))
    [migration] = (each for key, each in MigrationLoader(None).disk_migrations.items() if "any_size" in key[1])
    try:
        assert command("migrate", *migration.dependencies[0]).code == 0
    finally:
        assert command("migrate").code == 0
    assert data_file(reread(draft)) == before
