"""Every sample game can be set up, shipped, and taken out and in again."""

import json
from datetime import date

import pytest

from economy.checks.validation import validate
from economy.export import data_file, export_files
from shop.actions.samples import load_sample
from shop.navigation import links
from shop.samples import SAMPLES, sample_files
from shop.sheets.cells import Origin
from shop.sheets.exporting import game_file
from tests.building import change, edited, empty_snapshot, row_of, sample_snapshot, stored
from tests.shop.sheets.files import Read, cells_of

NEWER = [name for name in SAMPLES if name != "academy"]


@pytest.mark.parametrize("name", NEWER)
def test_a_sample_loads_without_errors_and_every_page_of_it_opens(signed_in, name, settings):
    settings.TIME_ZONE = "UTC"  # That of a snapshot which no site has read.
    draft = load_sample(name)
    assert cells_of(stored(draft)) == cells_of(sample_snapshot(name))
    assert validate(stored(draft)).errors == []
    assert [link.url for link in links(draft) if signed_in.get(link.url, follow=True).status_code != 200] == []


@pytest.mark.parametrize("name", NEWER)
def test_a_sample_goes_out_and_back_in(name):
    snapshot = sample_snapshot(name)
    workbook = game_file(snapshot, "xlsx", Origin(f"{name}/main", 1, "abc"))
    assert cells_of(Read("*", workbook, empty_snapshot()).after) == cells_of(snapshot)
    files = export_files(snapshot)
    assert export_files(Read("*", files["shop-data.json"], empty_snapshot()).after) == files


# The card RPG follows no game's design, so all of it is designed here.
@pytest.mark.parametrize("name", [name for name in NEWER if name != "card-rpg"])
def test_every_number_of_a_sample_says_where_it_comes_from(name):
    snapshot = sample_snapshot(name)
    rows = [row for table in snapshot.active_tables.values() if table.constant for row in snapshot[table]]
    assert [row for row in rows if row.source not in ("stated", "placeholder") or not row.note] == []


@pytest.mark.parametrize("today", [date(2031, 6, 2), date(2031, 6, 8)])
def test_the_general_store_has_a_season_a_sale_and_a_test_in_the_weeks_after_it_is_made(db, monkeypatch, today):
    monkeypatch.setattr("shop.actions.samples.localdate", lambda: today)
    game = stored(load_sample("general-store"))
    shown = game.tables["events"].column_by_name["starts"].type.show
    assert {row.id: (shown(row.starts), shown(row.ends), row.share) for row in game.rows("events")} == {
        "lantern_season": ("2031-06-02 00:00", "2031-07-07 00:00", 100),
        "potion_price_test": ("2031-06-09 00:00", "2031-06-23 00:00", 10),
        "weapon_sale": ("2031-06-14 00:00", "2031-06-16 00:00", 100),
    }


def test_a_game_exports_only_its_own_modules():
    files = export_files(sample_snapshot("delivery"))
    constants = {
        "formatVersion",
        "CURRENCIES",
        "UPGRADE_TRACKS",
        "UPGRADE_LEVELS",
        "UPGRADE_COSTS",
        "EARNERS",
        "MODULES",
    }
    assert json.loads(files["shop-data.json"]).keys() == constants
    assert b"generateShopOffers" not in files["shop-runtime.ts"]
    assert b"upgradeCost" not in export_files(sample_snapshot())["shop-runtime.ts"]


def test_the_card_rpg_sells_the_rows_of_an_own_table_and_has_no_finding():
    game = sample_snapshot("card-rpg")
    assert list(validate(game)) == []
    renamed = edited(game, change("cards", "short_sword", id="gladius"))
    data = json.loads(export_files(renamed)["shop-data.json"])
    assert data["HEROES"]["dan"]["deck"] == ["gladius", "gladius", "ember_knife", "oak_buckler"]
    assert row_of(renamed, "merchant_offers", "buy.short_sword").item == "gladius"
    assert data["HEROES"]["seol"]["joins"] == "2027-03-04T02:00:00Z"
    assert [wave["monsters"] for wave in data["OWN_STAGES"][0]["waves"]] == [["moss_slime"], ["moss_slime"] * 2]
    assert data["BATTLE_RULES"]["hand_size"] == 5
    assert "memo" not in data["HEROES"]["ari"]


@pytest.mark.parametrize("name", [name for name in SAMPLES if "formulas" in sample_files(name)])
def test_a_samples_formulas_give_the_values_in_its_files(name):
    game, plain = sample_snapshot(name), sample_snapshot(name, without=("formulas",))
    assert game.rows("formulas") and data_file(game) == data_file(plain)
    assert [row for table in game.tables for row in game.rows(table) if row.overrides] == []


@pytest.mark.parametrize(
    ("name", "constant", "value", "table", "key", "column", "result"),
    [
        ("academy", "pass_exponent", 1, "carriage_passes", 24, "price", 200),
        ("general-store", "star_diamonds", 20, "stage_stars", ("stage1.6", 3), "amount", 100),
        ("card-rpg", "exp_growth", 2, "hero_levels", 4, "gold", 1600),
    ],
)
def test_a_samples_constant_moves_its_curve(name, constant, value, table, key, column, result):
    game = edited(sample_snapshot(name), change("constants", constant, value=value))
    assert row_of(game, table, key).cells()[column] == result
