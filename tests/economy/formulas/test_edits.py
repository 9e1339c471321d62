"""What edits do to computed cells."""

import pytest

from economy.changes import Add, Refused, Update, plan_edits
from economy.changes.comparison import compare
from tests.building import add, change, delete, edited, empty_snapshot
from tests.own_tables import cells, own_table, with_edits

PLAIN = edited(
    with_edits(
        empty_snapshot(),
        own_table("gear", {"id": "text", "tier": "whole", "price": "whole"}, [("axe", 1, 7), ("bow", 2)]),
    ),
    add("constants", name="base", value="100"),
)
FORMULA = {"table": "gear", "column": "price", "formula": "tier * base"}
GAME = with_edits(PLAIN, [Add("formulas", FORMULA)])
TYPED_OVER = edited(GAME, change("gear", "axe", price=150))


def prices(snapshot):
    """An override has a star."""
    return [f"{row.extra.get('price')}{'*' * len(row.overrides)}" for row in snapshot.rows("gear")]


def refusal(snapshot, *steps):
    with pytest.raises(Refused) as refused:
        edited(snapshot, *steps)
    return " ".join(str(problem.message) for problem in refused.value.problems)


@pytest.mark.parametrize(
    ("start", "steps", "expected"),
    [
        (GAME, [], ["100", "200"]),
        (GAME, [change("constants", "base", value="10")], ["10", "20"]),
        (GAME, [change("gear", "axe", tier=3, price=100)], ["300", "200"]),
        (GAME, [change("gear", "axe", tier=3, price=300)], ["300", "200"]),
        (GAME, [add("gear", id="cap", tier=3), add("gear", id="hat", tier=4, price=5)], ["100", "200", "300", "5*"]),
        (GAME, [change("constants", "base", value="many")], ["100", "200"]),
        (TYPED_OVER, [change("constants", "base", value="10")], ["150*", "20"]),
        (TYPED_OVER, [change("gear", "axe", price="")], ["100", "200"]),
        (TYPED_OVER, [change("gear", "axe", price="100")], ["100", "200"]),
        (TYPED_OVER, [change("formulas", ("gear", "price"), formula="tier")], ["150*", "2"]),
        (TYPED_OVER, [delete("formulas", ("gear", "price"))], ["150", "200"]),
    ],
)
def test_which_cells_follow_and_which_override(start, steps, expected):
    assert prices(edited(start, *steps)) == expected


def test_a_new_formula_takes_over_all_but_the_overrides_that_are_stated():
    rows = [
        Add("gear", {"id": "cap", "tier": 3, "price": 1}),
        Add("gear", {"id": "hat", "tier": 4, "price": 400}, overrides=["price"]),
    ]
    assert prices(with_edits(PLAIN, [*rows, Add("formulas", FORMULA)])) == ["100", "200", "300", "400*"]


def test_stated_overrides_are_all_that_a_row_has():
    axe, bow = TYPED_OVER.rows("gear")
    edits = [Update("gear", axe.uid, {"price": 9}, overrides=()), Update("gear", bow.uid, {}, overrides=["price"])]
    assert prices(with_edits(TYPED_OVER, edits)) == ["100", "200*"]


def test_an_edit_and_what_follows_are_one_plan():
    plan = plan_edits(GAME, [Update("constants", GAME.rows("constants").find("base").uid, {"value": "1"})])
    assert sorted(change.table for change in plan.changes) == ["constants", "gear", "gear"]


def test_a_new_row_needs_no_value_for_a_required_computed_column():
    game = edited(
        GAME,
        change("own_columns", ("gear", "price"), required=True),
        change("formulas", ("gear", "price"), formula="6 / tier"),
    )
    assert cells(edited(game, add("gear", id="cap", tier=3)), "gear")[-1] == ("cap", 3, 2)
    assert "its formula gives none. It divides by zero." in refusal(game, add("gear", id="cap", tier=0))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (
            change("formulas", ("gear", "price"), formula="tier * bsae"),
            "At character 8: There is no column or constant “bsae”. Did you mean “base”?",
        ),
        (add("formulas", table="gear", column="tier", formula="price"), "gear.tier → gear.price → gear.tier"),
        (add("formulas", table="gear", column="id", formula="1"), "is part of the key"),
        (add("formulas", table="gear", column="note", formula="1"), "Note cannot have a formula"),
        (add("formulas", table="constants", column="value", formula="1"), "sets the game up"),
    ],
)
def test_a_formula_that_cannot_be_is_refused(step, cause):
    assert cause in refusal(GAME, step)


def test_a_comparison_tells_results_from_overrides_even_where_the_value_stays():
    axe, bow = TYPED_OVER.rows("gear")
    pinned = with_edits(
        TYPED_OVER, [Update("gear", axe.uid, {"price": ""}), Update("gear", bow.uid, {}, overrides=["price"])]
    )
    cheaper = edited(TYPED_OVER, change("constants", "base", value="10"))
    noted = [(each.after, str(each.formula_note)) for after in (pinned, cheaper) for each in compare(TYPED_OVER, after)]
    assert sorted(noted, key=str) == [
        ("10", ""),
        (100, "Follows the formula again"),
        (20, "Computed"),
        (200, "Overrides the formula"),
    ]


def test_results_reach_supplied_items_and_the_formulas_that_read_those():
    game = edited(
        GAME,
        add("item_sources", table="gear", id_column="id", tier_column="tier"),
        add("formulas", table="gear", column="tier", formula="IF(base > 50, 1, 3)"),
        add("formulas", table="gold_prices", column="price", formula="item.tier * 11"),
        add("gold_prices", item="axe"),
    )
    cheaper = edited(game, change("constants", "base", value="10"))
    assert [each.rows("gold_prices").find("axe").price for each in (game, cheaper)] == [11, 33]
    assert "comes from gear" in refusal(game, add("formulas", table="items", column="tier", formula="2"))


def test_a_computed_reference_takes_its_targets_spelling():
    game = edited(
        GAME,
        add("own_columns", table="gear", name="rival", type="reference"),
        add("formulas", table="gear", column="rival", formula='"BOW"'),
    )
    assert [row.extra["rival"] for row in game.rows("gear")] == ["bow", "bow"]


def test_a_new_type_that_results_do_not_fit_empties_them_and_one_that_an_input_does_not_fit_is_refused():
    game = edited(
        GAME, change("own_columns", ("gear", "price"), type="decimal"), change("constants", "base", value="0.5")
    )
    assert prices(edited(game, change("own_columns", ("gear", "price"), type="whole"))) == ["None", "1"]
    assert refusal(game, change("own_columns", ("gear", "tier"), type="datetime")).startswith("axe: ")
