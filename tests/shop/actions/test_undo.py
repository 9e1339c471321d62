from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from economy.changes import Add, Delete, Refused, Update
from shop.actions.edit import apply_edits
from shop.actions.undo import redo, revert, undo
from shop.models import Door
from shop.snapshots import forget_all
from tests.building import add, change, delete, row_of, save, stored

# Few words, so that edits collide: renames onto freed keys, references to new rows, columns that change type.
WORDS = st.sampled_from(["a", "B", "7", "가", "dagger.basic", "forest"])


def values_for(column):
    if column.choices:
        return st.sampled_from([choice.value for choice in column.choices])
    if column.name == "unconfirmed":
        return st.just("")
    return st.booleans() if column.type.is_tick else st.integers(1, 20) if column.numeric else WORDS


@st.composite
def edits_to(draw, snapshot):
    table = snapshot.tables[draw(st.sampled_from(["items", "custom_columns", *snapshot.tables]))]
    rows = list(snapshot[table])
    operation = draw(st.sampled_from(["update", "update", "add", "delete"])) if rows else "add"
    columns = draw(st.lists(st.sampled_from(table.columns), min_size=1, max_size=2))
    if operation == "add":
        columns += [column for column in table.columns if column.required]
    values = {column.name: draw(values_for(column)) for column in columns}
    if operation == "add":
        return Add(table.name, values)
    uid = rows[draw(st.integers(0, len(rows) - 1))].uid
    return Update(table.name, uid, values) if operation == "update" else Delete(table.name, uid)


@settings(max_examples=25)
@given(data=st.data())
def test_any_sequence_of_edits_all_undone_gives_the_first_snapshot_and_all_redone_the_last(draft, designer, data):
    first = stored(draft)
    with transaction.atomic():
        for _ in range(data.draw(st.integers(4, 12))):
            edits = data.draw(st.lists(edits_to(stored(draft)), min_size=1, max_size=2))
            with suppress(Refused):
                apply_edits(draft, edits, author=designer, door=Door.GRID)
        last = stored(draft)
        for move, expected in ((undo, first), (redo, last)):
            while move(draft, author=designer, door=Door.GRID):
                pass
            forget_all()
            assert stored(draft) == expected
        transaction.set_rollback(True)


def price(draft):
    return row_of(stored(draft), "tiers", 1).price


def test_undo_takes_back_only_one_s_own_change(draft, designer, colleague):
    save(draft, change("tiers", 1, price=19), author=designer)
    save(draft, change("tiers", 1, arcane_percent=7), author=colleague)
    undo(draft, author=designer, door=Door.GRID)
    assert (price(draft), row_of(stored(draft), "tiers", 1).arcane_percent) == (18, 7)
    assert undo(draft, author=designer, door=Door.GRID) is None


def test_undo_overwrites_nothing_that_a_colleague_changed_since(draft, designer, colleague):
    save(draft, change("tiers", 1, price=19), change("tiers", 2, price=43), author=designer)
    save(draft, change("tiers", 1, price=20), author=colleague)
    before = stored(draft)
    with pytest.raises(Refused):
        undo(draft, author=designer, door=Door.GRID)
    assert stored(draft) == before


def test_a_new_edit_ends_the_redo_stack(draft, designer):
    save(draft, change("tiers", 1, price=19), author=designer)
    undo(draft, author=designer, door=Door.GRID)
    save(draft, change("tiers", 2, price=43), author=designer)
    assert redo(draft, author=designer, door=Door.GRID) is None


def test_any_past_change_set_can_be_reverted_and_that_can_be_undone(draft, designer, colleague):
    old = save(draft, change("tiers", 1, price=19), author=colleague)
    save(draft, change("tiers", 2, price=43), author=colleague)
    revert(draft, old, author=designer)
    assert (price(draft), row_of(stored(draft), "tiers", 2).price) == (18, 43)
    assert revert(draft, old, author=designer) is None
    undo(draft, author=designer, door=Door.GRID)
    assert price(draft) == 19


def test_a_revert_follows_a_custom_column_and_a_category_that_were_renamed_since(draft):
    save(draft, add("custom_columns", name="x", type="whole"), add("custom_categories", name="k", counts_as="utility"))
    save(draft, add("items", id="gone", name="Gone", category="k", x=3))
    filled, deleted = save(draft, change("items", "rope.silk", x=5)), save(draft, delete("items", "gone"))
    save(draft, change("custom_columns", "x", name="y"), change("custom_categories", "k", name="l"))
    save(draft, add("custom_columns", name="x", type="whole"))
    revert(draft, filled, author=None)
    revert(draft, deleted, author=None)
    back = row_of(stored(draft), "items", "gone")
    assert (row_of(stored(draft), "items", "rope.silk").extra, back.extra, back.category) == ({}, {"y": 3}, "l")


