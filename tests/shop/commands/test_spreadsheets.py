"""import_table and export_table, and their whole-game twins."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.conf import settings

from shop.actions.undo import undo
from shop.models import Door
from tests.building import change, delete, row_of, save, stored
from tests.shop.sheets.files import cells_of, retyped, workbook


@pytest.fixture
def run_import(command, draft, tmp_path):
    def run(table, data, *options):
        (path := tmp_path / "upload").write_bytes(data.encode() if isinstance(data, str) else data)
        return command("import_table", table, path, *options)

    return run


def test_an_import_reports_and_is_one_change_set_that_can_be_undone(run_import, draft):
    before, revision = stored(draft), draft.revision
    text = "대여권\n시간,가격,담당\n6,1,미나\n48,900G,\n합계,901,\n".encode("cp949")
    report = run_import("carriage_passes", text, "--replace", "--json").json
    expected = {"created": 1, "updated": 1, "unchanged": 0, "deleted": 2, "encoding": "cp949"}
    expected |= {"ignored_columns": ["담당"], "skipped_rows": [1, 5], "problems": []}
    assert {name: report[name] for name in expected} == expected
    assert [(row.hours, row.price) for row in stored(draft).rows("carriage_passes")] == [(6, 1), (48, 900)]
    assert (draft.revision, draft.change_sets.first().door) == (revision + 1, Door.IMPORT)
    undo(draft, author=None, door=Door.PAGE)
    assert stored(draft) == before


def test_a_dry_run_names_the_encoding_shows_the_text_and_writes_nothing(run_import, draft):
    before = stored(draft)
    ran = run_import("biomes", "id,name\nnew,얼음 동굴\n".encode("cp949"), "--dry-run")
    assert all(part in ran.out for part in ("cp949", "얼음 동굴", "Created: 1."))
    assert stored(draft) is before


def test_a_refused_import_writes_nothing(run_import, draft):
    before = stored(draft)
    ran = run_import("gold_prices", "item,price\nbow.basic,5\nring.basic,11.5\nnobody,1\n", "--json")
    assert (ran.code, ran.json["updated"]) == (1, 0)
    assert [(each["row"], each["column"], each["value"]) for each in ran.json["problems"]] == [
        (3, "price", "11.5"),
        (4, "item", "nobody"),
    ]
    assert stored(draft) is before


def test_thousands_of_problems_make_a_message_short_enough_to_read(run_import):
    ran = run_import("biomes", "id,name\n" + "a,x\n" * 3000)
    assert (ran.code, len(ran.out.splitlines())) == (1, 12)
    assert "2,989 more" in ran.out


def test_the_options_correct_how_a_file_is_read(run_import, draft):
    data = workbook(a=[["x"]], b=[["code", "kind", "atk"], ["new.a", "검", 5], ["new.a", "검", 6]])
    options = "--sheet b --map code=id --map code=name --map kind=분류 --set tier=2 --skip-rows 3"
    ran = run_import("items", data, *options.split(), "--word", "category:검=weapon", "--add-column", "atk=whole")
    item = row_of(stored(draft), "items", "new.a")
    assert (ran.code, item.name, item.category, item.tier, item.extra) == (0, "new.a", "weapon", 2, {"atk": 5})


@pytest.mark.parametrize(
    "options",
    ["--map id", "--map nope=id", "--map id=nope", "--set nope=1", "--skip-rows x", "--sheet nope", "--encoding nope",
     "--header-row 9", "--add-column nope=text", "--key id", "--game nope"],
)  # fmt: skip
def test_wrong_calls(run_import, options):
    assert run_import("biomes", "id,name\na,b\n", *options.split()).code == 2


@pytest.mark.parametrize(
    ("data", "option"),
    [
        ("id,name\nnew,Café noir\n".encode("cp1252"), "--encoding cp1252"),
        (workbook(a=[["id", "name"], ["x", "x"]], b=[["id", "name"], ["y", "y"]]), "--sheet NAME"),
        (workbook(a=[["x"]], b=[["y"]]), "--sheet NAME"),
    ],
    ids=["encoding", "two sheets", "no sheet"],
)
def test_a_refusal_names_the_option_that_mends_it(run_import, data, option):
    assert option in run_import("biomes", data).out
    assert option in run_import("biomes", data, "--json").json["problems"][0]["message"]


def test_an_unknown_table_or_file(command, run_import, tmp_path):
    codes = [run_import("nope", "a").code, command("import_table", "items", tmp_path / "nope").code]
    assert [*codes, command("export_table", "nope").code] == [2, 2, 2]


def test_an_import_reaches_only_its_own_draft(run_import, draft, other_draft):
    before = stored(draft)
    assert run_import("carriage_passes", "hours,price\n6,1\n", "--game", "other", "--json").json["created"] == 1
    assert stored(draft) is before


def test_export_as_json_and_csv(command, draft):
    rows = command("export_table", "items", "--format", "json").json
    sword = next(row for row in rows if row["id"] == "sword.short")
    assert [row["id"] for row in rows] == sorted(row["id"] for row in rows)
    assert (sword["tags"], sword["shop_pool"], sword["tier"], sword["circle_price"]) == (
        ["blade", "metal"],
        True,
        1,
        None,
    )
    assert command("export_table", "gold_prices").out.startswith(
        "\ufeffitem,price,position,source,note,unconfirmed\r\n"
    )


def test_a_workbook_remembers_its_draft_until_overwrite(command, run_import, draft, other_draft, tmp_path):
    command("export_table", "carriage_passes", "--out", tmp_path / "p.xlsx")
    mine = retyped((tmp_path / "p.xlsx").read_bytes(), "carriage_passes", 6, price=1)
    exported_price = row_of(stored(draft), "carriage_passes", 12).price
    save(draft, change("carriage_passes", 12, price=2))

    def prices():
        return [row_of(stored(draft), "carriage_passes", hours).price for hours in (6, 12)]

    run_import("carriage_passes", mine)
    assert prices() == [1, 2]
    assert run_import("carriage_passes", mine, "--game", "other", "--json").json["created"] == 3
    run_import("carriage_passes", mine, "--overwrite")
    assert prices() == [1, exported_price]


def test_a_csv_is_told_where_it_puts_back_older_values(command, run_import, draft):
    stale = command("export_table", "carriage_passes").out
    save(draft, change("carriage_passes", 12, price=2), delete("carriage_passes", 24))
    older = run_import("carriage_passes", stale, "--dry-run", "--json").json["older_values"]
    assert [(each["key"], each["column"]) for each in older] == [("12", "price"), ("24", None)]
    assert run_import("carriage_passes", "hours,price\n12,3\n", "--json").json["older_values"] == []


@pytest.mark.parametrize("name", ["game.xlsx", "game.zip"])
def test_the_whole_game_moves_to_another(command, draft, other_draft, tmp_path, name):
    command("export_tables", "--out", tmp_path / name)
    assert command("import_tables", tmp_path / name, "--game", "other").code == 0
    assert cells_of(stored(other_draft)) == cells_of(stored(draft))


_KILLED_AFTER_THE_ROWS = """
import os, signal, sys, django
django.setup()
from django.core.management import call_command
from django.db import connection

