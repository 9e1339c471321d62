"""A merge and an undo deal with what people entered. The results follow."""

import pytest

from economy.changes import Add, Refused, plan_edits
from economy.changes.merge import Side, Typed, merge
from economy.changes.reverting import reverting_edits
from tests.building import add, change, delete, edited
from tests.economy.formulas.test_edits import FORMULA, GAME, PLAIN, TYPED_OVER, prices
from tests.own_tables import cells, with_edits

PRICE = ("gear", "price")
CHEAPER = change("constants", "base", value="10")
NEW_FORMULA = add("formulas", **FORMULA)


@pytest.mark.parametrize(
    ("base", "one", "other", "expected"),
    [
        (GAME, [CHEAPER], [change("gear", "axe", tier=3)], ["30", "20"]),
        (GAME, [CHEAPER], [change("gear", "axe", price=150)], ["150*", "20"]),
        (GAME, [CHEAPER], [delete("gear", "axe"), add("gear", id="cap", tier=5)], ["20", "50"]),
        (GAME, [CHEAPER], [change("formulas", PRICE, formula="base + tier")], ["11", "12"]),
        (GAME, [CHEAPER], [delete("own_columns", PRICE)], ["None", "None"]),
        (GAME, [CHEAPER], [delete("formulas", PRICE), change("gear", "axe", price=5)], ["5", "20"]),
        (TYPED_OVER, [CHEAPER], [change("gear", "axe", price="")], ["10", "20"]),
        (GAME, [change("constants", "base", name="b")], [change("formulas", PRICE, formula="base")], ["100", "100"]),
        (PLAIN, [change("own_columns", ("gear", "tier"), name="rank")], [NEW_FORMULA], ["100", "200"]),
        (
            PLAIN,
            [change("gear", "bow", price=9), add("gear", id="cap", tier=3, price=300)],
            [NEW_FORMULA],
            ["100", "9*", "300"],
        ),
    ],
)
def test_different_inputs_merge_without_a_conflict(base, one, other, expected):
    one, other = edited(base, *one), edited(base, *other)
    for merged in (merge(base, one, other), merge(base, other, one)):
        assert (merged.conflicts, prices(merged.plan.after)) == ([], expected)


@pytest.mark.parametrize(("answer", "expected"), [(Side.OURS, "100"), (Side.THEIRS, "160*"), (Typed("5"), "5*")])
def test_following_again_conflicts_with_another_override(answer, expected):
    sides = [edited(TYPED_OVER, change("gear", "axe", price=price)) for price in ("", 160)]
    [conflict] = merge(TYPED_OVER, *sides).conflicts
    assert prices(merge(TYPED_OVER, *sides, {conflict.name: answer}).plan.after)[0] == expected


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (delete("constants", "base"), "There is no column or constant “base”"),
        (delete("own_columns", ("gear", "tier")), "There is no column or constant “tier”"),
        (delete("own_columns", PRICE), "deleted this column"),
        (add("own_columns", table="gear", name="base", type="whole"), "would come to mean"),
        (add("formulas", table="gear", column="tier", formula="price"), "circle"),
    ],
)
def test_a_formula_that_the_other_draft_breaks_is_a_conflict_with_two_answers(other, cause):
    ours, theirs = edited(PLAIN, NEW_FORMULA), edited(PLAIN, other)
    conflict = merge(PLAIN, ours, theirs).conflicts[0]
    assert cause in str(conflict.message)
    kept, dropped = (merge(PLAIN, ours, theirs, {conflict.name: side}) for side in Side)
    assert kept.open_conflicts == dropped.open_conflicts == []
    assert cells(kept.plan.after, "formulas") == cells(ours, "formulas")
    assert cells(dropped.plan.after, "formulas") == cells(theirs, "formulas")


def reverted(start, step, *since):
    plan = plan_edits(start, [step(start)])
    now = edited(plan.after, *since)
    return with_edits(now, reverting_edits(now, plan.changes, plan.after))


@pytest.mark.parametrize(
    ("start", "step", "since", "expected"),
    [
        (GAME, CHEAPER, [change("gear", "axe", tier=3)], ["300", "200"]),
        (GAME, CHEAPER, [change("gear", "axe", price=5), delete("gear", "bow")], ["5*"]),
        (GAME, CHEAPER, [delete("formulas", PRICE)], ["10", "20"]),
        (GAME, change("gear", "axe", price=150), [CHEAPER], ["10", "20"]),
        (TYPED_OVER, change("gear", "axe", price=""), [CHEAPER], ["150*", "20"]),
        (GAME, add("gear", id="cap", tier=3), [CHEAPER], ["10", "20"]),
        (GAME, delete("gear", "bow"), [CHEAPER], ["10", "20"]),
        (edited(PLAIN, change("gear", "bow", price=200)), NEW_FORMULA, [CHEAPER], ["7", "200"]),
        (GAME, delete("formulas", PRICE), [change("gear", "bow", price=9), CHEAPER], ["10", "9*"]),
        (GAME, change("formulas", PRICE, formula="base"), [change("constants", "base", name="b")], ["100", "200"]),
    ],
)
def test_a_change_can_be_taken_back_although_results_have_moved_since(start, step, since, expected):
    assert prices(reverted(start, step, *since)) == expected


def test_what_someone_typed_since_is_not_taken_back():
    with pytest.raises(Refused, match="has been changed since, from “100” to “5”"):
        reverted(PLAIN, NEW_FORMULA, change("gear", "axe", price=5))


def test_a_new_column_is_not_taken_back_from_under_a_later_formula():
    formula = Add("formulas", {"table": "gear", "column": "worth", "formula": "price"})
    with pytest.raises(Refused, match="gear/worth has been written since"):
        reverted(GAME, add("own_columns", table="gear", name="worth", type="whole"), lambda _: formula)


def test_a_row_is_stated_only_while_its_results_are():
    stated = edited(GAME, *(change("gear", key, source="stated") for key in ("axe", "bow")))
    flatter = change("formulas", PRICE, formula="base")
    assert [row.source for row in edited(stated, flatter).rows("gear")] == ["stated", "designed"]
    assert reverted(stated, CHEAPER) == stated
    assert [row.source for row in reverted(stated, CHEAPER, delete("gear", "bow")).rows("gear")] == ["stated"]


def test_a_check_follows_the_other_drafts_rename_and_can_keep_what_that_deletes():
    ours = edited(PLAIN, add("checks", id="cheap", table="gear", condition="price < base"))
    renamed = merge(PLAIN, ours, edited(PLAIN, change("constants", "base", name="cap")))
    assert renamed.plan.after.rows("checks").find("cheap").condition == "price < cap"
    theirs = edited(PLAIN, delete("constants", "base"))
    for sides in ((ours, theirs), (theirs, ours)):
        assert [merge(PLAIN, *sides, otherwise=side).plan.after for side in Side] == list(sides)
