import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from economy.modules import built_in_schema
from economy.modules.academy.tables import BIOME_WEIGHTS, WALLET_LADDER
from economy.modules.items.tables import ITEMS
from economy.tables.columns import read_value
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import CustomColumn
from economy.text.lists import join_entries, split_entries
from economy.text.numbers import BadValue

COLUMNS = [ITEMS.column_by_name["id"], ITEMS.column_by_name["name"], BIOME_WEIGHTS.column_by_name["tag"]]


def custom(**fields):
    schema = ColumnsOf(ITEMS.name).applied(built_in_schema(), [CustomColumn(name="x", **fields)])
    return schema.tables[ITEMS.name].column_by_name["x"]


def outcome(column, text):
    try:
        return read_value(column, text)
    except BadValue as bad:
        return bad.message


@pytest.mark.parametrize("column", COLUMNS, ids=lambda column: column.name)
@given(text=st.text("a가\u1100\u1161.,|-_ \t\u200b\x07", max_size=4))
@example(text="a" * 201)
def test_text_reads_the_same_with_a_space_after_it(column, text):
    assert outcome(column, text) == outcome(column, f"{text} ")


@pytest.mark.parametrize(
    ("choices", "typed", "meant"),
    [
        (("A", "A-", "A+"), "a-", "A-"),
        (("1-12", "11-2"), "11-2", "11-2"),
        (("two-handed",), "Two Handed", "two-handed"),
        (("m", "M"), "M", "M"),
        (("+", "-"), "-", "-"),
        (("A", "B"), "-", None),
    ],
)
def test_a_choice_forgives_case_and_spacing(choices, typed, meant):
    assert read_value(custom(type="choice", choices=choices), typed) == meant


@pytest.mark.parametrize(
    ("choices", "typed"), [(("A",), "A-"), (("1-12",), "11-2"), (("1",), "-1"), (("ab-c", "a-bc"), "abc")]
)
def test_a_choice_is_not_read_from_another_sign_or_from_a_word_with_two_meanings(choices, typed):
    with pytest.raises(BadValue):
        read_value(custom(type="choice", choices=choices), typed)


def test_signs_count_in_built_in_choices_too():
    with pytest.raises(BadValue):
        read_value(WALLET_LADDER.column_by_name["band"], "S-")


def test_a_list_keeps_order_and_repeats_except_among_tags():
    assert read_value(custom(type="list"), "b|a, B|b") == ("b", "a", "B", "b")
    assert read_value(ITEMS.column_by_name["tags"], "b|a, B|b") == ("b", "a")


@given(st.lists(st.text('a",|\n ', max_size=5).map(str.strip).filter(bool), max_size=4))
def test_any_entries_come_back_from_their_text(entries):
    assert split_entries(join_entries(entries)) == entries


def test_quotes_that_protect_nothing_belong_to_the_entry():
    assert split_entries('"a", 5" nail, "b') == ['"a"', '5" nail', '"b']
