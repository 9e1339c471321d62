"""Columns and choices that a file brings with it."""

import pytest

from economy.export import export_files
from shop.sheets.cells import Origin
from shop.sheets.exporting import game_file, table_file
from shop.sheets.resources import TableResource
from tests.building import add, change, edited, empty_snapshot, row_of, stored
from tests.shop.sheets.files import Read, cells_of, items_with

ORES = items_with(["Herb", "Ore"] * 3)


def definition(snapshot, name="x"):
    return row_of(snapshot, "custom_columns", name)


@pytest.fixture
def ores():
    return Read("items", ORES, empty_snapshot(), new_columns={"x": ""}).after


def test_the_next_file_adds_to_an_inferred_choice_and_lists_its_words(ores):
    read = Read("items", items_with(["Blunt", "ore", "Ore-", "blunt", "-"]), ores)
    assert definition(read.after).choices == ("Herb", "Ore", "Blunt", "Ore-")
    assert [read.row(f"i{n}").extra.get("x") for n in range(5)] == ["Blunt", "Ore", "Ore-", "Blunt", None]
    assert "New choices for “x”: “Blunt”, “Ore-”." in read.notes


def test_a_closed_choice_refuses_a_new_word(ores):
    closed = edited(ores, change("custom_columns", "x", open_choices=False))
    assert "“Ore-” is not one of: Herb, Ore." in Read("items", items_with(["Ore-"]), closed).messages


def test_a_mapped_word_and_a_formulas_error_do_not_become_choices(ores):
    mapped = Read("items", items_with(["Rock"]), ores, words={"x": {"Rock": "Ore"}})
    assert (mapped.row("i0").extra, definition(mapped.after).choices) == ({"x": "Ore"}, ("Herb", "Ore"))
    assert Read("items", items_with(["#N/A"]), ores).places == [(2, "x")]


def test_an_untouched_workbook_does_not_bring_back_a_dropped_choice(ores):
    written = table_file(TableResource(ores, "items"), "xlsx")
    herbs = (change("items", f"i{n}", x="Ore") for n in (0, 2, 4))
    now = edited(ores, change("custom_columns", "x", choices="Ore"), *herbs)
    assert Read("items", written, now, exported=ores).plan.changes == []


@pytest.mark.parametrize("file_format", ["xlsx", "zip", "json"])
def test_choices_with_commas_and_lists_with_repeats_go_into_another_game(file_format):
    first = edited(
        empty_snapshot(),
        add("modules", module="shop", on=False),
        add("modules", module="items"),
        add("custom_columns", name="maker", type="choice", choices='"Oak, Ash and Co", A|A-', open_choices=True),
        add("custom_columns", name="parts", type="list"),
        add("items", id="a", name="A", category="weapon", maker="oak, ash and co", parts='4, 4, "1,5"'),
    )
    assert row_of(first, "items", "a").extra == {"maker": "Oak, Ash and Co", "parts": ("4", "4", "1,5")}
    is_json = file_format == "json"
    written = export_files(first)["shop-data.json"] if is_json else game_file(first, file_format, Origin("a", 1, "b"))
    assert cells_of(Read("*", written, empty_snapshot()).after) == cells_of(first)


def test_a_mapped_word_keeps_its_sign():
    read = Read(
        "items", items_with(["A", "A-", "1", "-1"]), new_columns={"x": "text"}, words={"x": {"A-": "B", "-1": ""}}
    )
    assert [read.row(f"i{n}").extra.get("x") for n in range(4)] == ["A", "B", "1", None]


def test_a_teams_own_rarities_keep_their_signs():
    text = "id,rarity\nbow.basic,S\nring.basic,S+\ndagger.basic,S-\n"
    read = Read("items", text, new_choices={"rarity": {"S": "epic", "S+": "legendary", "S-": "rare"}})
    assert [read.row(f"{key}.basic").rarity for key in ("bow", "ring", "dagger")] == ["S", "S+", "S-"]


@pytest.mark.parametrize(
    ("headers", "names"),
    [
        (["공격력(%)", "공격력"], ["공격력_pct", "공격력"]),
        (["ATK-", "ATK+", "ATK"], ["ATK_minus", "ATK_plus", "ATK"]),
        (["uid", "size?", "size!"], ["uid_2", "size", "size_2"]),
    ],
)
def test_headers_that_would_share_a_name_make_a_column_each(headers, names):
    text = f"id,{','.join(headers)}\nbow.basic,{','.join('567'[: len(headers)])}\n"
    read = Read("items", text, new_columns=dict.fromkeys(headers, ""))
    assert read.row("bow.basic").extra == dict(zip(names, (5, 6, 7), strict=False))
    assert f"“{headers[0]}” gets the name “{names[0]}”" in read.notes
    for again in ({}, dict.fromkeys(headers, "")):
        assert Read("items", text, read.after, new_columns=again).counts == (0, 0, 1, 0)


@pytest.mark.parametrize("header", ["attack(%)", "attack-"])
def test_a_header_with_a_sign_is_not_read_as_the_column_without(sample, header):
    shaped = edited(sample, add("custom_columns", name="attack", type="whole"))
    assert Read("items", f"id,{header}\nbow.basic,5\n", shaped).places == [(1, header)]
    both = Read("items", f"id,attack,{header}\nbow.basic,5,6\n", shaped)
    assert (both.row("bow.basic").extra, [each.title for each in both.part.unknown]) == ({"attack": 5}, [header])


def test_the_command_applies_words_to_a_new_column_and_names_each_type(command, draft, tmp_path):
    path = tmp_path / "carts.csv"
    path.write_text('id,Next up,salvage\nbow.basic,ring.basic,"310,320"\nring.basic,-1,"310,330"\n')
    call = ["import_table", "items", path, "--add-column=Next up=", "--add-column=salvage=", "--word=next_up:-1="]
    described = command(*call, "--dry-run", "--json").json["new_columns"]
    assert [(each["name"], each["type"], bool(each["doubt"])) for each in described] == [
        ("Next_up", "reference", False),
        ("salvage", "text", True),
    ]
    said = command(*call).out
    assert "Next up (Reference), salvage (Text)" in said
    assert "“310,320” could be a number or a list" in said
    assert [row_of(stored(draft), "items", key).extra for key in ("bow.basic", "ring.basic")] == [
        {"Next_up": "ring.basic", "salvage": "310,320"},
        {"salvage": "310,330"},
    ]