def test_a_new_custom_column_is_not_taken_back_over_values_entered_since(draft):
    added = save(draft, add("custom_columns", name="x", type="whole"), change("items", "bow.basic", x=1))
    filled = save(draft, change("items", "rope.silk", x=5))
    with pytest.raises(Refused) as refusal:
        revert(draft, added, author=None)
    assert [(problem.column, "rope.silk" in str(problem.message)) for problem in refusal.value.problems] == [
        ("x", True)
    ]
    revert(draft, filled, author=None)
    revert(draft, added, author=None)
    assert not stored(draft).rows("custom_columns")


def test_an_undo_that_a_colleague_blocks_can_be_passed_over_for_good(draft, designer, colleague):
    def prices():
        return [row_of(stored(draft), "tiers", tier).price for tier in (1, 2, 3)]

    first = prices()
    for tier in (1, 2, 3):
        save(draft, change("tiers", tier, price=500), author=designer)
    save(draft, change("tiers", 3, price=600), author=colleague)
    undo(draft, author=designer, door=Door.GRID, passing=1)
    undo(draft, author=designer, door=Door.GRID)
    assert prices() == [*first[:2], 600]
    assert undo(draft, author=designer, door=Door.GRID) is None
    redo(draft, author=designer, door=Door.GRID)
    assert prices() == [500, first[1], 600]


@settings(max_examples=10)
@given(data=st.data())
def test_undo_and_redo_between_edits_and_reverts_never_conflict_with_oneself(draft, designer, data):
    with transaction.atomic():
        done, undone, change_sets = [stored(draft)], [], []
        moves = st.sampled_from(["edit", "edit", "revert", undo, redo])
        for move in data.draw(st.lists(moves, min_size=8, max_size=14)):
            made = None
            if move in (undo, redo):
                source, target = (done, undone) if move is undo else (undone, done)
                if made := move(draft, author=designer, door=Door.GRID):
                    target.append(source.pop())
            else:
                with suppress(Refused):
                    if move == "revert" and change_sets:
                        made = revert(draft, data.draw(st.sampled_from(change_sets)), author=designer)
                    else:
                        made = apply_edits(draft, [data.draw(edits_to(done[-1]))], author=designer, door=Door.GRID)
                if made:
                    done, undone = [*done, stored(draft)], []
            change_sets += [made] if made else []
            assert stored(draft) == done[-1]
        transaction.set_rollback(True)


def test_a_change_that_is_passed_over_keeps_its_cells_and_blocks_no_earlier_one(draft, designer, colleague):
    tiers = [change("tiers", tier, price=500) for tier in (1, 2)]
    new = [add("tiers", tier=tier, price=5) for tier in (4, 5)]
    save(draft, *tiers, *new, change("tiers", 1, arcane_percent=7), change("gear_prices", 3, gold=1), author=designer)
    later = [change("tiers", tier, price=600) for tier in (1, 3, 4)]
    save(draft, *later, delete("gear_prices", 3), author=designer)
    save(draft, change("tiers", 3, price=700), author=colleague)
    undo(draft, author=designer, door=Door.GRID, passing=1)
    now = stored(draft)
    assert [(row.tier, row.price) for row in now.rows("tiers")] == [(1, 600), (2, 42), (3, 700), (4, 600)]
    assert (row_of(now, "tiers", 1).arcane_percent, row_of(now, "gear_prices", 3)) == (50, None)
    redo(draft, author=designer, door=Door.GRID)
    assert [row.price for row in stored(draft).rows("tiers")] == [600, 500, 700, 600, 5]


def test_a_colleague_s_value_over_a_change_that_is_passed_over_still_blocks(draft, designer, colleague):
    for author, value in ((designer, 19), (designer, 20), (colleague, 21)):
        save(draft, change("tiers", 1, price=value), author=author)
    with pytest.raises(Refused):
        undo(draft, author=designer, door=Door.GRID, passing=1)


def test_only_steps_after_a_given_revision_are_undone_or_redone(draft, designer):
    saved = save(draft, change("tiers", 1, price=19), author=designer)
    assert undo(draft, author=designer, door=Door.GRID, after=saved.revision) is None
    undone = undo(draft, author=designer, door=Door.GRID, after=saved.revision - 1)
    assert redo(draft, author=designer, door=Door.GRID, after=undone.revision) is None
    assert price(draft) == 18
    redo(draft, author=designer, door=Door.GRID, after=saved.revision)
    assert price(draft) == 19
