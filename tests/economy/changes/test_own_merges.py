"""Merging and comparing own tables and their definitions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Add, Update
from economy.changes.comparison import compare
from economy.changes.merge import Side, merge
from economy.changes.merge.bases import agreed, combined
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from tests.building import add, change, delete, edited, empty_snapshot, row_of
from tests.economy.changes.own_steps import after_steps, own_steps
from tests.economy.changes.test_merge import assert_the_write_path_accepts, result, summary
from tests.own_tables import cells, hero_edits, hero_snapshot, own_table, with_edits

BASE = hero_snapshot()


def both_ways(one, other):
    return [(one, other), (other, one)]


def test_renames_on_one_side_carry_the_other_sides_cells_rows_and_columns():
    renamed = edited(
        BASE, change("own_tables", "heroes", name="units"), change("own_columns", ("heroes", "hp"), name="life")
    )
    renamed = edited(renamed, change("units", "ari", id="aria"))
    column = add("own_columns", table="heroes", name="mp", type="whole", default="5")
    worked = edited(BASE, column, change("heroes", "ari", hp=1), add("heroes", id="cy", rivals="ari"))
    for ours, theirs in both_ways(renamed, worked):
        after = result(BASE, ours, theirs)
        assert cells(after, "units") == [
            ("bo", "Bo", 80, 2, ("aria",), 5),
            ("aria", "Ari", 1, 1, (), 5),
            ("cy", "", None, None, ("aria",), 5),
        ]
        assert "heroes" not in after.tables


@pytest.mark.parametrize(
    "deleting, working, conflict",
    [
        (delete("own_columns", ("heroes", "hp")), change("heroes", "bo", hp=1), ("own_columns", "heroes/hp")),
        (delete("own_columns", ("heroes", "hp")), change("heroes", "bo", hp=None), ("own_columns", "heroes/hp")),
        (delete("own_tables", "hero_skills"), change("hero_skills", ("bo", 1), skill=1), ("own_tables", "hero_skills")),
        (delete("own_tables", "tips"), add("tips", text="Run"), ("own_tables", "tips")),
        (delete("own_tables", "tips"), add("own_columns", table="tips", name="x", type="text"), ("own_tables", "tips")),
    ],
)
def test_deleting_what_the_other_side_worked_on_is_one_conflict(deleting, working, conflict):
    for ours, theirs in both_ways(edited(BASE, deleting), edited(BASE, working)):
        assert summary(merge(BASE, ours, theirs)) == [("deleted-and-changed", *conflict, None)]
        assert [result(BASE, ours, theirs, otherwise=side) for side in Side] == [ours, theirs]


def test_a_conflict_over_a_column_says_what_each_answer_does_to_its_cells():
    ours, theirs = edited(BASE, delete("own_columns", ("heroes", "hp"))), edited(BASE, change("heroes", "bo", hp=1))
    [conflict] = merge(BASE, ours, theirs).conflicts
    said = [str(conflict.outcomes[side]) for side in Side]
    assert said == ["Delete the column and its cells", "Keep the column, with its cells"]


def test_a_reference_that_only_followed_a_rename_does_not_keep_its_table():
    ours, theirs = edited(BASE, delete("own_tables", "hero_skills")), edited(BASE, change("heroes", "bo", id="bob"))
    assert "hero_skills" not in result(BASE, ours, theirs).tables


def test_the_same_tables_made_on_both_sides_are_one():
    start = empty_snapshot()
    ours = with_edits(start, hero_edits())
    theirs = edited(with_edits(start, hero_edits()), add("tips", text="Rest", weight=1), add("skills", id=3))
    after = result(start, ours, theirs)
    assert all(cells(after, name) == cells(theirs, name) for name in ("heroes", "skills", "hero_skills", "tips"))
    disputed = edited(theirs, change("heroes", "bo", hp=1))
    assert summary(merge(start, ours, disputed)) == [("both-added", "heroes", "bo", "hp")]


def test_rows_that_both_sides_append_do_not_interleave_and_a_move_is_kept():
    ours = edited(BASE, add("skills", id=11), add("skills", id=12), change("skills", 1, power=9))
    theirs = edited(BASE, *(add("skills", id=number) for number in (21, 22, 23)))
    theirs = with_edits(theirs, [Update("skills", row_of(BASE, "skills", 1).uid, {}, row_order=(0,))])
    assert [row[0] for row in cells(result(BASE, ours, theirs), "skills")] == [1, 2, 11, 12, 21, 22, 23]


def test_a_reference_to_a_row_that_the_other_side_deleted_is_kept_to_be_mended():
    ours, theirs = edited(BASE, delete("skills", 1)), edited(BASE, change("heroes", "bo", ultimate=1))
    assert cells(result(BASE, ours, theirs), "heroes")[0][3] == 1


@pytest.mark.parametrize(
    "demand, row",
    [
        (change("own_columns", ("heroes", "name"), unique=True), Add("heroes", {"id": "cy", "name": "Bo"})),
        (change("own_columns", ("heroes", "hp"), maximum=200), Add("heroes", {"id": "cy", "hp": 300})),
    ],
)
def test_a_row_that_breaks_the_other_sides_new_demand_is_settled_either_way(demand, row):
    for ours, theirs in both_ways(edited(BASE, demand), with_edits(BASE, [row])):
        assert len(summary(merge(BASE, ours, theirs))) == 1
        assert [result(BASE, ours, theirs, otherwise=side) for side in Side] == [ours, theirs]


def test_a_rename_or_a_move_is_one_difference():
    after = edited(
        BASE, change("own_tables", "skills", name="arts"), change("own_columns", ("heroes", "hp"), name="life")
    )
    after = with_edits(after, [Update("arts", row_of(BASE, "skills", 1).uid, {}, row_order=(0,))])
    assert [(each.table.name, each.column_name, each.before, each.after) for each in compare(BASE, after)] == [
        ("own_tables", "name", "skills", "arts"),
        ("own_columns", "name", "hp", "life"),
        ("arts", "row_order", 2, 1),
    ]


def test_what_two_sides_did_alike_is_found_under_any_name():
    new = own_table("cards", {"id": "text"}, [("ace",)])
    alike = edited(with_edits(BASE, new), change("heroes", "bo", hp=1), delete("heroes", "ari"))
    assert compare(agreed(BASE, alike, edited(alike, change("own_tables", "heroes", name="units"))), alike) == []


@given(steps=own_steps)
def test_a_side_that_has_done_nothing_changes_nothing(steps):
    moved, copy = after_steps(BASE, steps), from_bytes(BASE.declared, to_bytes(BASE))
    assert result(BASE, moved, copy) == result(BASE, moved, moved) == moved
    assert compare(result(BASE, copy, moved), moved) == []


@given(left=own_steps, right=own_steps, side=st.sampled_from(Side), picks=st.randoms(use_true_random=False))
def test_whatever_is_answered_a_merge_is_whole_or_still_has_a_conflict(left, right, side, picks):
    ours, theirs = after_steps(BASE, left), after_steps(BASE, right)
    assert_the_write_path_accepts(result(BASE, ours, theirs, otherwise=side))
    answers = {}
    while unasked := [each for each in merge(BASE, ours, theirs, answers).conflicts if each.name not in answers]:
        answers |= {each.name: picks.choice(list(Side)) for each in unasked}
    if not (merged := merge(BASE, ours, theirs, answers)).open_conflicts:
        assert_the_write_path_accepts(merged.plan.after)
    # Bases need not be whole, but must be comparable.
    for base in (agreed(BASE, ours, theirs), combined(BASE, ours, theirs)):
        assert compare(result(base, ours, ours, otherwise=side), ours) == []
