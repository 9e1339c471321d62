"""The base of a merge, which for a hotfix is its release."""

from collections.abc import Set
from dataclasses import dataclass

from economy.changes.merge.bases import with_cells_from
from economy.tables.snapshot import Snapshot
from shop.lineage.checkpoints import held_by, state_of, with_ancestors
from shop.models import MAIN_DRAFT, Draft, Intake, Release
from shop.models.lineage import MergedFix


@dataclass(frozen=True)
class Base:
    # What the source's changes are counted from.
    snapshot: Snapshot
    # The ids of the checkpoints that both drafts hold, and their tables.
    common: Set[int]
    shared: Snapshot
    # The source's release, if the other draft does not hold it. Only then do `shared` and `snapshot` differ.
    release: Release | None = None


def parent_of(draft: Draft) -> Draft | None:
    """The draft that this one is meant to be merged into. Main has none."""
    return None if draft.name == MAIN_DRAFT else draft.parent or draft.game.drafts.get(name=MAIN_DRAFT)


def merge_base(source: Draft, into: Draft, *, with_release: bool = False, before: Intake | None = None) -> Base:
    """`before` is a past merge of the two, whose base is wanted."""
    theirs, ours = held_by(source), held_by(into)
    if before:
        theirs = {pk for pk in theirs if pk <= max(before.brought)}
        ours -= set(before.brought)
    common = ours & theirs
    standing = MergedFix.objects.filter(intake__draft__game=into.game_id, intake__undone=False)
    fixes = list(standing.select_related("intake").order_by("pk"))
    shared = _as_fixed(state_of(common), fixes, ours, theirs)
    release = None if with_release else source.release
    if release is None or release.checkpoint_id in common:
        return Base(shared, common, shared)
    given = [fix.source_id for fix in fixes if fix.source_id in theirs and common.issuperset(fix.intake.brought)]
    return Base(state_of(common | with_ancestors([release.checkpoint_id, *given])), common, shared, release)


def _as_fixed(base: Snapshot, fixes: list[MergedFix], ours: Set[int], theirs: Set[int]) -> Snapshot:
    """One side has a fix, and the other the release that it mended. The faulty values are then no change to merge."""
    for fix in fixes:
        for fixed, faulty in ((ours - theirs, theirs - ours), (theirs - ours, ours - theirs)):
            if fix.overruled and max(fix.intake.brought) in fixed and fix.released_id in faulty:
                released = state_of((ours & theirs) | with_ancestors([fix.released_id]))
                base = with_cells_from(released, base, fix.overruled)
    return base
