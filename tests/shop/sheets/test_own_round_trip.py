"""Any table, of any types, survives export and import in CSV, XLSX and JSON."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from economy.changes import Add, Delete, Refused
from economy.export import data_file
from economy.export.csv_tables import csv_files
from economy.export.target import Export
from economy.tables.column_types import TYPE_BY_NAME
from economy.tables.column_types.images import image_path
from economy.tables.values import LARGEST_EXACT_WHOLE
from shop.sheets.exporting import game_file, table_file, table_records
from shop.sheets.resources import TableResource
from tests.building import change, edited, empty_snapshot
from tests.own_tables import cells, hero_edits, own_table, refers_to, with_edits
from tests.shop.sheets.files import Read
from tests.shop.sheets.test_round_trip import ORIGIN, TEXTS

_WORDS = ["A", "A-", "-", "a, b", "불"]
_MOMENTS = st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1), timezones=st.just(UTC))
# By type: its values, and the spellings that a team's files may have for it.
_TYPES = {
    "whole": (st.integers(-LARGEST_EXACT_WHOLE, LARGEST_EXACT_WHOLE), [{"number_form": "1,234.5"}, {"none_mark": "0"}]),
    "decimal": (st.floats(allow_nan=False, allow_infinity=False), [{"number_form": "1234,50%"}, {"none_mark": "-"}]),
    "big": (st.decimals(-(10**40), 10**40, places=25).map(str), [{"number_form": "1 234.5"}]),
    "text": (TEXTS | st.sampled_from([" a ", "a\r\nb", "\uf900"]), [{"none_mark": "NULL"}]),
    "yes_no": (st.booleans(), [{"yes_word": "on", "no_word": "off"}, {"yes_word": "X"}]),
    "choice": (st.sampled_from(_WORDS), [{"none_mark": "none"}]),
    "reference": (st.integers(1, 3), [{"none_mark": "-1"}]),
    "datetime": (_MOMENTS, [{"date_form": "YYYY. M. D. 오전 h:mm"}, {"date_form": "DD/MM/YYYY"}]),
    "image": (st.binary().map(lambda content: image_path(content, "png")), [{"none_mark": "-"}]),
}
_LIST_FORMS = ["", "a|b", "a/b", "[a;b]"]


def test_every_type_is_drawn():
    assert {*_TYPES, "list"} == TYPE_BY_NAME.keys()


@st.composite
def columns(draw):
    name = draw(st.sampled_from(list(_TYPES)))
    values, spellings = _TYPES[name]
    definition = {"type": name, "choices": _WORDS, "references": "skills", **draw(st.sampled_from([{}, *spellings]))}
    if draw(st.integers(0, 3)) == 3:
        definition |= {"type": "list", "entry_type": name, "list_form": draw(st.sampled_from(_LIST_FORMS))}
        values = st.lists(values.map(lambda each: str(each) if isinstance(each, datetime) else each), max_size=3)
    return definition | {"label": draw(st.sampled_from(["", "공격력", "note", "Max HP"]))}, st.none() | values


@st.composite
def games(draw):
    drawn = {f"c{at}": column for at, column in enumerate(draw(st.lists(columns(), min_size=1, max_size=5)))}
    single = [name for name, (definition, _) in drawn.items() if definition["type"] != "list"]
    key = single[: draw(st.integers(0, 2))]
    shape = draw(st.sampled_from(["list", *["by_key"] * bool(key), *["object"] * (len(drawn) - 1 == len(key) > 0)]))
    game = [
        Add("game_settings", {"name": "time_zone", "value": draw(st.sampled_from(["Asia/Seoul", "America/New_York"]))}),
        *own_table("skills", {"id": "whole"}, [(1,), (2,)]),
        *own_table("things", {name: column[0] for name, column in drawn.items()}, key=key, shape=shape),
    ]
    snapshot = with_edits(empty_snapshot(), game)
    for row in draw(st.lists(st.fixed_dictionaries({name: each[1] for name, each in drawn.items()}), max_size=5)):
        try:
            snapshot = with_edits(snapshot, [Add("things", row)])
        except Refused:
            continue  # Its key is empty or taken, or an entry holds the list's separator.
    # A file cannot tell a row without a value from an empty line.
    blank = [
        Delete("things", row.uid)
        for row in snapshot.rows("things")
        if not "".join(map(str, row.extra.values())).strip()
    ]
    return with_edits(snapshot, blank)


def changes(read):
    assert read.plan, read.messages
    return read.plan.changes


def everything(snapshot):
    return {name: cells(snapshot, name) for name in snapshot.tables if snapshot.rows(name)}


@settings(max_examples=40)
@given(games())
def test_any_table_survives(snapshot):
    table = snapshot.tables["things"]
    emptied = with_edits(snapshot, [Delete("things", row.uid) for row in snapshot[table]])
    files = [table_file(TableResource(snapshot, "things"), file_format) for file_format in ("csv", "xlsx")]
    files.append(json.dumps(table_records(table, snapshot[table])))
    for written in files if snapshot[table] else files[:2]:
        assert cells(Read("things", written, emptied).after, "things") == cells(snapshot, "things")
        assert changes(Read("things", written, snapshot)) == []
    assert everything(Read("*", data_file(snapshot), empty_snapshot()).after) == everything(snapshot)


@settings(max_examples=25)
@given(games())
def test_the_csv_targets_file_comes_back_in_without_a_change(snapshot):
    (file,) = (each for each in csv_files(snapshot) if each.name == "things.csv")
    assert changes(Read("things", file.write(Export(snapshot)), snapshot)) == []


@pytest.mark.parametrize("file_format", ["xlsx", "zip", "json"])
def test_the_whole_game_goes_into_a_new_one_and_into_itself(sample, file_format):
    long = "a_table_whose_name_no_sheet_can_have_"
    edits = [
        *hero_edits(),
        *(edit for name in (long + "1", long + "2", "history") for edit in own_table(name, {"id": "text"}, [(name,)])),
        *own_table("unfilled", {"id": "text"}),
        *own_table("perks", {"hero": "text", "slot": "whole", "at": "datetime"}, [("ari", 2, "2026-12-25")], key=()),
        Add("own_columns", {"table": "gold_prices", "name": "seller", **refers_to("heroes")}),
    ]
    snapshot = edited(
        with_edits(sample, edits),
        change("own_tables", "heroes", shape="by_key"),
        change("own_tables", "perks", shape="nested", parent="hero_skills"),
        change("gold_prices", "dagger.basic", seller="bo"),
    )
    written = data_file(snapshot) if file_format == "json" else game_file(snapshot, file_format, ORIGIN)
    moved = Read("*", written, empty_snapshot()).after
    assert data_file(moved) == data_file(snapshot)
    assert changes(Read("*", written, snapshot)) == []


def test_nested_rows_keep_their_order_when_the_data_comes_back_in():
    rows = [("ari", 1), ("bo", 1), ("ari", 2)]
    heroes = own_table("heroes", {"id": "text"}, [("bo",), ("ari",)])
    columns = {"hero": refers_to("heroes"), "slot": "whole"}
    for key in (("hero", "slot"), ()):
        slots = own_table("slots", columns, rows, key, shape="nested", parent="heroes")
        snapshot = with_edits(empty_snapshot(), [*heroes, *slots])
        assert sorted(cells(Read("*", data_file(snapshot), empty_snapshot()).after, "slots")) == sorted(rows)
        assert changes(Read("*", data_file(snapshot), snapshot)) == []


def test_replacing_from_the_games_data_keeps_what_the_game_never_got():
    hidden = {"type": "text", "designers_only": True}
    snapshot = with_edits(
        empty_snapshot(),
        [
            *own_table("cards", {"id": "text", "memo": hidden, "plan": refers_to("plans")}, [("ace", "nerf", "p1")]),
            *own_table("plans", {"id": "text", "due": "text"}, [("p1", "May")], designers_only=True),
            *own_table("ideas", {"id": "text"}, [("x",)], designers_only=True),
        ],
    )
    assert changes(Read("*", data_file(snapshot), snapshot, replace=True)) == []
    assert cells(Read("*", data_file(snapshot), empty_snapshot()).after, "cards") == [("ace", "p1")]


@pytest.mark.parametrize("rows", [[(";",), ("a;b",)], [(" a", 'He said, "hi"')]])
def test_text_does_not_mislead_the_reader_about_a_downloads_separator(rows):
    columns = dict.fromkeys(["id", "line"][: len(rows[0])], "text")
    snapshot, emptied = (with_edits(empty_snapshot(), own_table("lines", columns, each)) for each in (rows, []))
    assert cells(Read("lines", table_file(TableResource(snapshot, "lines"), "csv"), emptied).after, "lines") == rows
