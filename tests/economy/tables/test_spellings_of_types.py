"""A team's column reads its files' spelling, and writes it back."""

from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from economy.tables.column_types import Spelling, TypeDefinition
from economy.tables.columns import Column, read_value
from economy.text.date_forms import date_form_of
from economy.text.numbers import BadValue

SEOUL, BERLIN = ZoneInfo("Asia/Seoul"), ZoneInfo("Europe/Berlin")


def column_of(name, zone=SEOUL, **spelling):
    kind, _, entry = name.partition(" of ")
    definition = TypeDefinition(
        kind, entry or None, "heroes", whole_key=True, spelling=Spelling(**spelling), zone=zone, exact=True
    )
    assert not list(definition.problems())
    own = definition.column_type()
    return Column(own, "Own", required=False, default=own.empty)


@pytest.mark.parametrize(
    ("name", "spelling", "cell", "value"),
    [
        ("whole", {}, "9007199254740991", 2**53 - 1),
        ("whole", {"none_mark": "-1"}, "-1", None),
        ("whole", {"number_form": "1,234.5"}, "-1,150,000", -1150000),
        ("whole", {"number_form": "1.234,5"}, "1.500", 1500),
        ("whole", {"number_form": "1234.0"}, "7.0", 7),
        ("decimal", {}, "0.30000000000000004", 0.1 + 0.2),
        ("decimal", {}, "0.00000000000000000001", 1e-20),
        ("decimal", {"number_form": "1234,5"}, "1,125", 1.125),
        ("decimal", {"number_form": "1234.50%"}, "12.50%", 12.5),
        ("big", {}, "9" * 5000, "9" * 5000),
        ("big", {}, "-0.1234567890123456789012345678901", "-0.1234567890123456789012345678901"),
        ("big", {"number_form": "1,234.5"}, "1" + ",000" * 20, "1" + "0" * 60),
        ("text", {}, " two\r\nlines ", " two\r\nlines "),
        ("text", {}, " ", " "),
        ("text", {}, "\uf900" * 20_000, "\uf900" * 20_000),
        ("text", {"none_mark": "NULL"}, "NULL", ""),
        ("yes_no", {}, "", None),
        ("yes_no", {"yes_word": "on", "no_word": "-"}, "-", False),
        ("yes_no", {"yes_word": "X"}, "X", True),
        ("yes_no", {"yes_word": "X"}, "", False),
        ("reference", {"none_mark": "0"}, "0", None),
        ("reference", {"none_mark": "0"}, "1001", 1001),
        ("list of whole", {"list_form": "a/b", "none_mark": "0"}, "0/2/3", (0, 2, 3)),
        ("list of whole", {"list_form": "a,b"}, "310,320", (310, 320)),
        ("list of whole", {"list_form": "a;b;"}, "1;", (1,)),
        ("list of decimal", {"list_form": "[a, b]", "none_mark": "[]"}, "[1.5, 2]", (1.5, 2.0)),
        ("list of decimal", {"list_form": "[a, b]", "none_mark": "[]"}, "[]", ()),
        ("list of text", {"list_form": "a|b"}, "Oak, Ash|Birch", ("Oak, Ash", "Birch")),
        ("list of text", {"list_form": '["a","b"]'}, '["x","y"]', ("x", "y")),
        ("list of yes_no", {"list_form": "a b", "yes_word": "1", "no_word": "0"}, "1 0", (True, False)),
        ("list of datetime", {"date_form": "YYYY-MM-DD"}, "2026-01-02", ("2026-01-01T15:00:00Z",)),
        ("datetime", {"date_form": "YYYY. M. D. 오전 h:mm"}, "2026. 12. 25. 오후 3:00", "2026-12-25T06:00:00Z"),
        ("datetime", {"date_form": "DD/MM/YYYY"}, "03/04/2026", "2026-04-02T15:00:00Z"),
    ],
    ids=lambda each: repr(each)[:24],
)
def test_a_cell_comes_back_as_it_was_written(name, spelling, cell, value):
    column = column_of(name, **spelling)
    read = read_value(column, cell)
    assert (read, type(read)) == (value, type(value))
    assert column.type.write(value) == cell
    assert read_value(column, column.type.show(value)) == read_value(column, value) == value


