"""An ambiguous file is refused with row, column, value and cause."""

import datetime
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shop.sheets.cells import MEGABYTE, MOST_BYTES, MOST_ROWS, WrongOption
from tests.shop.sheets.files import Read, rewritten, with_shared_texts, workbook, zip_of


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("11.5", "not a whole number"),
        ("1,5", "comma"),
        ("1.150", "could mean 1150"),
        ("abc", "not a number"),
        ("-3", "too small"),
        ("#REF!", "not a number"),
        ("2147483648", "too large"),
        ("1.2E+05", "lost digits"),
        ("150%", "percentage"),
        ("", "needs a value"),
        ("-", "needs a value"),
    ],
)
def test_bad_whole_numbers(written, cause):
    read = Read("gold_prices", f'Prices\n\nitem,price\nbow.basic,"{written}"\n')
    (problem,) = read.proposal.problems
    assert (problem.row, problem.column, problem.shown_value) == (4, "price", written)
    assert cause in read.messages


@pytest.mark.parametrize(
    ("cell", "cause"), [(11.5, "whole"), ("#REF!", "error #REF!"), (True, "not a number"), (3e9, "large")]
)
def test_bad_workbook_numbers_even_in_an_optional_column(cell, cause):
    read = Read("items", workbook([[], ["id", "weight"], ["bow.basic", cell]]))
    assert read.places == [(3, "weight")]
    assert cause in read.messages


def test_an_error_in_the_key_is_not_a_comment():
    assert Read("gold_prices", "item,price\n#REF!,5\n").places == [(2, "item")]


def test_unknown_words_list_what_is_allowed():
    read = Read("items", "id,rarity,shop_pool\nbow.basic,mythic,maybe\n")
    assert read.places == [(2, "rarity"), (2, "shop_pool")]
    assert "common, uncommon, rare, epic, legendary" in read.messages
    assert "O/X" in read.messages


def test_the_same_key_twice_names_both_rows():
    assert "rows 2 and 4" in Read("items", "id,weight\nbow.basic,1\nring.basic,1\nBOW.basic,1\n").messages


def test_a_row_number_counts_a_cell_of_several_lines_once():
    assert Read("items", 'id,description,tier\nbow.basic,"a\nb\nc",1\nring.basic,x,y\n').places == [(3, "tier")]


def test_an_unknown_reference_suggests_the_nearest_id(sample):
    assert "Did you mean “dagger.basic”?" in Read("gold_prices", "item,price\ndager.basic,5\n").messages
    biome = next(iter(sample.rows("biomes"))).id
    assert f"Did you mean “{biome}”?" in Read("biome_weights", f"biome,tag,percent\n{biome}x,fire,5\n").messages


@pytest.mark.parametrize("name", ["이끼 숲", "MOSSWOOD"])
def test_a_reference_by_name_is_told_its_id(name):
    assert "write its id: “forest”." in Read("biome_weights", f"biome,tag,percent\n{name},fire,5\n").messages


def test_a_new_key_is_taken_for_a_slip_only_in_a_file_of_updates():
    assert "Did you mean “rope.silk”?" in Read("items", "id,weight\nrope.milk,5\n").messages
    described = Read("items", "id,name\nrope.milk,Milk rope\n")
    assert (described.places, "Did you mean" in described.messages) == ([(2, "category")], False)


def test_a_header_that_is_nearly_a_known_one():
    read = Read("gold_prices", "item,prcie\ndagger.basic,5\n")
    assert read.places == [(1, "prcie")]
    assert "Did you mean “price”?" in read.messages
    assert Read("gold_prices", "item,prcie\ndagger.basic,5\n", columns=[("prcie", "")]).counts == (0, 0, 1, 0)


def test_no_key_column_suggests_the_nearest():
    assert "If it is “equipId”, map that" in Read("items", "equipId,name\na,b\n").messages


def test_two_headers_for_one_column():
    assert "Columns B and C" in Read("gold_prices", "item,price,가격\ndagger.basic,5,6\n").messages


def test_a_new_row_needs_the_required_columns():
    assert Read("items", "id,weight\nbow.basic,1\nnew.a,1\n").places == [(3, "name"), (3, "category")]


def test_a_number_split_by_its_unquoted_comma():
    assert "more cells than the header" in Read("gold_prices", "item,price\nbow.basic,1,150\n").messages


def test_a_number_split_by_its_comma_under_a_header_with_an_empty_last_cell_is_listed():
    assert [each.title for each in Read("gold_prices", "item,price,\nbow.basic,1,150\n").part.ignored] == ["(C)"]


@pytest.mark.parametrize(
    "data",
    [workbook([["id", "name"], [datetime.date(2026, 3, 1), "x"]]), "id,name\n03월 01일,x\n", "id,name\n1-Mar,x\n"],
    ids=["workbook", "Korean CSV", "English CSV"],
)
def test_an_id_turned_into_a_date(data):
    read = Read("biomes", data)
    assert read.places == [(2, "id")]
    assert "date" in read.messages


def test_a_formula_with_no_stored_value_matters_only_in_an_imported_column():
    read = Read("items", workbook([["id", "weight", "scratch"], ["bow.basic", "=1+1", "=2+2"]]))
    assert read.places == [(2, "weight")]
    assert "no stored value" in read.messages


