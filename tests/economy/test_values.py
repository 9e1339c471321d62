import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from economy.numbers import BadValue
from economy.schema.shop import BIOME_WEIGHTS, ITEMS
from economy.values import read_value

COLUMNS = [ITEMS.column_by_name["id"], ITEMS.column_by_name["name"], BIOME_WEIGHTS.column_by_name["tag"]]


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
