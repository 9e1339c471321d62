"""A guessed type never changes a value."""

import csv
import io
import json
import re
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from economy.export import export_files
from shop.sheets.exporting import table_file
from shop.sheets.resources import TableResource
from tests.building import add, edited, empty_snapshot
from tests.shop.sheets.files import Read, items_with, workbook


@cache
def new_game():
    """With the one module that has items, so that it can be exported."""
    return edited(empty_snapshot(), add("modules", module="shop", on=False), add("modules", module="items"))


def kept(cells, separator=",", asked=""):
    """The cells as the column `x` of new items, kept as a custom column."""
    return Read("items", items_with(cells, separator), new_game(), new_columns={"x": asked})


def type_of(read):
    return read.after.rows("custom_columns").find("x").type


def values_of(read):
    return [item.extra.get("x") for item in read.after.rows("items")]


@pytest.mark.parametrize(
    ("cells", "type_", "values"),
    [
        (["A", "A-", "A+"] * 3, "choice", None),
        (["11-2", "1-12", "11 2"] * 3, "choice", None),
        (["two-handed", "two handed"] * 3, "choice", None),
        (["Oak, Ash and Co", "Birch"] * 3, "choice", None),
        (["+", "-", "0"] * 3, "text", None),
        (["iron,iron,wood", "Iron,iron"], "list", [("iron", "iron", "wood"), ("Iron", "iron")]),
        (["4|4|1", "2"], "list", [(4, 4, 1), (2,)]),
        (["4,4,1", "2,2"], "list", [(4, 4, 1), (2, 2)]),
        (["4||1", "2|2|2"], "text", None),
        (["iron,2|wood,3", "iron,1"], "text", None),
        (["[1,2,3]", "[4,5,6]"], "list", [(1, 2, 3), (4, 5, 6)]),
        (["X", "Y"], "text", None),
        (["X", ""], "text", ["X", None]),
        (["O", "Y", "X"], "text", None),
        (["Y", "n"], "yes_no", [True, None]),
        (["I0", "I1"], "text", None),
        (["i1", "i0"], "reference", None),
        (["3", "-4"], "whole", [3, -4]),
        (["6000000000", "1"], "whole", [6_000_000_000, 1]),
        (["0.12345678901234567"], "big", None),
        (["9007199254740993"], "big", None),
        (["0.5", "1.50", ".25"], "decimal", [0.5, 1.5, 0.25]),
        (["2026-12-25 15:00Z"], "datetime", ["2026-12-25T15:00:00Z"]),
        (["1,050", "2,400"], "whole", [1050, 2400]),
        (["１２", "\u22124", "1\u00a0200"], "whole", [12, -4, 1200]),
        (["1.5E+00", "2.5E-01"], "decimal", [1.5, 0.25]),
        (["4.90", "12.25"], "decimal", [4.9, 12.25]),
        (["$1,150", "$900"], "whole", [1150, 900]),
    ],
    ids=str,
)
def test_the_narrowest_type_that_changes_no_cell(cells, type_, values):
    read = kept(cells)
    assert (type_of(read), values_of(read)) == (type_, values or cells)


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        (["100,200", "100,300"], "“100,200” could be a number or a list."),
        (["10,5", "7"], "“10,5” could be a number or a list."),
        (["$1,150", "€900"], "“$1,150” could be a number or a list."),
        (["€1.200", "€2.500"], "The point in “1.200” could mark decimals or thousands."),
        (["007", "12"] * 3, "“007” would lose its spelling."),
        (["+5", "+6"], "“+5” would lose its spelling."),
        (["1E5", "2"], "“1E5” would lose its spelling."),
        (["1.1", "1.10"], "“1.1” and “1.10” may be versions."),
        (["950", "1.200"], "“1.200” would lose its spelling."),
        (["1.9", "1.10"], "“1.9” and “1.10” may be versions."),
        (["Fire", "fire"] * 3, "“Fire” and “fire” would be one choice."),
        ([*"12345", "soon"], "“soon” is not a number."),
    ],
    ids=str,
)
def test_in_doubt_it_stays_text_and_says_why(cells, doubt):
    read = kept(cells)
    assert (type_of(read), values_of(read)) == ("text", cells)
    assert "New custom columns: x (Text)." in read.notes
    assert doubt in read.notes


@pytest.mark.parametrize(
    ("cells", "asked", "values", "note"),
    [
        (["310,320"], "whole", [310320], "“310,320” is stored as “310320”."),
        (["007"], "whole", [7], "“007” is stored as “7”."),
        (["1.50", "2.25"], "", [1.5, 2.25], "“1.50” is stored as “1.5”."),
        (["5", "-"], "", [5, None], "“-” is read as an empty cell."),
        (["Fire", "fire"], "choice", ["Fire", "Fire"], "“fire” is stored as “Fire”."),
        (["4||1"], "list", [(4, 1)], "an empty entry is left out"),
    ],
)
def test_a_value_that_comes_back_in_another_spelling_is_named(cells, asked, values, note):
    read = kept(cells, asked=asked)
    assert values_of(read) == values
    assert note in read.notes


