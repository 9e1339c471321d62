"""Random edits, merges and reverts on real drafts. Each merge must give what merge_model.py expects."""

from contextlib import suppress
from itertools import count

from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from economy.changes import Refused
from economy.changes.merge import Side
from shop.actions.merging import preview_merge
from shop.actions.undo import revert
from tests.building import add, change, delete, row_of, save, stored
from tests.shop.shipping import merge_model as model
from tests.shop.shipping.steps import fork, merge

# Two cells of a row that stays, and two rows that come and go.
CELLS = [(1, "price"), (1, "arcane_percent"), (2, "price"), (3, "price")]


def values_of(draft):
    snapshot = stored(draft)
    return {cell: getattr(row_of(snapshot, "tiers", cell[0]), cell[1], None) for cell in CELLS}


class Play:
    def __init__(self, main, drafts):
        save(main, add("tiers", tier=1, price=1), add("tiers", tier=2, price=2))
        self.drafts = [main, *(fork(main, f"fork-{n}") for n in range(1, drafts))]
        first = model.Copy.of(values_of(main))
        self.copies = {draft: first.fork() for draft in self.drafts}
        self.fresh = count(11)
        # Each change set, the merge behind it if any, and whether it does that merge or takes it back.
        self.history = []

    def edit(self, where, cell, how):
        draft, (tier, column) = self.drafts[where], CELLS[cell]
        copy = self.copies[draft]
        now, value = copy.now[tier, column], next(self.fresh)
        if how == "back" and now.after:
            value = max(now.after, key=lambda each: (len(each.after), each.value or 0)).value
        elif how == "delete" and tier != 1:
            value = None
        if value == now.value:
            return
        if value is None:
            step = delete("tiers", tier)
        else:
            step = (
                add("tiers", tier=tier, price=value) if now.value is None else change("tiers", tier, **{column: value})
            )
        self.history.append((save(draft, step), None, True))
        copy.write((tier, column), value)

    def merge(self, route, side):
        source, into = (self.drafts[each] for each in route)
        preview = preview_merge(source, into).merged
        conflicts = {(int(each.key), each.column or "price") for each in preview.conflicts}
        sides = {Side.OURS: values_of(into), Side.THEIRS: values_of(source)}
        change_set = merge(source, into, otherwise=side)
        values = values_of(into)
        for cell in CELLS:
            got = model.CONFLICT if cell in conflicts else values[cell]
            assert got in model.outcomes(self.copies[source], self.copies[into], cell), cell
            assert cell not in conflicts or values[cell] == sides[side][cell]
        made = model.merged(self.copies[source], self.copies[into], values, conflicts)
        if change_set:
            self.history.append((change_set, made, True))

    def revert(self, of_a_merge, back):
        history = [each for each in self.history if bool(each[1]) == of_a_merge]
        if not history:
            return
        target, made, does_it = history[-1 - back % len(history)]
        draft = next(each for each in self.drafts if each.pk == target.draft_id)
        with suppress(Refused):
            if change_set := revert(draft, target, author=None):
                self.history.append((change_set, made, not does_it))
                if made is None:
                    self.copies[draft].edit(values_of(draft))
                else:
                    (model.reverted if does_it else model.redone)(made, values_of(draft))


def play(main, drafts, steps):
    with transaction.atomic():
        main.refresh_from_db()
        game = Play(main, drafts)
        for action, *arguments in steps:
            getattr(game, action)(*arguments)
        for route in ((1, 0), (0, 1)):
            game.merge(route, Side.THEIRS)
        assert values_of(main) == values_of(game.drafts[1])
        transaction.set_rollback(True)


def steps(drafts):
    where = st.integers(0, drafts - 1)
    route = st.permutations(range(drafts)).map(lambda order: tuple(order[:2]))
    step = st.one_of(
        st.tuples(st.just("edit"), where, st.integers(0, 3), st.sampled_from(["new", "back", "delete"])),
        st.tuples(st.just("merge"), route, st.sampled_from(Side)),
        st.tuples(
            st.just("revert"), st.sampled_from([True, True, False] if drafts == 2 else [False]), st.integers(0, 2)
        ),
    )
    return st.lists(step, min_size=8, max_size=20)


@settings(max_examples=15)
@given(steps(2))
@example(
    [
        ("edit", 1, 0, "new"),
        ("merge", (1, 0), Side.OURS),
        ("edit", 0, 1, "new"),
        ("merge", (0, 1), Side.OURS),
        ("edit", 0, 1, "back"),
        ("revert", True, 1),
    ]
)
def test_a_fork_and_main(other_draft, steps):
    play(other_draft, 2, steps)


@settings(max_examples=10)
@given(steps(3))
def test_two_forks_and_main_with_only_edits_reverted(other_draft, steps):
    play(other_draft, 3, steps)
