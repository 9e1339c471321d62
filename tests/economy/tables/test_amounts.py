"""Prices and costs of any size, and decimal weights, as they are typed and shown."""

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from economy.tables.columns import decimal_amount, drawing_weight, read_value, whole_amount
from economy.text.amounts import amount
from economy.text.messages import Message
from economy.text.numbers import BadValue

PRICE, COST, WEIGHT = whole_amount("Price"), decimal_amount("Cost"), drawing_weight("Weight")
TYPED = {
    "7,000,000,000": 7 * 10**9,
    "100000000000000000000000001": 10**26 + 1,
    "100,000,000,000,000,000,000,000,001": 10**26 + 1,
    "9007199254740993": 2**53 + 1,
    "1.2e26": 12 * 10**25,
    "1.2E+26": 12 * 10**25,
    "1.2345678901234567891e+26": 12345678901234567891 * 10**7,
    "5e3": 5000,
    "9.9e307": 99 * 10**306,
    "120자": 12 * 10**25,
    "1.5만": 15_000,
    "3억 5천만": 350_000_000,
    "2조3,400억 골드": 2_340_000_000_000,
    "1경 1": 10**16 + 1,
    "천만": 10**7,
    "7무량대수": 7 * 10**68,
    3.3e21: 33 * 10**20,
    10**40 + 1: 10**40 + 1,
}
REFUSED = {
    "1e308": "more than 308 digits",
    "9" * 5000: "more than 308 digits",
    "1e999999999": "not a number",
    "1.23457E+20": "may have lost digits",
    1.2345678901234567e20: "has lost digits",
    "-1e26": "too small",
    "-3만": "too small",
    "5만 3억": "not a number",
    "1억 20000만": "not a number",
    "만": "not a number",
    "1 2만": "not a number",
    float("inf"): "not a number",
    True: "not a number",
}


@pytest.mark.parametrize("column", [PRICE, COST], ids=["whole", "decimal"])
def test_an_amount_is_read_with_every_digit_or_refused(column):
    assert {typed: read_value(column, typed) for typed in TYPED} == TYPED
    for typed, cause in REFUSED.items():
        with pytest.raises(BadValue, match=cause):
            read_value(column, typed)


def test_a_whole_amount_refuses_a_fraction_and_what_a_spreadsheet_has_cut_short():
    for typed in ("1.00005만", "100000000000000000000.5", "1.5e0", "1.23457E+11"):
        with pytest.raises(BadValue, match=r"not a whole number|may have lost digits"):
            read_value(PRICE, typed)


def test_what_the_first_version_held_keeps_its_kind_of_number():
    values = [read_value(COST, "300"), read_value(COST, "12.5"), read_value(WEIGHT, "3.0"), read_value(WEIGHT, "0.35")]
    assert [*map(repr, values)] == ["300.0", "12.5", "3", "0.35"]


@given(st.integers(0, 10**308 - 1) | st.integers(10**15 - 9, 2**53 + 9))
def test_an_amount_reads_back_from_a_cell_from_storage_and_from_history(number):
    for column in (PRICE, COST):
        value = read_value(column, str(number))
        assert value == number == column.type.from_stored(str(value)) == read_value(column, column.type.show(value))
        for language in ("en", "ko"):
            with translation.override(language):
                assert read_value(column, str(column.type.worded(value))) == number


def test_one_result_is_short_in_each_readers_language():
    shown = [amount(each) for each in (12 * 10**25, 1.23456e24, 99_999 * 10**15, 99_999_999_999 * 10**9, 10**80)]
    assert [*map(str, shown)] == ["1.2e26", "1.235e24", "1e20", "1e20", "1e80"]
    with translation.override("ko"):
        assert [*map(str, shown)] == ["120자", "1자 2346해", "9999경 9000조", "1해", "1e80"]


def test_a_sentence_writes_out_two_amounts_that_would_look_the_same():
    assert str(Message("{now:,} for {was}", now=2 * 10**20, was=amount(10**20))) == "2e20 for 1e20"
    assert str(Message("{now:,} for {was}", now=10**17 + 1, was=amount(10**17))) == (
        "100,000,000,000,000,001 for 100,000,000,000,000,000"
    )