def test_a_workbooks_numbers_are_judged_as_they_are_shown():
    rows = [["id", "name", "category", "x"], ["a", "A", "weapon", 0.1 + 0.2], ["b", "B", "weapon", 2]]
    read = Read("items", workbook(rows), empty_snapshot(), new_columns={"x": ""})
    assert (type_of(read), values_of(read)) == ("decimal", [0.3, 2])


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize(
    ("word", "cells", "type_"),
    [
        ("string", ["1", "2"], "text"),
        ("float", ["1", "2"], "decimal"),
        ("bool", ["1", "0"], "yes_no"),
        ("int[]", ["310,320", "5"], "list"),
        ("enum:Grade", ["A", "B"], "choice"),
        ("int", ["1.5", "2"], "decimal"),
    ],
)
def test_a_row_of_types_decides_where_the_cells_fit(word, cells, type_, above):
    header, *rows = items_with(cells).splitlines()
    types = f"string,string,Category,{word}"
    text = "\n".join([types, header, *rows] if above else [header, types, *rows])
    assert type_of(Read("items", text, empty_snapshot(), new_columns={"x": ""})) == type_


_DIGITS = st.text("0123456789", min_size=1, max_size=4) | st.sampled_from(["000", "100", "9007199254740993"])
_WORDS = st.sampled_from(["A", "a", "iron", "O", "X", "Y", "N", "true", "i0", "I1", "불", "T1", "1E5", '"q"', "=1"])
_SIGNS = st.sampled_from(["-", "+", "_", " ", ",", ", ", "|", ".", "/", ";", "%", "\n"])
_NUMBERS = st.builds("{}{}{}".format, _DIGITS, st.sampled_from([".", ",", "-"]), _DIGITS) | _DIGITS
_ANYTHING = st.lists(_DIGITS | _WORDS | _SIGNS, max_size=5).map("".join).map(str.strip)
_LISTS = st.builds(str.join, st.sampled_from([",", "|"]), st.lists(_WORDS | _DIGITS, min_size=1, max_size=4))
_SIGNED = st.builds("{}{}".format, _WORDS, st.sampled_from(["", "-", "+", "_"]))
_COLUMNS = st.one_of([st.lists(each, min_size=1, max_size=4) for each in (_NUMBERS, _ANYTHING, _LISTS, _SIGNED)])


@settings(max_examples=80)
@example(["A", "A-"], 3, ",")
@example(["iron,iron,wood"], 1, ",")
@example(["100,200"], 1, ",")
@example(["1-12", "11-2"], 3, ",")
@example(["1.1", "1.10"], 1, ",")
@given(_COLUMNS, st.sampled_from([1, 3]), st.sampled_from(",;\t"))
def test_every_cell_is_exported_as_it_came(distinct, times, separator):
    cells = distinct * times
    read = kept(cells, separator)
    exported = [item["x"] for item in json.loads(export_files(read.after)["shop-data.json"])["ITEM_DEFS"]]
    for cell, value in zip(cells, exported, strict=True):
        if not cell or (cell == "-" and "“-” is read as an empty cell" in read.notes):
            assert value in (None, "", [], False)
        elif isinstance(value, bool):
            assert value is {"O": True, "Y": True, "true": True, "X": False, "N": False}[cell]
        elif isinstance(value, list):
            assert value == re.split(r" *[,|] *", cell)
        elif isinstance(value, str):
            assert value == cell
        else:
            assert_same_number(cell, value, read.notes)
    # No two cells become one value, unless they are one number or one list.
    if type_of(read) not in ("whole", "decimal", "list"):
        pairs = {(cell, value) for cell, value in zip(cells, exported, strict=True) if cell not in ("", "-")}
        assert len(pairs) == len({value for _, value in pairs})
    written = table_file(TableResource(read.after, "items"), "csv")
    assert Read("items", written, read.after).plan.changes == []
    if type_of(read) in ("text", "choice", "reference"):
        back = [row["x"].removeprefix("'") for row in csv.DictReader(io.StringIO(written.decode("utf-8-sig")))]
        assert back == [value or "" for value in exported]


def assert_same_number(cell, value, notes):
    if "The decimal mark is “,”" in notes:
        plain = cell.replace(".", "").replace(",", ".")
    else:
        plain = cell.replace(",", "")
        assert "," not in cell or "is stored as" in notes
    assert Decimal(plain) == Decimal(repr(value))
    assert not re.match(r"0\d|\+", cell)
    assert cell == f"{Decimal(repr(value)).normalize():f}" or "is stored as" in notes