def die_at_the_last_write(execute, sql, *rest):
    if sql.startswith('UPDATE "shop_draft"'):
        print(connection.cursor().execute("SELECT count(*) FROM shop_itemdef").fetchone()[0], flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, *rest)

call_command("setup", stdout=sys.stderr)
connection.cursor().execute("PRAGMA cache_size = 10")  # So that the half-done import reaches the disk.
with connection.execute_wrapper(die_at_the_last_write):
    call_command("import_table", "items", sys.argv[1])
"""


def test_a_process_killed_in_the_middle_of_an_import_leaves_the_draft_as_it_was(tmp_path, sample):
    upload, items = tmp_path / "items.csv", len(sample.rows("items"))
    upload.write_text("id,name,category\nbow.basic,changed,weapon\n" + "".join(f"n{n},x,armor\n" for n in range(2000)))
    own = {"SHOPSMITH_HOME": str(tmp_path), "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "config.settings"}
    arguments = [sys.executable, "-c", _KILLED_AFTER_THE_ROWS, upload]
    killed = subprocess.run(arguments, env=os.environ | own, cwd=settings.ROOT, capture_output=True, text=True)
    assert (killed.returncode, killed.stdout) == (-signal.SIGKILL, f"{items + 2000}\n"), killed.stderr
    with closing(sqlite3.connect(tmp_path / "shopsmith.sqlite3")) as database:
        names = [name for (name,) in database.execute("SELECT name FROM shop_itemdef")]
        assert sorted(names) == sorted(row.name for row in sample.rows("items"))
        assert database.execute("SELECT count(*) FROM shop_changeset WHERE door = 'import'").fetchone() == (0,)


def test_moving_in_can_be_the_first_command_of_an_installation(tmp_path):
    (folder := tmp_path / "tables").mkdir()
    (folder / "heroes.csv").write_text("id,hp\nari,120\n")
    own = {"SHOPSMITH_HOME": str(tmp_path / "home"), "DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "config.settings"}
    arguments = [sys.executable, "manage.py", "import_tables", folder, "--new-tables", "--new-game", "my-game"]
    done = subprocess.run(arguments, env=os.environ | own, cwd=settings.ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("Made the game my-game. In the dashboard it is at /games/my-game/main/.\n")


def test_a_column_made_by_an_import_shows_in_a_diff_and_goes_with_its_undo(command, run_import, draft):
    before = stored(draft)
    command("fork_draft", "earlier")
    run_import("items", "id,name,category,atk\nbow.basic,활,weapon,4\nnew.a,x,armor,5\n", "--add-column", "atk=")
    changes = command("diff", "earlier", "main", "--json").json["changes"]
    assert [(each["key"], each["after"]) for each in changes if each["column"] == "atk"] == [("bow.basic", 4)]
    undo(draft, author=None, door=Door.PAGE)
    assert stored(draft) == before
