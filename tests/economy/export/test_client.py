"""The exported runtime and client under Node, on older releases, broken data and a server that misbehaves."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from economy.export import export_files
from economy.modules.academy.simulate.tables import PERSONAS
from economy.tables.snapshot import Snapshot
from shop.samples import SAMPLES
from tests.building import MODULES, add, edited, sample_snapshot
from tests.typescript import AS_MODULES, node, tsc, write_export


def data_of(snapshot):
    return json.loads(export_files(snapshot)["shop-data.json"])


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    """The compiled export of a later day: with every module, a column of the team's and a table that 1.0.0 lacks."""
    folder = tmp_path_factory.mktemp("newer")
    sample = sample_snapshot()
    declared = sample.declared.with_tables([replace(PERSONAS, constant="PERSONAS")])
    later = Snapshot.of(declared, {name: sample.rows(name) for name in sample.tables})
    switches = (add("modules", module=name, on=True) for name in MODULES)
    write_export(edited(later, add("custom_columns", name="constructor", type="list"), *switches), folder)
    assert tsc(folder, *AS_MODULES, "index.ts", "shop-client.ts") == ""
    (folder / "package.json").write_text('{"type": "module"}')
    return folder


def polls(folder, *answers, **options):
    """What one client has after each answer. client_polls.mjs says what an answer can be."""
    script = Path(__file__).with_name("client_polls.mjs")
    given = json.dumps({"answers": answers, "options": options})
    done = subprocess.run(["node", script], cwd=folder, input=given, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_release_from_before_a_module_was_switched_on_is_picked_up(newer):
    releases = [data_of(sample_snapshot(name)) for name in SAMPLES]
    seen = dict(zip(SAMPLES, polls(newer, *({"json": data} for data in releases)), strict=True))
    assert [(each["swapped"], each["error"]) for each in seen.values()] == [(True, None)] * len(SAMPLES)
    academy, delivery = seen["academy"]["data"], seen["delivery"]["data"]
    assert (academy["LOOT_TABLES"], academy["PERSONAS"], academy["ACADEMY_GOLD_BASIC_PRICES"]["bow.basic"]) == (
        [],
        [],
        260,
    )
    assert (delivery["ITEM_DEFS"], delivery["ACADEMY_GOLD_BASIC_PRICES"], len(delivery["EARNERS"])) == ([], {}, 4)
    assert (delivery["BALANCE"]["shopSlots"], delivery["BALANCE"]["gearSellGoldByTier"]) == (4, {})


def test_what_every_released_version_exported_is_picked_up(newer):
    releases = []
    for path in (Path(__file__).parents[2] / "released").glob("*.zip"):
        with ZipFile(path) as archive:
            names = [name for name in archive.namelist() if name.endswith("/shop-data.json")]
            releases += [{"json": json.loads(archive.read(name))} for name in names]
    assert {(seen["swapped"], seen["error"]) for seen in polls(newer, *releases)} == {(True, None)}


def test_a_field_that_a_release_lacks_gets_its_default(newer, sample):
    whole = data_of(sample)
    older = whole | {
        "ITEM_DEFS": [without(item, "tags", "maxFloor", "weight") for item in whole["ITEM_DEFS"]],
        "BALANCE": without(whole["BALANCE"], "rerollBaseCost"),
    }
    [seen] = polls(newer, {"json": older})
    defaults = {"tags": [], "maxFloor": None, "weight": 10, "constructor": []}
    assert seen["data"]["ITEM_DEFS"] == [item | defaults for item in whole["ITEM_DEFS"]]
    assert seen["data"]["BALANCE"] == whole["BALANCE"]
    assert polls(newer, {"status": 503}, initial=older)[0]["data"] == seen["data"]
    body = """return given.map(shop.createShop).map((game) =>
        [game.rerollCost(0), game.generateShopOffers({floor: 7, biome: "forest", seed: 1})])"""
    from_older, from_completed = node(newer, body, [older, seen["data"]])
    assert from_older == from_completed
    assert (from_older[0], len(from_older[1])) == (5, 4)


def test_a_teams_column_may_change_its_type_while_a_server_runs(newer, sample):
    retyped = data_of(edited(sample, add("custom_columns", name="constructor", type="yes_no")))
    assert polls(newer, {"json": retyped})[0]["data"]["ITEM_DEFS"] == retyped["ITEM_DEFS"]


def test_broken_data_is_refused_with_its_place_and_the_last_good_data_stays(newer, sample):
    good, store = data_of(sample), data_of(sample_snapshot("general-store"))
    item = good["ITEM_DEFS"][0]
    broken = {
        "ITEM_DEFS is missing": without(good, "ITEM_DEFS"),
        "BALANCE is missing": without(good, "BALANCE"),
        "offerAlgorithm is missing": {"formatVersion": 1},
        "LOOT_ENTRIES is missing": without(store, "LOOT_ENTRIES"),
        "CURRENCIES is missing": without(store, "CURRENCIES"),
        "ITEM_DEFS[1].id is missing": good | {"ITEM_DEFS": [item, without(item, "id")]},
        "ITEM_DEFS[0].weight must be a whole number, not null": good | {"ITEM_DEFS": [item | {"weight": None}]},
        "ITEM_DEFS[0].tags[0] must be text, not 7": good | {"ITEM_DEFS": [item | {"tags": [7]}]},
        "ITEM_DEFS[0] must be an object, not null": good | {"ITEM_DEFS": [None]},
        "LOOT_TABLES must be a list, not {}": good | {"LOOT_TABLES": {}},
        "MODULES must be a list, not 7": good | {"MODULES": 7},
        'PRICES.x must be a whole number, not "9"': good | {"ACADEMY_GOLD_BASIC_PRICES": {"x": "9"}},
        "knows formatVersion 1 and 2, but the data has 3": {"formatVersion": 3},
        "knows offerAlgorithm 1, but the data has 2": good | {"offerAlgorithm": 2},
        "the data must be an object, not null": None,
    }
    first, *later = polls(newer, {"json": good}, *({"json": data} for data in broken.values()))
    for cause, seen in zip(broken, later, strict=True):
        assert cause in seen["error"]
        assert (seen["swapped"], seen["data"]) == (False, first["data"])


def test_a_redirect_keeps_the_token_on_its_own_server_and_takes_it_to_no_other(newer, sample):
    good = {"json": data_of(sample)}
    moved, away, looping = polls(
        newer,
        {"status": 301, "location": "/moved", "then": good},
        {"status": 302, "location": "OTHER/bundle", "then": good},
        {"status": 301, "location": "/"},
    )
    assert (moved["swapped"], moved["tokens"]) == (True, ["Bearer secret"] * 2)
    assert away["tokens"] == ["Bearer secret"]
    assert "OWN/ redirects to OTHER/bundle" in away["error"]
    assert "X-Forwarded-Proto" in looping["error"]


def test_a_failed_poll_names_its_cause(newer):
    causes = {
        "answered 401: This token was revoked.": {"status": 401, "json": {"detail": "This token was revoked."}},
        "answered 502: <h1>Bad Gateway</h1>": {"status": 502, "text": "<h1>Bad\n Gateway</h1>"},
        'OWN/ did not answer with whole JSON, but with "<html>Sign in': {"text": "<html>Sign in</html>"},
        "other side closed": {"fault": "cut"},
        "ECONNREFUSED": {"fault": "closed"},
    }
    for cause, seen in zip(causes, polls(newer, *causes.values()), strict=True):
        assert cause in seen["error"]
    assert "OWN/ did not answer within 50 ms" in polls(newer, {"fault": "silent"}, timeoutMs=50)[0]["error"]
