from decimal import Decimal

import pytest

from economy.changes.bulk import Operation, Recipe, read_amount
from economy.modules.academy.tables import GOLD_PRICES, TIERS
from economy.text.numbers import BadValue


def applied(operation, values, **numbers):
    recipe = Recipe(operation, **{name: Decimal(str(number)) for name, number in numbers.items()})
    return recipe.apply([None if value is None else Decimal(value) for value in values])


def test_gold_prices_raised_by_15_percent_to_the_nearest_10():
    prices = [220, 280, 260, 240, 340, 300, 250, 120, 100]
    assert applied(Operation.PERCENT, prices, amount=15, step=10) == [250, 320, 300, 280, 390, 350, 290, 140, 120]


def test_the_l_band_cut_by_15_percent_to_the_nearest_10(sample):
    costs = [row.cost for row in sample.rows("wallet_ladder") if row.band == "L"]
    cut = applied(Operation.PERCENT, costs, amount=-15, step=10)
    assert cut == [850, 1190, 1620, 2210, 2980, 4000, 5360, 7230, 9780]


def test_arithmetic_rounds_half_up_and_leaves_empty_cells_empty():
    assert applied(Operation.MULTIPLY, [5, None, 15, 25], amount=0.1, step=1) == [1, None, 2, 3]
    assert applied(Operation.ADD, [5, None], amount=-2) == [3, None]
    assert applied(Operation.SET, [5, None], amount=25, step=10) == [30, 30]


def test_curves_run_between_their_ends():
    assert applied(Operation.LINEAR, [None] * 4, first=100, last=10, step=1) == [100, 70, 40, 10]
    assert applied(Operation.GEOMETRIC, [0] * 5, first=300, last=8000, step=1) == [300, 682, 1549, 3520, 8000]
    assert applied(Operation.GROWTH, [0] * 4, first=100, amount=50, step=1) == [100, 150, 225, 338]


def test_a_root_that_lands_on_a_half_rounds_up():
    assert applied(Operation.GEOMETRIC, [0] * 4, first=50, last=1350, step=100) == [100, 200, 500, 1400]


@pytest.mark.parametrize(
    ("operation", "rows", "numbers", "cause"),
    [
        (Operation.LINEAR, 1, {"first": 1, "last": 2}, "two rows"),
        (Operation.GEOMETRIC, 3, {"first": 0, "last": 2}, "above 0"),
        (Operation.GROWTH, 3, {"first": 1, "amount": -100}, "above −100%"),
    ],
)
def test_an_impossible_curve_is_refused_with_its_cause(operation, rows, numbers, cause):
    with pytest.raises(BadValue) as refusal:
        applied(operation, [1] * rows, **numbers)
    assert cause in str(refusal.value.message)


def test_a_percent_sign_means_a_percentage_in_every_operation():
    price, percent = GOLD_PRICES.column_by_name["price"], TIERS.column_by_name["arcane_percent"]
    assert read_amount("150%", Operation.MULTIPLY, price) == read_amount("1.5", Operation.MULTIPLY, price) == 1.5
    assert read_amount("-15%", Operation.PERCENT, price) == -15
    assert read_amount("10%", Operation.ADD, percent) == read_amount("10골드", Operation.ADD, price) == 10
    for text in ("10%", "10 오클"):
        with pytest.raises(BadValue):
            read_amount(text, Operation.ADD, price)
