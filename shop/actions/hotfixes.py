"""Merging a hotfix into a draft that does not hold its release: the fix goes, and the release's changes stay behind."""

from dataclasses import replace

from economy.changes.comparison import Difference, compare
from economy.changes.merge import Conflict, Merged, Side, merge
from economy.changes.merge.bases import Cell, agreed
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.lineage import Base
from shop.lineage.checkpoints import checkpoint_of, new_base
from shop.models import ChangeSet, Draft, Release
from shop.models.lineage import MergedFix


def left_behind(base: Base, ours: Snapshot) -> list[Difference]:
    return compare(agreed(base.shared, base.snapshot, ours), base.snapshot) if base.release else []


def with_true_causes(merged: Merged, base: Base, release: Release, into: Draft) -> Merged:
    """Lacking a change of the release looks like having changed it back. Conflicts should not say that."""
    lacking = {_spot(each) for each in left_behind(base, merged.plan.before)} if merged.conflicts else set()
    cause = Message(
        "The fix builds on a change in release {number} that {draft} never had.", number=release.number, draft=into.name
    )

    def worded(conflict: Conflict) -> Conflict:
        return conflict if lacking.isdisjoint(conflict.spots) else replace(conflict, message=cause)

    return replace(merged, conflicts=list(map(worded, merged.conflicts)))


def record_fix(
    source: Draft, theirs: Snapshot, into: Draft, base: Base, merged: Merged, change_set: ChangeSet | None
) -> None:
    """The two now share the fix as it would be without the release, which can still be merged on its own."""
    assert base.release
    taken = {each.name: Side.THEIRS for each in merged.conflicts if each.answer is Side.THEIRS}
    alone = merge(base.snapshot, base.shared, theirs, taken, otherwise=Side.OURS).plan.after
    checkpoint = new_base(into.game_id, base.common, alone)
    source.intakes.create(brought=[checkpoint.pk])
    MergedFix.objects.create(
        intake=into.intakes.create(brought=[checkpoint.pk], change_set=change_set),
        released_id=base.release.checkpoint_id,
        source=checkpoint_of(source, theirs),
        overruled=_overruled(base, theirs, merged.plan.after),
    )


def _overruled(base: Base, theirs: Snapshot, result: Snapshot) -> list[Cell]:
    released = {_spot(each) for each in compare(base.shared, base.snapshot)}
    return [
        (each.table.name, each.row.uid, column.name)
        for each in compare(base.snapshot, theirs)
        if _spot(each) in released and (column := each.column) and not (column.key or column.refers_to)
        if (row := result.by_uid(each.table.name).get(each.row.uid)) and column.of(row) == each.after
    ]


def _spot(difference: Difference) -> tuple[str, str, str | None]:
    return difference.table.name, difference.row.uid, difference.column_name
