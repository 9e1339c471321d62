"""A whole module in one file. With its line in the list, and its model, every door has it."""

import json
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Annotated

import pytest
from django.apps import apps
from django.db import connection

from economy import modules
from economy.checks import Finding, Place, Rules, Severity
from economy.tables.columns import identifier, reference, whole
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import CustomColumn
from economy.tables.derived import Grid, derived
from economy.tables.module import Module
from economy.tables.table import Row, Table
from economy.text.messages import Message
from shop.actions.samples import load_sample
from shop.models import rows
from shop.sheets import vocabulary
from shop.snapshots import forget_all
from tests.building import add, change, row_of, save, stored
from tests.shop.shipping.steps import fork, merge, release


@dataclass(frozen=True, slots=True, kw_only=True)
class Pet(Row):
    id: Annotated[str, identifier(Message("ID"))]
    legs: Annotated[int, whole(Message("Legs"))] = 4
    food: Annotated[str | None, reference(Message("Food"), "items")] = None


PETS = Table("pets", Pet, Message("Pets"), "PETS")
PET_COLUMNS = Table("pet_columns", CustomColumn, Message("Pet columns"), defines=ColumnsOf("pets"))


def limping(snapshot):
    words = Message("It has an odd number of legs."), Message("It would limp."), Message("Add a leg.")
    odd = (pet for pet in snapshot[PETS] if pet.legs % 2)
    return (Finding("pet-limps", Severity.ERROR, Place(PETS, pet, "legs"), *words) for pet in odd)


@derived(Message("Pairs of boots"))
def boots(snapshot):
    return {pet.uid: pet.legs // 2 for pet in snapshot[PETS]}


MODULE = Module(
    "kennel",
    Message("Kennel"),
    Message("Pets that follow the player."),
    tables=(PETS, PET_COLUMNS),
    parts=(Rules((limping,)), Grid(PETS, (boots,))),
    needs=("items",),
)

pytestmark = pytest.mark.django_db(transaction=True)


def forget_the_modules():
    for cached in (modules.built_in_schema, vocabulary.any_column_words, vocabulary._tables_by_word, apps.get_models):
        cached.cache_clear()
    forget_all()


@pytest.fixture
def draft(monkeypatch, transactional_db):
    """The academy with a spider, while the line and the models exist."""
    monkeypatch.setattr(modules, "FOLDERS", (*modules.FOLDERS, SimpleNamespace(MODULE=MODULE)))
    monkeypatch.setattr(rows, "_MODELS", dict(rows._MODELS))
    monkeypatch.setitem(apps.all_models, "shop", dict(apps.all_models["shop"]))
    namespace = {"__module__": "shop.models.tables"}
    models = [rows.stores(each)(type(each.name.title(), (rows.StoredRow,), dict(namespace))) for each in MODULE.tables]
    with connection.schema_editor() as editor:
        for model in models:
            editor.create_model(model)
    forget_the_modules()
    main = load_sample("academy")
    save(main, add("modules", module="kennel"), add("pets", id="spider", legs=8, food="potion.basic"))
    yield main
    with connection.schema_editor() as editor:
        for model in models:
            editor.delete_model(model)
    monkeypatch.undo()
    apps.clear_cache()
    forget_the_modules()


def legs(draft):
    return {pet.id: pet.legs for pet in stored(draft)[PETS]}


def test_it_has_a_grid_a_history_and_a_place_in_the_side_bar(signed_in, draft):
    assert f'href="{draft.url("table", "pets")}"' in signed_in.get(draft.url("overview")).text
    edit = {"op": "update", "uid": row_of(stored(draft), "pets", "spider").uid, "values": {"legs": "1,001"}}
    signed_in.post(draft.url("table_edits", "pets"), {"edits": [edit]}, content_type="application/json")
    state = signed_in.get(draft.url("table", "pets") + "rows/")
    assert state.json()["columns"][-1]["label"] == "Pairs of boots"
    assert "1001" in state.text and "500" in state.text
    assert "It would limp." in signed_in.get(draft.url("overview")).text
    assert "1,001" in signed_in.get(draft.url("history", table="pets")).text
    draft.refresh_from_db()
    signed_in.post(draft.url("revert", draft.revision))
    assert legs(draft) == {"spider": 8}


def test_it_goes_through_files_a_merge_and_a_release_into_the_export(command, draft, tmp_path):
    copy, sheet = fork(draft), tmp_path / "pets.csv"
    sheet.write_text("ID;Legs;Speed\ncat;3;12\n", "utf-8")
    assert command("import_table", "pets", sheet, "--draft", "try", "--add-column", "Speed=").code == 0
    save(draft, change("pets", "spider", legs=6), change("items", "potion.basic", id="potion.red"))
    merge(copy, draft)
    assert legs(draft) == {"cat": 3, "spider": 6}
    assert [each["code"] for each in command("validate", "--json").json["findings"] if each["severity"] == "error"] == [
        "pet-limps"
    ]
    save(draft, change("pets", "cat", legs=4))
    assert command("export_table", "pets", "--out", sheet).code == 0
    assert "cat,4,,12," in sheet.read_text("utf-8")
    number = release(draft).number
    assert command("export_game", "--release", number, "--out", tmp_path / "game").code == 0
    assert json.loads((tmp_path / "game" / "shop-data.json").read_text("utf-8"))["PETS"] == [
        {"id": "cat", "legs": 4, "food": None, "speed": 12},
        {"id": "spider", "legs": 6, "food": "potion.red", "speed": None},
    ]
    assert "export type PetDef" in (tmp_path / "game" / "shop-data.ts").read_text("utf-8")
