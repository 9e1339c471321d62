"""import_table --new-table, import_tables --new-tables and schema."""

import datetime

import pytest

from economy.tables.game_settings import CSV, targets_of
from shop.actions.undo import undo
from shop.models import Door, Draft, Game
from tests.building import stored
from tests.shop.sheets.files import workbook

_FILES = {"Heroes.csv": "id,이름\n1,보\n2,아리\n", "levels/items.csv": "hero_id;level;hp\r\n2;1;10\r\n2;2;15\r\n"}


@pytest.fixture
def folder(tmp_path):
    for name, text in (_FILES | {"Heroes.csv.meta": "guid: 1"}).items():
        (path := tmp_path / "game" / name).parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
    return tmp_path / "game"


def test_a_folder_becomes_a_game_that_gives_its_files_back(command, db, folder, tmp_path):
    report = command("import_tables", folder, "--new-tables", "--new-game", "cards", "--json").json
    assert (report["created"], report["new_tables"]) == (4, ["heroes", "own_items"])
    assert report["ignored_files"] == ["Heroes.csv.meta"]
    game = ("--game", "cards")
    own = [table for table in command("schema", *game, "--json").json["tables"] if table["own"]]
    assert [(each["name"], each["title"], each["key"]) for each in own] == [
        ("heroes", "Heroes", ["id"]),
        ("own_items", "items", ["hero_id", "level"]),
    ]
    assert own[1]["columns"][0].items() >= {"name": "hero_id", "type": "reference", "references": "heroes"}.items()
    command("export_game", *game, "--out", tmp_path / "out", "--target", "csv")
    written = [(tmp_path / "out" / name).read_bytes().decode() for name in ("Heroes.csv", "items.csv")]
    assert written == [*_FILES.values()]
    assert command("import_tables", folder, "--new-tables", *game, "--json").json["unchanged"] == 4
    assert command("import_table", "items", folder / "levels/items.csv", *game, "--json").json["unchanged"] == 2
    draft = Draft.objects.get(game__slug="cards")
    assert (stored(draft).modules, CSV in targets_of(stored(draft))) == ({"team"}, True)
    undo(draft, author=None, door=Door.PAGE)
    assert not any(table.own for table in stored(draft).tables.values())


@pytest.mark.parametrize(("broken", "options", "code"), [('a\n"', (), 1), ("a\n1\n", ("--dry-run",), 0)])
def test_a_refusal_or_a_dry_run_leaves_no_game(command, db, folder, broken, options, code):
    (folder / "third.csv").write_text(broken)
    assert command("import_tables", folder, "--new-tables", "--new-game", "cards", *options).code == code
    assert not Game.objects.filter(slug="cards").exists()


def test_one_file_becomes_a_table_with_the_key_that_is_asked_for(command, draft, tmp_path):
    rows = [["id", "shop", "opens"], ["lamp", "town", datetime.datetime(2027, 2, 6, 10)]]
    (path := tmp_path / "any.xlsx").write_bytes(workbook(Notes=[["Ask Mina"]], Sheet1=rows))
    revision = draft.revision
    assert command("import_table", "Sales", path, "--new-table", "--key", "nope").code == 2
    ran = command("import_table", "Sales", path, "--new-table", "--key", "shop,id")
    assert "Key: shop, id." in ran.out and "opens (datetime)" in ran.out
    assert (stored(draft).tables["sales"].title, draft.revision) == ("Sales", revision + 1)
    assert command("import_table", "Sales", path, "--json").json["unchanged"] == 1


def test_the_commands_say_what_to_do_next(command, db, folder):
    (folder / "ari.PNG").write_bytes(b"")
    assert "import_images TABLE FOLDER" in command("import_tables", folder, "--new-game", "cards").out
    again = command("import_tables", folder, "--new-game", "cards")
    assert (again.code, "pass --game instead of --new-game" in again.error) == (2, True)
    assert "no release “1” of the game cards" in command("promote", "production", 1, "--game", "cards").error
