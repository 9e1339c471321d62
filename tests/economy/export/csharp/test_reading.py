"""One build of the C# reads older and newer releases, and refuses broken data."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from economy.export import data_file
from economy.modules.academy.circle.offers import circle_of
from tests.building import add, change, edited, sample_snapshot
from tests.csharp import program, write_csharp
from tests.economy.export.csharp.random_schemas import holds
from tests.economy.export.test_client import without
from tests.economy.modules.vector_games import with_every_module
from tests.own_tables import hero_edits, hero_snapshot, with_edits

READING = """return given.Select(text => Attempt(() =>
{
    var data = ShopData.Parse((string)text);
    var shop = new Shop(data);
    var copy = data.Edited(root => root["BALANCE"] = new JObject { { "shopSlots", 1 } });
    return new
    {
        data, data.Mismatches, copy, offers = Attempt(() => shop.GenerateShopOffers(7, "forest", 1)),
        unknown = data.ItemDefs.Where(item => item.Category == ItemCategory.Unknown).Select(item => item.CategoryText),
    };
}));"""


def data_of(snapshot):
    return json.loads(data_file(snapshot))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """With every module, own tables, and a column of the team's."""
    later = edited(
        with_edits(with_every_module(), hero_edits()), add("custom_columns", name="glow", type="whole", default="3")
    )
    later = edited(later, add("custom_columns", name="공격력", type="decimal"))  # As 1.0.0's academy has.
    run = program(write_csharp(later, tmp_path_factory.mktemp("later")), READING)
    return lambda *releases: run([each if isinstance(each, str) else json.dumps(each) for each in releases])


def test_what_a_version_without_csharp_exported_is_read_whole(read):
    """Later ones have tables of a team's own, so tests/released reads each with its own game's classes."""
    with ZipFile(Path(__file__).parents[3] / "released" / "1.0.0.zip") as archive:
        releases = [json.loads(archive.read(name)) for name in archive.namelist() if name.endswith("-data.json")]
    assert len(releases) >= 4
    for release, seen in zip(releases, read(*releases), strict=True):
        assert [name for name in release if not holds(seen["data"].get(name), release[name])] == []
        assert (seen["data"]["HEROES"], seen["data"]["OFFER_LINES"], seen["mismatches"]) == ([], [], [])


def test_what_a_release_lacks_gets_its_default(read, sample):
    whole = data_of(sample)
    items = [without(item, "tags", "maxFloor", "weight") for item in whole["ITEM_DEFS"]]
    older = whole | {"ITEM_DEFS": items, "BALANCE": without(whole["BALANCE"], "rerollBaseCost")}
    seen, shopless = (each["data"] for each in read(older, data_of(sample_snapshot("delivery"))))
    assert holds(seen["ITEM_DEFS"], [item | {"tags": [], "maxFloor": None, "weight": 10, "glow": 3} for item in items])
    assert seen["BALANCE"] == whole["BALANCE"]
    assert (shopless["ITEM_DEFS"], shopless["BALANCE"]["shopSlots"], len(shopless["EARNERS"])) == ([], 4, 4)


def test_a_byte_order_mark_another_order_and_fields_of_a_later_version_change_nothing(read, sample):
    whole = data_of(sample)
    later = whole | {"NEW": [{"a": [1.5]}], "TIERS": [{"new": {"b": 2.5}} | row for row in whole["TIERS"]]}
    plain, *others = read(whole, "\ufeff" + json.dumps(later, sort_keys=True), json.dumps(whole, indent=2))
    assert others == [plain, plain]


def test_a_new_category_is_unknown_keeps_its_word_and_is_offered_by_the_rules(read, sample):
    newer = edited(
        sample,
        add("custom_categories", name="relic", counts_as="accessory"),
        add("custom_categories", name="junk", counts_as="scrap"),
        *(add("items", id=name, name=name, category=name, shop_pool=True, weight=10**6) for name in ("relic", "junk")),
    )
    [seen] = read(data_of(newer))
    offers = [{"id": offer.item.id, "price": offer.price} for offer in circle_of(newer).offers(7, "forest", 1)]
    assert (seen["unknown"], seen["offers"], offers[0]["id"]) == (["junk", "relic"], offers, "relic")


def test_a_teams_column_or_table_of_another_type_gets_its_default_and_is_listed(read):
    data = data_of(edited(hero_snapshot(), change("own_tables", "skills", shape="by_key")))
    data["HEROES"][0] |= {"hp": "many", "name": 7.5, "rivals": ["ari", {"a": 1}]}
    [seen] = read(data)
    assert seen["data"]["HEROES"] == [data["HEROES"][0] | {"hp": None, "name": "7.5", "rivals": []}, data["HEROES"][1]]
    assert seen["data"]["SKILLS"] == []
    assert sorted(seen["mismatches"]) == [
        'HEROES[0].hp must be a whole number, not "many".',
        "HEROES[0].rivals[1] must be text, not an object.",
        "SKILLS must be a list, not an object.",
    ]


def test_an_edited_copy_differs_only_by_the_edit(read):
    data = data_of(edited(hero_snapshot(), change("skills", 1, power=0.00541430606, name="2026-12-31T00:00:00Z")))
    [seen] = read(data)
    assert (seen["data"]["BALANCE"]["shopSlots"], seen["copy"]["BALANCE"]["shopSlots"]) == (4, 1)
    assert holds(seen["copy"], without(data, "BALANCE"))


def test_broken_data_is_refused_with_its_place(read, sample):
    good, store = data_of(sample), data_of(sample_snapshot("general-store"))
    item, text = good["ITEM_DEFS"][0], json.dumps(good)
    broken = [
        ("ITEM_DEFS is missing", without(good, "ITEM_DEFS")),
        ("offerAlgorithm is missing", {"formatVersion": 1}),
        ("formatVersion is missing", {}),
        ("CURRENCIES is missing", without(store, "CURRENCIES")),
        ("ITEM_DEFS[1].id is missing", good | {"ITEM_DEFS": [item, without(item, "id")]}),
        ("ITEM_DEFS[0].weight must be a whole number, not null", good | {"ITEM_DEFS": [item | {"weight": None}]}),
        ("ITEM_DEFS[0].tier must be a whole number, not 1.5", good | {"ITEM_DEFS": [item | {"tier": 1.5}]}),
        ("ITEM_DEFS[0].tags[0] must be text, not 7", good | {"ITEM_DEFS": [item | {"tags": [7]}]}),
        ("ITEM_DEFS[0] must be an object, not null", good | {"ITEM_DEFS": [None]}),
        ("MODULES must be a list, not 7", good | {"MODULES": 7}),
        ('not "cheap"', good | {"ACADEMY_GOLD_BASIC_PRICES": {"x": "cheap"}}),
        ("knows formatVersion 1 and 2, but the data has 3", {"formatVersion": 3}),
        ("knows offerAlgorithm 1, but the data has 2", good | {"offerAlgorithm": 2}),
        ("the data must be an object, not null", None),
        *(("This is not the game's data", text[:length]) for length in (*range(40), 9000, len(text) - 1)),
        *(("This is not the game's data", text[:-1] + end) for end in ("}{}", ', "x": NaN}', ", 'x': 1}", "/**/}")),
    ]
    for (cause, _), said in zip(broken, read(*(data for _, data in broken)), strict=True):
        assert cause in said
