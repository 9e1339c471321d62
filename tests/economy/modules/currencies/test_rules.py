import pytest

from tests.building import add, change
from tests.economy.modules.games import STONE, short
from tests.economy.modules.rule_checks import check_rule

GEM = add("currencies", id="gem", name="젬")
CASES = [
    ("currency-unused", "warning", "gem id", short, [GEM], [GEM, change("earners", "scooter", price_currency="gem")]),
    (
        "module-off",
        "error",
        "scooter price_item",
        short,
        [STONE, change("earners", "scooter", price_item="stone")],
        [STONE],
    ),
]


@pytest.mark.parametrize("case", CASES, ids=[each[0] for each in CASES])
def test_a_rule_fires_at_its_cell_and_not_just_short_of_it(case):
    check_rule(*case)
