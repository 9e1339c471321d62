"""The snapshots that a process keeps, with all that has been worked out from them. SHOPSMITH_CACHE_MB bounds them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable
from math import inf
from threading import Lock
from time import monotonic, thread_time
from typing import NamedTuple

from django.conf import settings

from economy.tables.sizes import Scales
from economy.tables.snapshot import Snapshot

# Revisions of one draft share their unchanged rows, so each further one costs little.
KEPT_REVISIONS = 24
# What is worked out from a revision can be large, and is seldom wanted again.
_REVISIONS_WITH_RESULTS = 4
# Snapshots gain results while they are kept, so all are weighed again and again, in about this share of the time.
_SHARE_FOR_WEIGHING = 0.01
# A snapshot that shares nothing with the others, and has more rows than this, is weighed at once.
_MANY_ROWS = 5_000


class _Kept(NamedTuple):
    snapshot: Snapshot
    draft_id: int | None


class SnapshotCache:
    """By stamp. What was used longest ago goes first."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, _Kept] = OrderedDict()
        self._lock = Lock()
        self._next_weighing = 0.0
        self._holders: list[Callable[[], Iterable[object]]] = []

    def make_room_for(self, held: Callable[[], Iterable[object]]) -> None:
        """What `held` gives is kept elsewhere and must stay, so the snapshots get that much less."""
        self._holders.append(held)

    def get(self, stamp: str) -> Snapshot | None:
        with self._lock:
            if kept := self._kept.get(stamp):
                self._kept.move_to_end(stamp)
        self._trim_if_due()
        return kept.snapshot if kept else None

    def put(self, stamp: str, snapshot: Snapshot, draft_id: int | None = None) -> None:
        """Of the snapshots that are put with one `draft_id`, only those that were used last stay."""
        with self._lock:
            related = any(each.snapshot.recent_results is snapshot.recent_results for each in self._kept.values())
            self._kept[stamp] = _Kept(snapshot, draft_id)
            self._kept.move_to_end(stamp)
            revisions = [key for key, each in reversed(self._kept.items()) if draft_id and each.draft_id == draft_id]
            for older in revisions[_REVISIONS_WITH_RESULTS:]:
                self._kept[older].snapshot.forget_results()
            for oldest in revisions[KEPT_REVISIONS:]:
                del self._kept[oldest]
        if not related and sum(map(len, snapshot.by_table.values())) > _MANY_ROWS:
            self._next_weighing = 0
        self._trim_if_due()

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()

    def trim(self) -> int:
        """Returns the bytes that are left. The last used snapshot always stays, since the work at hand needs it."""
        with self._lock:
            newest_first = list(reversed(self._kept.items()))
        scales = Scales()
        held = sum(scales.weigh(value) for holder in self._holders for value in holder())
        for index, (_, kept) in enumerate(newest_first):
            size = scales.weigh(kept.snapshot)
            if index and held + size > settings.CACHE_BYTES:
                with self._lock:
                    for stamp, _ in newest_first[index:]:
                        self._kept.pop(stamp, None)
                break
            held += size
        return held

    def _trim_if_due(self) -> None:
        if monotonic() < self._next_weighing:
            return
        # Other threads go on meanwhile.
        self._next_weighing, began = inf, thread_time()
        try:
            self.trim()
        finally:
            self._next_weighing = monotonic() + (thread_time() - began) / _SHARE_FOR_WEIGHING


SNAPSHOTS = SnapshotCache()
