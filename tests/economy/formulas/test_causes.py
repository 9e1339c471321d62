"""Which edit moved a computed cell."""

import pytest

from economy.changes import plan_edits
from economy.changes.causes import causes_in
from tests.building import add, change, delete
from tests.economy.formulas.random_work import formula_game

RATE, GRADE = change("grades", 2, rate=5), change("gear", "axe", grade=2)
BASE = change("constants", "base", value="20")


def causes(steps, table, key, column):
    game = formula_game()
    plan = plan_edits(game, [step(game) for step in steps])
    found = causes_in(plan).get((table, game.rows(table).find(key).uid), {}).get(column, ())
    rows = {change.row.uid: change.row for change in plan.changes}
    return {f"{name} {game.tables[name].key_text(rows[uid])} {cell}".strip() for name, uid, cell in found}


@pytest.mark.parametrize(
    ("steps", "cell", "expected"),
    [
        ([BASE, change("gear", "cap", weight=3)], ("currencies", "gold", "maximum"), {"constants base value"}),
        ([RATE, change("grades", 1, rate=9)], ("gear", "bow", "price"), {"grades 2 rate"}),
        ([RATE, GRADE], ("gear", "axe", "price"), {"grades 2 rate", "gear axe grade"}),
        ([RATE, GRADE], ("gear", "bow", "price"), {"grades 2 rate"}),
        ([change("steps", 1, cost=50), change("steps", 3, cost=90)], ("steps", 2, "cost"), {"steps 1 cost"}),
        ([change("steps", 1, cost=50), change("steps", 3, cost=90)], ("steps", 7, "cost"), {"steps 3 cost"}),
        ([add("steps", id=5)], ("steps", 7, "cost"), {"steps 5"}),
        ([delete("gear", "cap"), RATE, change("grades", 1, rate=3)], ("gear", "bow", "price"), {"grades 2 rate"}),
        ([delete("gear", "cap")], ("steps", 1, "bonus"), {"gear cap"}),
        ([change("formulas", ("gear", "price"), formula="1")], ("steps", 1, "bonus"), {"formulas gear/price formula"}),
        ([BASE, change("gear", "axe", price=1)], ("gear", "axe", "price"), set()),
    ],
)
def test_a_cause_is_an_entered_cell_that_the_result_rests_on(steps, cell, expected):
    assert causes(steps, *cell) == expected
