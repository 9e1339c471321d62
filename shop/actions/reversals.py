"""Moving the bases after a merge is undone, redone or reverted.

To most drafts that is an edit like any other. A draft that had the merge's changes of its own is different: it must
keep them, and offer them again. So it gets a new base with the draft that took the merge back, in which just those
changes are missing. This waits until a base is next needed, because an undo does not hold the game's lock.
"""

from collections.abc import Set
from functools import cached_property

from django.db.models import Q

from economy.changes.merge import Side, merge
from economy.changes.merge.bases import agreed, moved
from economy.tables.snapshot import Snapshot
from shop.actions.guards import game_locked
from shop.lineage.checkpoints import held_by, new_base, state_of, state_without, with_ancestors
from shop.models import ChangeSet, Door, Draft, Game, Intake
from shop.models.lineage import Reversal
from shop.snapshots import snapshot_at


class _PastMerge:
    def __init__(self, into: Draft, change_set: ChangeSet) -> None:
        self._into, self._revision = into, change_set.revision
        self._brought = set(Intake.objects.get(change_set=change_set).brought)
        self._reach = with_ancestors(self._brought)

    @cached_property
    def _passed_on(self) -> set[int]:
        """The checkpoints of the draft that was merged into, from after the merge."""
        later = self._into.checkpoints.filter(pk__gt=max(self._brought)).values_list("pk", "ancestors")
        return {pk for pk, ancestors in later if max(self._brought) in ancestors}

    def given_by(self, draft: Draft) -> bool:
        """Whether the draft has some of the merge's changes, and not thanks to the merge."""
        if draft == self._into:
            return False
        if not self._brought.isdisjoint(draft.checkpoints.values_list("pk", flat=True)):
            return True
        for index, brought in enumerate(draft.intakes.order_by("pk").values_list("brought", flat=True)):
            if self._brought.isdisjoint(brought):
                continue
            if index == 0 and draft.parent:
                return self.given_by(draft.parent)
            # What a hotfix got from its release is not its to offer.
            if self._passed_on.isdisjoint(brought) and not (index == 0 and draft.release_id):
                return True
        return False

    def taken_out_of(self, base: Snapshot, common: Set[int]) -> Snapshot:
        old, offered = self.step(common)
        if common.isdisjoint(self._passed_on):
            return moved(base, offered, old)
        # The base comes from after the merge. So it has the answers that were typed, and what both sides had changed
        # alike would be in it without the merge too.
        before, after = (snapshot_at(self._into, revision) for revision in (self._revision - 1, self._revision))
        given = merge(before, offered, after, otherwise=Side.THEIRS).plan.after
        unmerged = agreed(old, offered, before)
        return moved(moved(base, offered, unmerged), given, unmerged)

    def put_into(self, base: Snapshot, common: Set[int], giver: Draft) -> Snapshot:
        """But for what the giver has been merged without since."""
        old, offered = self.step(common)
        since = giver.checkpoints.filter(pk__gt=max(self._brought)).values_list("pk", flat=True)
        if latest := max(common & set(since), default=None):
            offered = agreed(old, offered, state_of(with_ancestors([latest])))
        return moved(base, old, offered)

    def part_in(self, common: Set[int]) -> Set[int]:
        return common & self._reach

    def step(self, common: Set[int]) -> tuple[Snapshot, Snapshot]:
        """The tables without and with as much of the merge as is in `common`."""
        held = self.part_in(common)
        return state_without(held, self._brought), state_of(held)


def follow_reversals(game: Game) -> None:
    of_a_merge = Q(reverts__door=Door.MERGE) | Q(reverts__reversal__isnull=False)
    waiting = ChangeSet.objects.filter(of_a_merge, draft__game=game, reversal=None).order_by("pk")
    if waiting.exists():
        with game_locked(game):
            while change_set := waiting.first():
                _follow(game, change_set)
                Reversal.objects.create(change_set=change_set)


def _follow(game: Game, change_set: ChangeSet) -> None:
    target, undone = change_set.traced_back()
    into = change_set.draft
    past, ours = _PastMerge(into, target), held_by(into)
    since = into.change_sets.filter(revision__gte=change_set.revision).values("stamp")
    showing_it = set(into.checkpoints.filter(stamp__in=since).values_list("pk", flat=True))
    shared = {giver: ours & held_by(giver) for giver in game.drafts.all() if past.given_by(giver)}
    # A draft that has taken in the result has settled the matter itself.
    shared = {giver: common for giver, common in shared.items() if common.isdisjoint(showing_it)}
    markers = _keep_shared(game, past, shared) if undone and len(shared) > 1 else {}
    for giver, common in shared.items():
        base = state_of(common)
        wanted = past.taken_out_of(base, common) if undone else past.put_into(base, common, giver)
        if markers or wanted != base:
            marked = markers.get(giver, [])
            checkpoint = new_base(game.pk, common.union(marked), wanted)
            into.intakes.create(brought=[*marked, checkpoint.pk])
            giver.intakes.create(brought=[checkpoint.pk])


def _keep_shared(game: Game, past: _PastMerge, shared: dict[Draft, set[int]]) -> dict[Draft, list[int]]:
    """Among themselves the givers still share the changes, whatever new base reaches them through other merges.

    So they get a checkpoint without the changes, and one that puts them back. Returns each giver's of the first kind.
    """
    markers: dict[Draft, list[int]] = {giver: [] for giver in shared}
    for part in {frozenset(past.part_in(common)) for common in shared.values()}:
        old, offered = past.step(part)
        without = new_base(game.pk, part, old)
        restored = new_base(game.pk, part | {without.pk}, offered)
        for giver in (each for each, common in shared.items() if part <= common):
            giver.intakes.create(brought=[without.pk, restored.pk])
            markers[giver].append(without.pk)
    return markers
