"""Taking back changes to own tables and their definitions."""

import pytest
from hypothesis import given

from economy.changes import Refused, plan_edits
from economy.changes.diff import diff
from economy.changes.reverting import reverting_edits
from tests.building import add, change, delete, edited
from tests.economy.changes.own_steps import own_steps, plans_of
from tests.own_tables import cells, hero_snapshot, own_table, with_edits

BASE = hero_snapshot()
RENAME = change("own_tables", "heroes", name="units")


def reverted(before, then, now):
    return plan_edits(now, reverting_edits(now, diff(before, then), then)).after


@given(steps=own_steps)
def test_each_step_is_undone_and_redone_exactly(steps):
    for plan in plans_of(BASE, steps):
        assert reverted(plan.before, plan.after, plan.after) == plan.before
        assert reverted(plan.after, plan.before, plan.before) == plan.after


@given(steps=own_steps)
def test_an_old_step_is_reverted_or_refused_with_a_reason(steps):
    plans = list(plans_of(BASE, steps))
    for plan in plans:
        try:
            after = reverted(plan.before, plan.after, plans[-1].after)
        except Refused as refusal:
            assert str(refusal.problems[0].message)
        else:
            assert after.by_table.keys() <= after.tables.keys()


def test_a_rename_is_taken_back_with_the_work_done_since():
    then = edited(BASE, RENAME, change("own_columns", ("heroes", "hp"), name="life"))
    now = edited(then, change("units", "bo", life=1), add("units", id="cy", life=2))
    assert [(row[0], row[2]) for row in cells(reverted(BASE, then, now), "heroes")] == [
        ("bo", 1),
        ("ari", 120),
        ("cy", 2),
    ]


def test_a_cell_and_a_deleted_column_come_back_under_later_names():
    then = edited(BASE, change("heroes", "bo", hp=1), delete("own_columns", ("heroes", "name")))
    now = edited(then, RENAME, change("own_columns", ("heroes", "hp"), name="life"))
    assert cells(reverted(BASE, then, now), "units") == cells(BASE, "heroes")


def test_a_reference_that_pointed_nowhere_does_so_again():
    before = edited(BASE, change("heroes", "bo", ultimate=9))
    then = edited(before, change("skills", 1, id=9))
    assert reverted(before, then, then) == before


@pytest.mark.parametrize(
    "later, cause",
    [
        (add("cards", id="king"), "gained rows or columns"),
        (add("own_columns", table="cards", name="art", type="text"), "gained rows or columns"),
        (change("cards", "ace", cost=2), "from “1” to “2”"),
    ],
)
def test_a_new_table_is_not_taken_back_over_later_work(later, cause):
    then = with_edits(BASE, own_table("cards", {"id": "text", "cost": "whole"}, [("ace", 1)]))
    with pytest.raises(Refused, match=cause):
        reverted(BASE, then, edited(then, later))


def test_a_change_to_a_table_that_is_gone_says_so():
    then = edited(BASE, change("hero_skills", ("bo", 1), skill=1))
    with pytest.raises(Refused, match="hero_skills has been deleted since"):
        reverted(BASE, then, edited(then, delete("own_tables", "hero_skills")))
