"""A name that a team has stored stays the team's, whatever a later version builds in."""

import json
from dataclasses import dataclass
from typing import Annotated

import pytest

from economy.changes import Refused
from economy.export import data_file
from economy.modules import FOLDERS
from economy.tables.columns import identifier, whole
from economy.tables.module import Module
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from economy.tables.table import Row, Table
from economy.text.messages import Message
from shop.sheets.naming import table_names
from tests.building import add, change, edited, row_of, save, stored
from tests.own_tables import cells, own_table, with_edits


@dataclass(frozen=True, slots=True, kw_only=True)
class Kennel(Row):
    id: Annotated[str, identifier(Message("ID"))]


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterKennel(Kennel):
    shopsmith_size: Annotated[int, whole(Message("Size"))] = 100
    shopsmith_rent: Annotated[int, whole(Message("Rent"))] = 100


def schema_with(*tables):
    module = Module("kennel", Message("Kennel"), Message("Pets that follow."), tables)
    return Schema.of([*(folder.MODULE for folder in FOLDERS), module])


def test_a_later_table_or_column_with_the_same_title_leaves_a_team_s_own_as_it_was():
    game = Snapshot.of(schema_with(Table("kennels", Kennel, Message("Kennels"), "KENNELS")))
    game = edited(
        with_edits(game, own_table("pets", {"id": "text", "legs": "whole"}, [("spider", 8)])),
        add("modules", module="shop", on=False),
        add("modules", module="kennel"),
        add("constants", name="rent", value="2"),
        *(add("own_columns", table="kennels", name=name, type="whole") for name in ("size", "cost")),
        add("formulas", table="kennels", column="cost", formula="Size * Rent + SUM(Pets.legs)"),
        add("kennels", id="web", size=3),
    )
    later = schema_with(
        Table("kennels", LaterKennel, Message("Kennels"), "KENNELS"),
        Table("shopsmith_pets", Kennel, Message("Pets"), "SHOPSMITH_PETS"),
    )
    opened = edited(from_bytes(later, to_bytes(game)), change("constants", "rent", value="10"))
    assert cells(opened, "pets") == [("spider", 8)]
    exported = json.loads(data_file(opened))
    assert exported["PETS"] == [{"id": "spider", "legs": 8}]
    assert exported["KENNELS"] == [{"id": "web", "size": 3, "cost": 38, "shopsmithSize": 100, "shopsmithRent": 100}]


@pytest.mark.parametrize(
    "step",
    [
        add("own_tables", name="ShopsmithPets"),
        add("own_columns", table="biomes", name="shopsmith_size", type="whole"),
        add("checks", id="shopsmith-limps", table="items", condition="tier > 0"),
    ],
    ids=["table", "column", "check"],
)
def test_a_team_cannot_take_a_name_that_is_kept_for_later_versions(sample, step):
    with pytest.raises(Refused) as refusal:
        edited(sample, step)
    assert "kept for later versions" in str(refusal.value.problems[0].message)


def test_a_file_with_such_a_name_moves_in_under_another(sample):
    assert table_names(["Shopsmith pets"], sample) == ["own_shopsmith_pets"]


def test_a_custom_column_keeps_any_name_that_the_first_version_took(draft, other_draft, command, tmp_path):
    values = {name: f"my {name}" for name in ("image", "overrides", "position", "row_order", "shopsmith_id")}
    save(draft, *(add("custom_columns", name=name, type="text") for name in values))
    save(draft, change("items", "dagger.basic", **values), add("formulas", table="items", column="weight", formula="5"))
    exported = {item["id"]: item for item in json.loads(data_file(stored(draft)))["ITEM_DEFS"]}
    assert set(values.values()) < {str(value) for value in exported["dagger.basic"].values()}
    assert command("export_tables", "--out", tmp_path / "game.xlsx").code == 0
    assert command("import_tables", tmp_path / "game.xlsx", "--game", "other").code == 0
    assert row_of(stored(other_draft), "items", "dagger.basic").extra == values


def test_an_item_s_address_of_the_first_version_leads_to_its_page(signed_in, draft):
    dagger = row_of(stored(draft), "items", "dagger.basic")
    page = signed_in.get(f"/games/academy/main/tables/items/item/{dagger.uid}/")
    assert page.status_code == 200 and "dagger.basic" in page.text
