"""The checkpoints that a draft holds, and the tables that a set of them stands for. Sets are of ids."""

from collections.abc import Iterable, Set

from economy.changes.merge.bases import combined, moved
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from economy.tables.snapshot_bytes import from_bytes, to_bytes
from shop import snapshots
from shop.models import Checkpoint, Draft
from shop.site_schema import site_schema


def checkpoint_snapshot(checkpoint_id: int, stamp: str) -> Snapshot:
    if (cached := snapshots.cached_snapshot(stamp)) is not None:
        return cached
    return snapshots.remember_as(
        stamp, from_bytes(site_schema(), Checkpoint.objects.values_list("tables", flat=True).get(pk=checkpoint_id))
    )


def held_by(draft: Draft) -> set[int]:
    return set(draft.checkpoints.values_list("pk", flat=True)).union(*draft.intakes.values_list("brought", flat=True))


def with_ancestors(checkpoint_ids: Iterable[int]) -> set[int]:
    held: set[int] = set()
    for pk in sorted(checkpoint_ids, reverse=True):
        if pk not in held:
            held |= {pk, *Checkpoint.objects.values_list("ancestors", flat=True).get(pk=pk)}
    return held


def checkpoint_of(draft: Draft, snapshot: Snapshot) -> Checkpoint:
    """The locked draft as it is now. One that has not moved since its last checkpoint keeps that."""
    held = held_by(draft)
    last = draft.checkpoints.defer("tables").order_by("pk").last()
    if last and last.stamp == draft.stamp and {*last.ancestors, last.pk} == held:
        return last
    return draft.checkpoints.create(
        game_id=draft.game_id, stamp=draft.stamp, ancestors=sorted(held), tables=to_bytes(snapshot)
    )


def new_base(game_id: int, common: Set[int], snapshot: Snapshot) -> Checkpoint:
    """Tables that no draft ever had. They replace `common` as the base of two drafts that both take them in."""
    stamp = new_uid()
    snapshots.remember_as(stamp, snapshot)
    return Checkpoint.objects.create(game_id=game_id, stamp=stamp, ancestors=sorted(common), tables=to_bytes(snapshot))


def state_of(held: Set[int]) -> Snapshot:
    """The newest of the checkpoints. Where several are newest, as after two merges that crossed, all in one."""
    state, covered = Snapshot.of(site_schema()), set[int]()
    for pk in sorted(held, reverse=True):
        if pk not in covered:
            stamp, ancestors = Checkpoint.objects.values_list("stamp", "ancestors").get(pk=pk)
            snapshot = checkpoint_snapshot(pk, stamp)
            state = combined(state_of(covered.intersection(ancestors)), state, snapshot) if covered else snapshot
            covered |= {pk, *ancestors}
    return state


def state_without(held: Set[int], unwanted: Set[int]) -> Snapshot:
    """As if `unwanted` had never been made. In merges that 1.0.0 stored, others of `held` may build on them."""
    kept = with_ancestors(held - unwanted)
    if not (built_on := kept & unwanted):
        return state_of(kept)
    earlier = with_ancestors(built_on)
    return moved(state_of(kept), state_of(earlier), state_without(earlier, built_on))