@pytest.mark.parametrize(
    ("name", "spelling", "typed", "value"),
    [
        ("decimal", {"number_form": "1.234,5"}, "1.125", 1.125),
        ("list of whole", {"list_form": "a|b"}, "310,320", (310, 320)),
        ("list of text", {"list_form": "[a;b]"}, "x, y", ("x", "y")),
        ("big", {}, "1.50E+30", "15" + "0" * 29),
        ("datetime", {}, datetime(2026, 12, 25, 15), "2026-12-25T06:00:00Z"),
        ("datetime", {}, date(2026, 12, 25), "2026-12-24T15:00:00Z"),
        ("datetime", {}, "2026년 12월 25일 (금) 오전 12시 30분", "2026-12-24T15:30:00Z"),
        ("datetime", {}, "2026-12-25T15:00:00.250-03:30", "2026-12-25T18:30:00.250000Z"),
        ("datetime", {}, "20261225T060000Z", "2026-12-25T06:00:00Z"),
        ("datetime", {}, "12/25/2026 3 PM", "2026-12-25T06:00:00Z"),
        ("datetime", {}, "25 Dec 2026", "2026-12-24T15:00:00Z"),
        ("datetime", {}, "03-SEPT-2026 15:00", "2026-09-03T06:00:00Z"),
        ("datetime", {"date_form": "DD/MM/YYYY"}, "Friday, March 6th, 2026, 3:00 PM", "2026-03-06T06:00:00Z"),
        ("datetime", {}, "Fri, 25 Dec 2026 06:00:00 GMT", "2026-12-25T06:00:00Z"),
        ("datetime", {}, "2026-12-24 24:00", "2026-12-24T15:00:00Z"),
    ],
)
def test_other_spellings_are_read_too(name, spelling, typed, value):
    assert read_value(column_of(name, **spelling), typed) == value


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("whole", "9007199254740993", "too large"),
        ("whole", "12345678901234.5", "not a whole number"),
        ("decimal", "0.12345678901234567891", "big number"),
        ("big", "1e999999", "digits"),
        ("big", "NaN", "not a number"),
        ("datetime", "03/04/2026", "2026-03-04 or 2026-04-03"),
        ("datetime", "Feb 30, 2026", "no calendar"),
        ("datetime", "25 Decks 2026", "not a date"),
        ("datetime", "25-Dec-26", "not a date"),
        ("datetime", "2026-02-30", "no calendar"),
        ("datetime", "2026-03-29 02:30", "skip"),
        ("datetime", "2026-10-25 02:30", r"02:30\+02:00 or 2026-10-25 02:30\+01:00"),
        ("datetime", "0001-01-01 00:00", "outside"),
        ("datetime", 46381, "not a date"),
    ],
)
def test_a_value_that_would_change_is_refused_with_the_cause(name, typed, cause):
    with pytest.raises(BadValue, match=cause):
        read_value(column_of(name, BERLIN), typed)


def test_a_moment_that_its_form_or_the_clocks_would_blur_is_written_in_full():
    day = column_of("datetime", BERLIN, date_form="YYYY.MM.DD").type
    assert day.write("2026-12-25T06:00:00Z") == "2026-12-25 07:00"
    assert day.write("2026-10-25T01:30:00Z") == "2026-10-25 02:30+01:00"


def test_big_numbers_and_moments_sort_by_value():
    assert sorted(["10", "-2", "9.5"], key=column_of("big").type.sort_key) == ["-2", "9.5", "10"]
    early, late = "2026-01-01T00:00:00Z", "2026-01-01T00:00:00.500000Z"
    assert sorted([late, early], key=column_of("datetime").type.sort_key) == [early, late]


@pytest.mark.parametrize(
    "cells",
    [
        ["2026-12-25", "2027-01-01"],
        ["2026/1/5 0:00", "2026/12/25 15:30"],
        ["2026. 12. 25. 오후 3:00", "2027. 1. 1. 오전 12:05"],
        ["2026년 12월 25일 금요일"],
        ["2026-12-25T06:00:00.120Z"],
        ["2026-12-25T15:00:00+01:00"],
        ["3/4/2026 1:00:00 PM", "3/14/2026 11:00:00 AM"],
        ["25.12.2026", "01.02.2027"],
    ],
)
def test_the_form_of_a_column_of_dates_gives_its_cells_back(cells):
    column = column_of("datetime", date_form=date_form_of(cells))
    assert [column.type.write(read_value(column, cell)) for cell in cells] == cells


@pytest.mark.parametrize("cells", [["03/04/2026"], ["2026-01-01", "2026/01/02"], ["2026-01-01", "soon"], []])
def test_unclear_dates_have_no_form(cells):
    assert date_form_of(cells) is None


def test_a_dash_among_the_choices_is_an_entry_of_a_list():
    own = TypeDefinition("list", "choice", choices=("+", "-")).column_type()
    assert read_value(Column(own, "Signs"), "-") == ("-",)


@pytest.mark.parametrize(
    ("definition", "fits", "refused", "cause"),
    [
        (TypeDefinition("text", longest=3), "한국어", "four", "longer than 3"),
        (TypeDefinition("list", longest=2), "long, longer", "a, b, c", "limit of 2"),
        (TypeDefinition("list", "whole", maximum=5), "1, 5", "1, 6", "the most is 5"),
        (TypeDefinition("big", minimum=0.1), "0.1", "0.09999999999999999999999", "the least is 0.1"),
        (TypeDefinition("datetime", earliest="2026-01-01", zone=SEOUL), "2025-12-31T15:00Z", "2025-12-31", "before"),
        (TypeDefinition("datetime", latest="2026-01-01"), "2026-01-01", "2026-01-01 00:01", "after 2026-01-01 00:00"),
    ],
)
def test_a_type_keeps_to_its_limits(definition, fits, refused, cause):
    column = Column(definition.column_type(), "Own")
    assert read_value(column, fits)
    with pytest.raises(BadValue, match=cause):
        read_value(column, refused)


@pytest.mark.parametrize(
    ("definition", "field"),
    [
        (TypeDefinition("list", "list"), "entry_type"),
        (TypeDefinition("list", "choice"), "choices"),
        (TypeDefinition("datetime", earliest="soon"), "earliest"),
        (TypeDefinition("datetime", earliest="2026-02-01", latest="2026-01-01"), "latest"),
        (TypeDefinition("datetime", spelling=Spelling(date_form="YYYY-MM")), "date_form"),
        (TypeDefinition("whole", spelling=Spelling(number_form="#,##0")), "number_form"),
        (TypeDefinition("list", spelling=Spelling(list_form="|")), "list_form"),
        (TypeDefinition("yes_no", spelling=Spelling(yes_word="x", no_word="X")), "yes_word"),
    ],
)
def test_a_definition_names_the_field_that_does_not_fit(definition, field):
    assert [name for name, _ in definition.problems()] == [field]


def test_an_own_decimal_rounds_the_result_of_arithmetic():
    assert read_value(column_of("decimal"), Decimal(1) / 3) == 0.333333333333333
