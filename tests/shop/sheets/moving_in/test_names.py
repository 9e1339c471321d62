"""Every title and header gets a name that is fit for code, and is kept."""

import pytest

from shop.sheets.options import NewTableCorrections
from tests.building import sample_snapshot
from tests.shop.sheets.files import workbook
from tests.shop.sheets.moving_in.moved import Moved

_ROWS = "id,x\n1,2\n"


def test_tables():
    names = {
        "HeroSkills": "hero_skills", "hero skills": "hero_skills_2", "class": "class_", "lambda": "lambda_",
        "영웅": "yeongung", "2026 event": "table_2026_event", "+1": "table_1", "…": "table", "items": "own_items",
        "Formulas": "own_formulas", "event_changes": "own_event_changes", "NPCTable": "npc_table",
    }  # fmt: skip
    moved = Moved({f"{title}.csv": _ROWS for title in names})
    assert {str(table.title): table.name for table in moved.after.tables.values() if table.own} == names


def test_columns():
    names = {
        "id": "id", "ID": "ID_2", "default": "default_", "공격력": "gonggyeoglyeog", "1st": "column_1st",
        "": "column_f", "note": "own_note", "Source": "own_Source", "uid": "own_uid",
        "atk(%)": "atk_pct", "atk": "atk", "a b ": "a_b",
    }  # fmt: skip
    text = ",".join(names) + "\n" + ",".join("x" * len(names)) + "\n"
    moved = Moved(text)
    assert {column.definition.label: column.name for column in moved.after.tables["t"].data_columns} == names
    assert moved.written() == text
    assert Moved(text, moved.after).plan.changes == []


def test_stray_files_are_listed_and_files_of_one_stem_are_told_apart():
    strays = ["g/.DS_Store", "g/README.txt", "g/a/drops.csv.meta", "g/~$two.xlsx", "__MACOSX/g/._x.csv", "g/empty.csv"]
    files = dict.fromkeys(strays, "id\n1\n") | {"g/empty.csv": "", "g/a/drops.csv": _ROWS, "g/b/drops.csv": _ROWS}
    files |= {"g/one.xlsx": workbook(Sheet1=[["id"], [1]], Sheet2=[]), "g/one.txt": "id\tx\n1\t2\n"}
    files["g/two.xlsx"] = workbook(Cards=[["id"], [1]], Decks=[["id"], [2]])
    moved = Moved(files)
    titles = ["a/drops", "b/drops", "one.txt", "one.xlsx", "Cards", "Decks"]
    assert [table.title for table in moved.proposal.new_tables] == titles
    assert sorted(moved.proposal.book.left_out) == sorted(strays)
    assert Moved(files, moved.after).plan.changes == []


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_a_zip_that_does_not_say_how_its_names_are_encoded(encoding, monkeypatch):
    monkeypatch.setattr("zipfile.ZipInfo._encodeFilenameFlags", lambda info: (info.filename.encode(encoding), 0))
    assert Moved({"표/영웅.csv": _ROWS}).table.title == "영웅"


def test_a_chosen_encoding_spares_the_files_in_utf8():
    moved = Moved({"a.csv": "id\nZoë\n".encode("cp1252"), "b.csv": "id\n영웅\n"}, encoding="cp1252")
    assert (moved.rows("a"), moved.rows("b")) == ([("Zoë",)], [("영웅",)])


@pytest.mark.parametrize(
    ("text", "given", "table"),
    [
        ("id,name\nnew,New\n", None, "biomes"),
        ("id,humidity\nnew,3\n", None, "own_biomes"),
        ("id,name\nnew,New\n", NewTableCorrections(title="biomes"), "own_biomes"),
    ],
)
def test_a_file_goes_to_a_built_in_table_whose_module_is_on_if_its_headers_fit(text, given, table):
    moved = Moved({"biomes.csv": text}, sample_snapshot(), given=given and {"biomes": given})
    assert moved.proposal.table_names == [table]
    assert moved.after.rows(table).find("new")
    assert Moved({"biomes.csv": text}).proposal.table_names == ["own_biomes"]


def test_a_games_own_constants_and_settings_go_back_to_its_loader():
    files = {"constants.csv": "name,value\nMAX,5\n", "GameSettings.csv": "name,value\nvolume,3\n"}
    files["items.csv"] = "id,cost\n1,5\n# later\n"
    moved = Moved(files)
    assert sorted(moved.proposal.table_names) == ["own_constants", "own_game_settings", "own_items"]
    assert (moved.written("constants"), moved.rows("own_items")) == (files["constants.csv"], [(1, 5)])
    assert Moved(files, moved.after).plan.changes == []


def test_formulas_their_constants_and_the_time_zone_can_come_along():
    files = {
        "constants.csv": "name,value\nrate,5\n",
        "formulas.csv": "table,column,formula\nown_items,cost,id * rate\n",
        "game_settings.csv": "name,value\ntime_zone,America/New_York\n",
        "items.csv": "id,cost\n1,5\n2,10\n",
    }
    moved = Moved(files)
    assert [table.name for table in moved.proposal.new_tables] == ["own_items"]
    assert (moved.after.time_zone.key, moved.rows("own_items")) == ("America/New_York", [(1, 5), (2, 10)])


def test_too_many_tables_are_refused_before_any_is_read():
    moved = Moved({f"t{number}.csv": '"' for number in range(501)})
    assert moved.messages == "A game can have at most 500 own tables."


@pytest.mark.parametrize(("count", "refusal"), [(200, ""), (201, "The file has over 200 columns.")])
def test_the_widest_table(count, refusal):
    moved = Moved(",".join(f"c{number}" for number in range(count)) + "\n" + "1," * (count - 1) + "1\n")
    assert moved.messages.startswith(refusal) and bool(moved.plan) != bool(refusal)
