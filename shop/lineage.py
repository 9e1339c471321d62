"""What two drafts have in common: the base of a merge between them."""

from collections.abc import Iterable
from dataclasses import dataclass

from economy.freezing import freeze, thaw
from economy.merge import merge
from economy.snapshot import Snapshot
from shop import snapshots
from shop.models import MAIN_DRAFT, Checkpoint, Draft


@dataclass(frozen=True)
class Base:
    snapshot: Snapshot
    # The ids of the checkpoints whose changes it holds.
    holds: frozenset[int]


def checkpoint_snapshot(checkpoint_id: int, stamp: str) -> Snapshot:
    if (cached := snapshots.cached_snapshot(stamp)) is not None:
        return cached
    return snapshots.remember_as(stamp, thaw(Checkpoint.objects.values_list("tables", flat=True).get(pk=checkpoint_id)))


def parent_of(draft: Draft) -> Draft | None:
    """The draft that this one is meant to be merged into. Main has none."""
    return None if draft.name == MAIN_DRAFT else draft.parent or draft.game.drafts.get(name=MAIN_DRAFT)


def held_by(draft: Draft) -> set[int]:
    """The checkpoints whose changes the draft holds."""
    brought = draft.intakes.filter(undone=False).values_list("brought", flat=True)
    return set(draft.checkpoints.values_list("pk", flat=True)).union(*brought)


def checkpoint_of(draft: Draft, snapshot: Snapshot) -> Checkpoint:
    """The locked draft as it is now. One that has not moved since its last checkpoint keeps that."""
    held = held_by(draft)
    last = draft.checkpoints.defer("tables").order_by("pk").last()
    if last and last.stamp == draft.stamp and {*last.ancestors, last.pk} == held:
        return last
    return draft.checkpoints.create(
        game_id=draft.game_id, stamp=draft.stamp, ancestors=sorted(held), tables=freeze(snapshot)
    )


def merge_base(one: Draft, other: Draft) -> Base:
    common = held_by(one) & held_by(other)
    # What either draft gave to the other and had undone there is to be offered again, whatever came after it.
    own = Checkpoint.objects.filter(draft__in=[one, other]).values_list("pk", flat=True)
    return _newest_of(common, set(own) - common)


def _newest_of(candidates: Iterable[int], unshared: set[int]) -> Base:
    """Drafts that each merged the same two others share two newest checkpoints. Their base is the merge of those."""
    base = Base(Snapshot.of({}), frozenset())
    for pk in sorted(candidates, reverse=True):
        if pk in base.holds:
            continue
        stamp, ancestors = Checkpoint.objects.values_list("stamp", "ancestors").get(pk=pk)
        if unshared.isdisjoint(ancestors):
            snapshot = checkpoint_snapshot(pk, stamp)
            if base.holds:
                older = _newest_of(base.holds.intersection(ancestors), set()).snapshot
                both = merge(older, base.snapshot, snapshot)
                # Where the two disagree, neither is the base: the drafts may have settled it differently.
                snapshot = older if both.conflicts else both.plan.after
            base = Base(snapshot, base.holds | {pk, *ancestors})
    return base
