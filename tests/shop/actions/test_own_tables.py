"""Own tables as the database holds them."""

from contextlib import suppress

from django.db import transaction
from hypothesis import given, settings

from economy.changes import Refused
from economy.changes.merge import Side
from shop import history, snapshots
from shop.actions.drafts import delete_draft, fork_draft
from shop.actions.edit import apply_edits
from shop.actions.merging import merge_draft
from shop.actions.undo import redo, revert_cell, undo
from shop.models import Door, StoredOwnRow
from tests.building import add, change, delete, row_of, save, stored
from tests.economy.changes.own_steps import edits_of, own_steps
from tests.own_tables import cells, hero_edits, hero_snapshot


def test_one_batch_makes_tables_and_rows_that_are_read_back_in_their_order(draft):
    before = stored(draft)
    saved = apply_edits(draft, hero_edits(), author=None, door=Door.IMPORT)
    after = stored(draft)
    snapshots.forget_all()
    assert stored(draft) == after
    assert cells(stored(draft), "heroes") == cells(hero_snapshot(), "heroes")
    assert snapshots.snapshot_at(draft, saved.revision - 1) == before


@settings(max_examples=10)
@given(steps=own_steps)
def test_any_work_on_own_tables_shows_in_history_and_is_undone_and_redone(draft, designer, steps):
    with transaction.atomic():
        first = stored(draft)
        for step in (lambda snapshot: hero_edits(), *steps):
            with suppress(Refused):
                apply_edits(draft, edits_of(step, stored(draft)), author=designer, door=Door.GRID)
        last = stored(draft)
        for move, expected in ((undo, first), (redo, last)):
            while move(draft, author=designer, door=Door.GRID):
                pass
            snapshots.forget_all()
            assert stored(draft) == expected
            made = draft.change_sets.filter(author=designer)
            assert all(entry.lines for entry in history.entries(expected, made, history.Scope(), 50))
        transaction.set_rollback(True)


def test_a_cell_s_history_and_revert_reach_back_through_renames(draft):
    apply_edits(draft, hero_edits(), author=None, door=Door.IMPORT)
    edit = save(draft, change("heroes", "bo", hp=1, name="Bob"))
    renames = save(draft, change("own_tables", "heroes", name="units"))
    save(draft, change("own_columns", ("units", "hp"), name="life"))
    scope = history.Scope("units", row_of(stored(draft), "units", "bo").uid, "life")
    found = history.entries(stored(draft), scope.change_sets(draft), scope, 1)
    assert [(line.column, line.before, line.after) for entry in found[1:] for line in entry.lines] == [
        ("life", "80", "1"),
        ("life", "", "80"),
    ]
    assert {each.table for each in history.shown_changes(renames)} == {"own_tables", "own_columns"}
    revert_cell(draft, edit.changes.get(), "hp", author=None)
    assert cells(stored(draft), "units")[0][:3] == ("bo", "Bob", 80)


def test_own_tables_are_forked_merged_and_shown_after_they_are_gone(draft, designer, client):
    client.force_login(designer)
    apply_edits(draft, hero_edits(), author=None, door=Door.IMPORT)
    fork = fork_draft(draft, "fork", author=None)
    save(fork, change("own_tables", "heroes", name="units"), delete("own_tables", "tips"), delete("skills", 1))
    save(draft, change("heroes", "bo", hp=1), add("tips", text="Run"))
    assert "deleted this table" in client.get(draft.url("merge", **{"from": "fork"})).text
    assert "Block" in client.get(fork.url("review")).text
    merged = merge_draft(fork, draft, author=None, otherwise=Side.THEIRS)
    snapshots.forget_all()
    assert cells(stored(draft), "units")[0][:3] == ("bo", "Bo", 1)
    assert "Run" in client.get(draft.url("history", table="tips")).text
    assert "Block" in client.get(draft.url("change_set", merged.revision)).text
    delete_draft(fork, author=None)
    assert set(StoredOwnRow.objects.values_list("draft", flat=True)) == {draft.pk}
