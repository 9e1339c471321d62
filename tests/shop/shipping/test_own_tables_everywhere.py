"""A team's own tables outside the pages: on channels, in backups, and in a whole game's file."""

import pytest

from economy.changes import Add
from economy.export import data_file, export_files
from shop import snapshots
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from tests.building import add, change, edited, empty_snapshot, save, stored
from tests.own_tables import hero_edits, own_table, with_edits
from tests.server import manage
from tests.shop.sheets.files import Read
from tests.shop.shipping.steps import bearer, bundle_url, everything, go_live

_KINDS = {"id": "whole", "rate": "decimal", "hoard": "big", "opens": "datetime", "line": "text"}
# PostgreSQL's JSON spells numbers and orders keys in its own way.
_DUNGEONS = [(2, 1e22, "9007199254740993", "2027-02-06 10:00", " 용\r\n😀"), (1, 1e-7, "0.10", None, "=1"), (3, -0.0)]


@pytest.fixture
def game(draft):
    edits = [
        *hero_edits(),
        *own_table("dungeons", _KINDS, _DUNGEONS),
        *own_table("plans", {"id": "text"}, [("secret",)], designers_only=True),
        Add("game_settings", {"name": "targets", "value": "typescript, csv"}),
    ]
    apply_edits(draft, edits, author=None, door=Door.GRID)
    return draft


def test_channels_serve_them_and_a_release_stays_as_it_was(game, client):
    go_live(game)
    save(game, change("heroes", "ari", hp=150))
    for name, hp in (("production", 120), ("staging", 150)):
        bundle = client.get(bundle_url(game, name), headers={"Authorization": bearer(game, name)})
        assert [(hero["id"], hero["hp"]) for hero in bundle.json()["HEROES"]] == [("bo", 80), ("ari", hp)]
        assert "secret" not in bundle.text


@pytest.mark.django_db(transaction=True)
def test_they_export_the_same_bytes_after_a_restore_by_way_of_sqlite(game, command, tmp_path):
    go_live(game)
    files, rows = export_files(stored(game)), everything()
    elsewhere = {"SHOPSMITH_HOME": str(tmp_path / "home"), "DATABASE_URL": ""}
    command("backup", tmp_path / "first")
    assert manage("restore", tmp_path / "first", **elsewhere).stderr == ""
    assert manage("backup", tmp_path / "second", **elsewhere).stderr == ""
    assert command("restore", tmp_path / "second").code == 0
    snapshots.forget_all()
    assert (everything(), export_files(stored(game))) == (rows, files)


@pytest.mark.parametrize("name", ["game.xlsx", "game.zip", "shop-data.json"])
def test_a_new_game_from_a_whole_games_file_keeps_its_modules_and_targets(game, command, tmp_path, name):
    if name.endswith("json"):
        command("export_game", "--out", tmp_path)
    else:
        command("export_tables", "--out", tmp_path / name)
    assert command("import_tables", tmp_path / name, "--new-game", "copy").code == 0
    assert export_files(stored(Draft.objects.get(game__slug="copy"))) == export_files(stored(game))


@pytest.mark.parametrize(
    "hidden",
    [change("own_tables", "gear", designers_only=True), change("own_columns", ("gear", "star"), designers_only=True)],
)
def test_items_supplied_from_what_the_game_never_gets_come_back_as_plain_items(hidden):
    gear = with_edits(empty_snapshot(), own_table("gear", {"id": "whole", "star": "whole"}, [(101, 2)]))
    snapshot = edited(gear, add("item_sources", table="gear", id_column="id", tier_column="star"), hidden)
    assert Read("*", data_file(snapshot), empty_snapshot()).after.rows("items").find("101").tier == 2
    assert Read("*", data_file(snapshot), snapshot, replace=True).plan.changes == []


@pytest.mark.parametrize("rows", [[], [("x",)]])
def test_a_table_of_which_the_game_gets_no_column_does_not_stop_the_data_from_coming_back(rows):
    table = own_table("ideas", {"memo": {"type": "text", "designers_only": True}}, rows, key=())
    snapshot = with_edits(empty_snapshot(), table)
    assert "ideas" in Read("*", data_file(snapshot), empty_snapshot()).after.tables
    assert Read("*", data_file(snapshot), snapshot, replace=True).plan.changes == []
