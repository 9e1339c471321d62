"""A semicolon file may write its decimals with a comma."""

import pytest

from tests.building import sample_snapshot
from tests.shop.sheets.files import Read, items_with


def levels(*rows, separator=";"):
    lines = [("track", "level", "cost", "effect"), *(("awakening", str(n), *row) for n, row in enumerate(rows, 1))]
    return Read("upgrade_levels", "\n".join(map(separator.join, lines)), sample_snapshot("general-store"))


def first_level(read):
    row = read.row(("awakening", 1))
    return row.cost, row.effect


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize("telling", ["10,5", "0,125", "1.500.000", "1.234,5", "2,5E+06"])
def test_other_numbers_show_that_the_comma_is_the_mark(telling, separator):
    read = levels(("1.500", "1,125"), (telling, "2"), separator=separator)
    assert first_level(read) == (1500, 1.125)
    assert f"The decimal mark is “,”, as “{telling}” shows." in read.notes


@pytest.mark.parametrize("telling", ["10.5", "1,500,000"])
def test_other_numbers_show_that_the_point_is_the_mark(telling):
    read = levels(("1,500", "1.125"), (telling, "2"))
    assert first_level(read) == (1500, 1.125)
    assert "The decimal mark is “.”" in read.notes


@pytest.mark.parametrize("others", [("500", "2"), ("0.5", "0,5")], ids=["none tells", "they disagree"])
def test_otherwise_both_readings_are_named(others):
    read = levels(("1.500", "1,125"), others)
    assert "“1.500” could mean 1500 or 1.5," in read.messages
    assert "“1,125” could mean 1125 or 1.125," in read.messages


def test_a_whole_number_is_never_cut_down_to_its_thousands():
    text = "id;weight;speed\nbow.basic;{};{}\n"
    assert Read("items", text.format("1,000", "3")).row("bow.basic").weight == 1000
    assert Read("items", text.format("1.000", "0,5")).row("bow.basic").weight == 1000
    assert "could mean 1000 or a decimal" in Read("items", text.format("1,000", "0,5")).messages


@pytest.mark.parametrize(("header", "cell"), [("tags", "1,2"), ("salvage", "1001,1002"), ("salvage", "1,2,3")])
def test_a_list_says_nothing_about_the_mark(header, cell):
    assert Read("items", f"id;weight;{header}\nbow.basic;1,150;{cell}\n").row("bow.basic").weight == 1150


@pytest.mark.parametrize(
    ("cells", "values"),
    [(["10,5", "0,3"], [10.5, 0.3]), (["1,125", "2"], ["1,125", "2"]), (["1.500", "2"], ["1.500", "2"])],
)
def test_a_new_column_is_a_decimal_only_where_the_mark_is_known(cells, values):
    read = Read("items", items_with(cells, ";"), new_columns={"x": ""})
    assert [read.row(key).extra["x"] for key in ("i0", "i1")] == values


@pytest.mark.parametrize("written", ["2.5E+06", "2.5E+006", "2.5e6"])
def test_an_exponent_of_any_width(written):
    assert first_level(levels((written, "1"), separator=",")) == (2_500_000, 1)
