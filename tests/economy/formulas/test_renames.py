"""Formulas go on naming the same tables, columns and constants."""

import pytest

from economy.changes import Add, Refused
from economy.changes.comparison import compare
from tests.building import add, change, delete, edited, empty_snapshot
from tests.own_tables import cells, own_table, refers_to, with_edits

GAME = with_edits(
    empty_snapshot(),
    [
        *own_table("grades", {"id": "whole", "rate": {"type": "whole", "label": "Gold rate"}}, [(1, 2), (2, 3)]),
        *own_table("gear", {"id": "text", "tier": refers_to("grades"), "price": "whole"}, [("axe", 1), ("bow", 2, 5)]),
        Add("constants", {"name": "base", "value": "100"}),
        Add(
            "formulas",
            {"table": "Gear", "column": "PRICE", "formula": '=tier.[gold rate]*BASE + SUM(grades.rate) * LEN("base")'},
        ),
    ],
)
TYPED_OVER = edited(GAME, change("gear", "bow", price=7))


def formulas(snapshot):
    return [f"{table}.{column}{text}" for table, column, text in cells(snapshot, "formulas")]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (
            [change("constants", "base", name="shop.base")],
            'gear.price=tier.[gold rate]*[shop.base] + SUM(grades.rate) * LEN("base")',
        ),
        (
            [change("own_columns", ("grades", "rate"), name="pace")],
            'gear.price=tier.[gold rate]*BASE + SUM(grades.pace) * LEN("base")',
        ),
        (
            [change("own_columns", ("grades", "rate"), label="골드 배율")],
            'gear.price=tier.[골드 배율]*BASE + SUM(grades.rate) * LEN("base")',
        ),
        (
            [change("own_tables", "grades", name="ranks"), change("own_tables", "gear", name="arms")],
            'arms.price=tier.[gold rate]*BASE + SUM(ranks.rate) * LEN("base")',
        ),
        (
            [change("own_columns", ("gear", "price"), name="cost")],
            'gear.cost=tier.[gold rate]*BASE + SUM(grades.rate) * LEN("base")',
        ),
        (
            [change("own_columns", ("gear", "tier"), name="base"), change("constants", "base", name="tier")],
            'gear.price=base.[gold rate]*tier + SUM(grades.rate) * LEN("base")',
        ),
    ],
)
def test_a_rename_rewrites_only_the_words_that_it_must(steps, expected):
    after = edited(TYPED_OVER, *steps)
    assert formulas(after) == [expected]
    table, column = expected.partition("=")[0].split(".")
    assert cells(after, table) == [("axe", 1, 220), ("bow", 2, 7)]
    assert [row.overrides for row in after.rows(table)] == [(), (column,)]


def test_a_renamed_constant_is_one_difference():
    assert [each.table.name for each in compare(GAME, edited(GAME, change("constants", "base", name="b")))] == [
        "constants"
    ]


@pytest.mark.parametrize("step", [delete("own_columns", ("gear", "price")), delete("own_tables", "gear")])
def test_a_formula_goes_with_its_column(step):
    assert formulas(edited(TYPED_OVER, step)) == []


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (delete("constants", "base"), "“BASE” is still used by the formula of gear.price."),
        (delete("own_columns", ("grades", "rate")), "“gold rate” is still used by the formula of gear.price."),
        (add("own_columns", table="gear", name="base", type="whole"), "would come to mean the column gear.base."),
        (change("constants", "base", name="tier"), "would come to mean the column gear.tier."),
        (change("own_columns", ("gear", "tier"), type="whole", references=""), "gear.price would break"),
        (add("formulas", table="gear", column="prize", formula="1"), "Did you mean “price”?"),
        (add("formulas", table="gear", column="Price", formula="1"), "already"),
        (add("formulas", table="grades", column="rate"), "Formula needs a value"),
    ],
)
def test_what_would_break_a_formula_is_refused(step, cause):
    with pytest.raises(Refused) as refused:
        edited(GAME, step)
    assert cause in str(refused.value.problems[0].message)


def test_a_constant_can_be_deleted_with_its_last_use():
    after = edited(GAME, delete("constants", "base"), change("formulas", ("gear", "price"), formula="tier.rate"))
    assert cells(after, "gear") == [("axe", 1, 2), ("bow", 2, 3)]
