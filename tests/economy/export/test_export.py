import io
import json
from zipfile import ZipFile

import pytest
from jsonschema import Draft202012Validator

from economy.export import ExportBlocked, export_files, field_name, zipped
from economy.modules import built_in_schema
from economy.tables.snapshot import Snapshot
from tests.building import add, change, edited
from tests.odd_data import HOSTILE, odd_snapshot


def data_of(snapshot):
    return json.loads(export_files(snapshot)["shop-data.json"])


def validator_of(snapshot):
    schema = json.loads(export_files(snapshot)["shop-data.schema.json"])
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def item_of(data, item_id):
    return next(item for item in data["ITEM_DEFS"] if item["id"] == item_id)


def test_the_data_has_the_games_own_names(sample):
    data = data_of(sample)
    assert data.keys() == {
        *("formatVersion", "offerAlgorithm", "ITEM_DEFS", "ACADEMY_GOLD_BASIC_OFFERS", "ACADEMY_GOLD_BASIC_PRICES"),
        *("SCRAP_PRICES", "WIDER_BASICS"),
        *("BALANCE", "OCHL_WALLET_LADDER", "TIERS", "BIOMES", "BIOME_WEIGHTS", "FLOOR_WEIGHTS", "CARRIAGE_PASSES"),
        "WALLET_MIGRATIONS",
    }
    assert (data["formatVersion"], data["offerAlgorithm"]) == (1, 1)
    assert data["ACADEMY_GOLD_BASIC_OFFERS"][:3] == ["dagger.basic", "sword.short", "bow.basic"]
    assert data["ACADEMY_GOLD_BASIC_PRICES"]["dagger.basic"] == 220
    assert data["BALANCE"]["materialSellGoldByStar"] == {"1": 4, "2": 10, "3": 24}
    assert data["BALANCE"]["gearSellGoldByTier"] == {"1": 5, "2": 12, "3": 30}
    assert data["BALANCE"]["firstChapterSpill"] == 138
    assert data["OCHL_WALLET_LADDER"][:2] == [
        {"step": 0, "band": None, "capacity": 0, "cost": 0, "paySource": None},
        {"step": 1, "band": "S", "capacity": 150, "cost": 170, "paySource": "vault"},
    ]
    assert list(item_of(data, "dagger.basic")) == [
        *("id", "name", "nameEn", "category", "tier", "rarity", "tags", "shopPool", "shopBasic", "statBuff"),
        *("weight", "minFloor", "maxFloor", "circlePrice", "stackSize", "description"),
    ]


def test_the_bytes_depend_on_the_data_alone(sample):
    backwards = Snapshot.of(
        built_in_schema(), {name: reversed(list(sample.rows(name).by_uid.values())) for name in sample.tables}
    )
    annotated = edited(
        backwards,
        change("items", "dagger.basic", note="ours", source="stated"),
        add("accepted_warnings", finding="x", reason="y", fingerprint="z"),
    )
    assert export_files(annotated) == export_files(sample)


def test_the_zip_holds_the_files_and_no_time(sample):
    archive = ZipFile(io.BytesIO(zipped(export_files(sample))))
    assert {name: archive.read(name) for name in archive.namelist()} == export_files(sample)
    assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_an_error_blocks_it(sample):
    with pytest.raises(ExportBlocked) as blocked:
        export_files(edited(sample, change("items", "dagger.basic", category="oopart")))
    assert "circle-forbidden-item" in [error.code for error in blocked.value.errors]


def test_a_teams_columns_are_flat_and_their_definitions_come_along():
    data = data_of(odd_snapshot())
    custom = ["attackPower", "공격속도", "constructor", "2handed", "element", "icon.frames", "upgradesTo"]
    bow, dagger = item_of(data, "bow.basic"), item_of(data, "dagger.basic")
    assert [bow[name] for name in custom] == [12, 1e-7, HOSTILE, True, "${x}", ["a", "b"], "constructor"]
    assert [dagger[name] for name in custom] == [None, None, "", False, None, [], None]
    assert data["CUSTOM_RARITIES"] == [{"name": "plain", "countsAs": "common"}]
    assert [row["name"] for row in data["CUSTOM_COLUMNS"]][:2] == ["2handed", "attack_power"]


def test_no_file_can_end_a_script_element():
    for content in export_files(odd_snapshot()).values():
        assert not [text for text in ("</script", "<!--", "\u2028", "\u2029") if text in content.decode()]


@pytest.mark.parametrize(
    ("column", "field"),
    [("name_en", "nameEn"), ("HP_max", "hpMax"), ("Grid-Shape", "gridShape"), ("a__b_", "aB"), ("x_ß", "xß")],
)
def test_field_names(column, field):
    assert field_name(column) == field


def test_the_schema_accepts_its_data(sample):
    for snapshot in (sample, odd_snapshot()):
        validator_of(snapshot).validate(data_of(snapshot))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("formatVersion", 3),
        ("ITEM_DEFS/0/category", "sword"),
        ("ITEM_DEFS/0/tier", 1.5),
        ("ITEM_DEFS/0/weight", -1),
        ("ITEM_DEFS/0/name", None),
        ("ITEM_DEFS/0/tags", "fire"),
        ("ITEM_DEFS/0/attackPower", 1000),
        ("ITEM_DEFS/0/note", "not exported"),
        ("ITEM_DEFS/0", {"id": "lonely"}),
        ("ACADEMY_GOLD_BASIC_PRICES/dagger.basic", 0),
        ("ACADEMY_GOLD_BASIC_PRICES/dagger.basic", "220"),
        ("BALANCE/shopSlots", 21),
        ("BALANCE/gearSellGoldByTier/one", 5),
        ("OCHL_WALLET_LADDER/1/paySource", "bank"),
    ],
)
def test_the_schema_refuses_bad_data(path, value):
    data = parent = data_of(odd_snapshot())
    *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    for step in steps:
        parent = parent[step]
    parent[last] = value
    assert not validator_of(odd_snapshot()).is_valid(data)
