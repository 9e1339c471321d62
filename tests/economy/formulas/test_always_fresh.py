"""After any edits, merges and undos, every computed cell equals a fresh calculation."""

import os
from contextlib import suppress
from random import Random

import pytest

from economy.changes import Refused, plan_edits
from economy.changes.diff import diff
from economy.changes.merge import Side, merge
from economy.changes.reverting import reverting_edits
from economy.formulas.order import calculation, computed_columns
from economy.formulas.recalculation import failures, outcome
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from tests.economy.formulas.random_work import formula_game, random_edit

SEEDS = range(int(os.environ.get("FORMULA_SEEDS", "12")))


def assert_fresh(snapshot):
    """Against a copy that shares no cached result with it."""
    copy = from_bytes(snapshot.declared, to_bytes(snapshot))
    assert not calculation(copy).faults
    for (table, name), computed in calculation(copy).by_address.items():
        results = {row.uid: outcome(copy, row, computed) for row in copy.rows(table) if name not in row.overrides}
        assert {uid: each.value for uid, each in results.items()} == {
            uid: computed.target.column.of(copy.by_uid(table)[uid]) for uid in results
        }
        reported = failures(snapshot, calculation(snapshot).by_address[table, name])
        assert reported.keys() == {uid for uid, each in results.items() if each.failure}
    for table in copy.tables:
        assert all(set(row.overrides) <= computed_columns(copy).get(table, set()) for row in copy.rows(table))


def undone(snapshot, plan):
    return plan_edits(snapshot, reverting_edits(snapshot, plan.changes, plan.after))


def worked_on(pick, snapshot, steps):
    plans = []
    for _ in range(steps):
        plan = None
        if plans and pick.random() < 0.3:
            with suppress(Refused):
                plan = undone(snapshot, pick.choice(plans))
        plans.append(plan or random_edit(pick, snapshot))
        assert_fresh(snapshot := plans[-1].after)
    return snapshot


@pytest.mark.parametrize("seed", SEEDS)
def test_through_edits_undos_and_merges(seed):
    pick, base = Random(seed), formula_game()
    for _ in range(3):
        ours, theirs = (worked_on(pick, base, pick.randint(1, 4)) for _ in range(2))
        merged = merge(base, ours, theirs, otherwise=pick.choice(list(Side)))
        assert merged.whole, [str(each.message) for each in merged.open_conflicts]
        assert_fresh(base := merged.plan.after)
        assert diff(ours, undone(base, merged.plan).after) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_one_undo_takes_back_an_edit_with_all_that_followed_and_a_redo_brings_it_again(seed):
    pick, snapshot = Random(seed), formula_game()
    for _ in range(12):
        plan = random_edit(pick, snapshot)
        undo = undone(plan.after, plan)
        assert diff(snapshot, undo.after) == []
        snapshot = undone(undo.after, undo).after
        assert diff(plan.after, snapshot) == []
