"""Prices with a currency's sign become numbers, and are written back as they came."""

import pytest

from shop.sheets.options import NewColumnCorrections, NewTableCorrections
from tests.shop.sheets.moving_in.moved import Moved


def prices(cells):
    return "id;price\n" + "".join(f"p{number};{cell}\n" for number, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "type_", "values"),
    [
        (["$4.99", "$0.99", "$9.50"], "decimal", [4.99, 0.99, 9.5]),
        (["$5.00", "$10.00"], "decimal", [5, 10]),
        (["$5", "$4.99", "-$1.25"], "decimal", [5, 4.99, -1.25]),
        (["US$1,299.00", "US$4.99", ""], "decimal", [1299, 4.99, None]),
        (["4,99 €", "1.299,00 €"], "decimal", [4.99, 1299]),
        (["₩6600", "₩1200", "-"], "whole", [6600, 1200, None]),
        (["1,200,000원", "6,600원", "500원"], "whole", [1_200_000, 6600, 500]),
        (["$5", "€5"], "text", None),
        (["$5", "5"], "text", None),
        (["$007", "$12"], "text", None),
        (["$name", "$hp"], "text", None),
    ],
    ids=str,
)
def test_a_sign_that_every_cell_has_is_the_columns_spelling(cells, type_, values):
    moved = Moved(prices(cells))
    assert (moved.types()[1], [row[1] for row in moved.rows()]) == (type_, values or cells)
    assert moved.written() == prices(cells)


def test_the_comma_in_a_price_parts_thousands_and_no_list():
    text = 'id,price\na,"6,600원"\nb,"1,200원"\n'
    moved = Moved(text)
    assert (moved.rows(), moved.written()) == ([("a", 6600), ("b", 1200)], text)


def test_whole_prices_can_be_made_decimals():
    given = {"t": NewTableCorrections(columns={1: NewColumnCorrections(type="decimal")})}
    moved = Moved(prices(["$5", "$12"]), given=given)
    assert (moved.types()[1], moved.written()) == ("decimal", prices(["$5", "$12"]))