def test_the_0_that_a_script_stores_for_a_formula_is_refused_and_a_calculated_0_is_not():
    rows = [["id", "weight", "name_en", "min_floor"], ["bow.basic", "=5-5", '="B"&"ow"', 0]]
    scripted = rewritten(workbook(rows), rb"</f><v ?(/>|></v>)", rb"</f><v>0</v>")
    read = Read("items", scripted)
    assert (read.places, "never calculated" in read.messages) == ([(2, "weight"), (2, "name_en")], True)
    calculated = rewritten(scripted, rb' fullCalcOnLoad="1"', b"", part="xl/workbook.xml")
    assert Read("items", calculated).row("bow.basic").weight == 0


@pytest.mark.parametrize("table", ["items", "*", None])
@pytest.mark.parametrize(
    "data",
    [b"", b"\n", b"\xef\xbb\xbf", ",,\r\n,,\r\n", "\r\n".encode("utf-16"), workbook(a=[], b=[])],
    ids=["no bytes", "a line end", "a BOM", "commas", "UTF-16", "workbook"],
)
def test_an_empty_file_is_called_empty(data, table):
    assert Read(table, data).messages.startswith("The file is empty.")


def test_bytes_in_none_of_the_three_encodings():
    data = "id,name\nnew,Café noir\n".encode("cp1252")
    assert "Choose its encoding, or" in Read("biomes", data).messages
    assert Read("biomes", data, encoding="cp1252").row("new").name == "Café noir"
    assert "not text in utf-8" in Read("biomes", data, encoding="utf-8").messages


@pytest.mark.parametrize("encoding", ["klingon", "rot13", "a\0b"])
def test_an_unknown_encoding_is_a_wrong_call(encoding):
    with pytest.raises(WrongOption):
        Read("biomes", "id,name\n", encoding=encoding)


def test_replace_names_what_would_be_lost():
    assert (
        "delete all 3 of Carriage passes: 6, 12, 24" in Read("carriage_passes", "hours,price\n", replace=True).messages
    )
    assert "“dagger.basic” is still used by Gold prices" in Read("items", "id\nbow.basic\n", replace=True).messages
    assert "must always exist" in Read("settings", "key,value\nshopSlots,4\n", replace=True).messages


def test_a_sheet_that_only_describes_its_columns():
    rows = [["gearId", "title"], ["string", "string"], ["pk", None], ["장비 번호 (필수)", "표시할 글"]]
    mapped = {"columns": [("gearId", "id"), ("title", "name")], "constants": {"category": "weapon"}}
    assert "nothing to import" in Read("items", workbook(rows), **mapped).messages


def test_control_characters():
    assert "U+000B" in Read("biomes", "id,name\nnew,a\vb\n").messages


def test_all_problems_are_reported_together():
    text = "item,price,postion\nbow.basic,x,1\nnobody,5,1\nbow.basic,5,1\nring.basic,,1\n"
    assert Read("gold_prices", text).places == [(1, "postion"), (2, "price"), (3, "item"), (4, "item"), (5, "price")]


def _with_cell_at(address):
    return rewritten(workbook([["id", "name"], ["a", 7]]), b'r="B2"', f'r="{address}"'.encode())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (MOST_BYTES + 1), "over 20 MB"),
        (lambda: "id,name\n" + "a,b\n" * (MOST_ROWS + 200), "over 200,000 rows"),
        (lambda: "id," + "x," * 200 + "\n", "over 200 columns"),
        (lambda: _with_cell_at("B1048576"), "over 200,000 rows"),
        (lambda: _with_cell_at("XFD2"), "over 200 columns"),
        (lambda: zip_of({"xl/workbook.xml": bytes(201 * MEGABYTE)}), "unpacks to over 200 MB"),
        (lambda: with_shared_texts([["id"], *[["x" * MEGABYTE]] * 201]), "unpacks to over 200 MB"),
    ],
    ids=["bytes", "rows", "columns", "workbook rows", "workbook columns", "unpacked", "shared text"],
)
def test_limits(make, cause):
    assert cause in Read("biomes", make()).messages


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'id,name\na,"open\nb,c\n', "quotation mark"),
        (b"\xd0\xcf\x11\xe0rest", ".xls"),
        (workbook([["id"]])[:300], "damaged"),
        (rewritten(workbook([["id"]]), b"</sheetData>", b""), "damaged"),
        (zip_of({"Index/Document.iwa": b"x"}), "neither"),
        (b'{"ITEM_DEFS": [', "not valid JSON"),
    ],
    ids=["empty", "open quote", "xls", "cut short", "bad XML", "Numbers", "JSON"],
)
def test_files_that_are_not_what_they_should_be(data, cause):
    assert cause in Read("biomes", data).messages


_WORDS = st.sampled_from(
    ["id", "name", "tier", "category", "tags", "weapon", "1", "#", "합계", "int", '"', "", "\0", "-"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=4),
    max_leaves=12,
)


@given(
    st.binary(max_size=40)
    | st.lists(st.lists(_WORDS, max_size=5).map(",".join), max_size=5).map("\n".join)
    | st.dictionaries(st.sampled_from(["ITEM_DEFS", "BALANCE", "ACADEMY_GOLD_BASIC_PRICES"]), _JSON).map(json.dumps)
    | st.lists(st.dictionaries(_WORDS, _JSON), max_size=3).map(json.dumps),
    st.sampled_from(["items", "*", None]),
)
def test_any_bytes_give_a_plan_or_a_problem(data, table):
    read = Read(table, data)
    assert (read.plan is None) == bool(read.messages)
