"""Draft -> snapshot, cached by the draft's revision. This cache is the only state that a process holds."""

from collections import OrderedDict
from threading import Lock

from django.db import transaction

from economy.diff import rewind
from economy.snapshot import Snapshot
from shop.models import Change, Draft
from shop.tables import REGISTRY

# Revisions of one draft share their unchanged rows, so each further one costs little.
_CACHED_REVISIONS = 24
_cache: OrderedDict[str, Snapshot] = OrderedDict()
_cache_lock = Lock()


def snapshot_of(draft: Draft) -> Snapshot:
    """The tables at `draft.revision`. If a colleague's save overtakes the reading, `draft` moves on to it."""
    for _ in range(2):
        if (cached := cached_snapshot(draft.stamp)) is not None:
            return cached
        # Reading takes no lock; a stamp that is still the same shows that nothing was written meanwhile.
        stamp, snapshot = draft.stamp, _read(draft)
        draft.refresh_from_db(fields=["revision", "stamp"])
        if draft.stamp == stamp:
            return remember(draft, snapshot)
    with transaction.atomic():
        lock(draft)
        return remember(draft, _read(draft))


def snapshot_at(draft: Draft, revision: int) -> Snapshot:
    """The tables as they were at a past revision, rebuilt from the change sets."""
    present = snapshot_of(draft)
    if revision >= draft.revision:
        return present
    stamp = draft.change_sets.filter(revision=revision).values_list("stamp", flat=True).first()
    if stamp and (cached := cached_snapshot(stamp)) is not None:
        return cached
    later = Change.objects.filter(
        change_set__draft=draft, change_set__revision__gt=revision, change_set__revision__lte=draft.revision
    ).order_by("-change_set__revision")
    past = rewind(present, (change.as_row_change() for change in later.iterator()))
    return remember_as(stamp, past) if stamp else past


def lock(draft: Draft) -> None:
    """Makes other writers wait until the transaction ends, and brings `draft` up to date."""
    draft.revision, draft.stamp = (
        Draft.objects.select_for_update().order_by().values_list("revision", "stamp").get(pk=draft.pk)
    )


def remember(draft: Draft, snapshot: Snapshot) -> Snapshot:
    return remember_as(draft.stamp, snapshot)


def remember_as(stamp: str, snapshot: Snapshot) -> Snapshot:
    with _cache_lock:
        _cache[stamp] = snapshot
        if len(_cache) > _CACHED_REVISIONS:
            _cache.popitem(last=False)
    return snapshot


def forget_all() -> None:
    with _cache_lock:
        _cache.clear()


def cached_snapshot(stamp: str) -> Snapshot | None:
    with _cache_lock:
        if stamp in _cache:
            _cache.move_to_end(stamp)
        return _cache.get(stamp)


def _read(draft: Draft) -> Snapshot:
    return Snapshot.of(
        {
            name: map(entry.table.from_record, entry.model.objects.filter(draft=draft).values(*entry.table.field_names))
            for name, entry in REGISTRY.items()
        }
    )
