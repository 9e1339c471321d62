"""The process's one cache. SHOPSMITH_CACHE_MB bounds it: what was used longest ago goes first."""

from collections import OrderedDict
from collections.abc import Hashable
from threading import Lock
from time import monotonic, thread_time
from typing import Any

from django.conf import settings

from economy.tables.sizes import Scales

# Snapshots gain results while they are kept, so all is weighed again and again, in at most this share of the time.
_SHARE_FOR_WEIGHING = 0.01


class Cache:
    def __init__(self) -> None:
        self._values: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()
        self._next_weighing = 0.0

    def get(self, key: Hashable) -> Any:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: Hashable, value: object) -> None:
        """Follow it with `trim` if the value is large and shares little with the others."""
        with self._lock:
            self._values[key] = value
            self._values.move_to_end(key)

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._values.pop(key, None)

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    def items(self) -> list[tuple[Hashable, Any]]:
        """The last used first."""
        with self._lock:
            return list(reversed(self._values.items()))

    def trim(self) -> int:
        """Returns the bytes that are left. The last used value always stays, since the work at hand needs it."""
        self._next_weighing, began = float("inf"), thread_time()
        scales, kept = Scales(), 0
        try:
            entries = self.items()
            for index, (_, value) in enumerate(entries):
                size = scales.weigh(value)
                if index and kept + size > settings.CACHE_BYTES:
                    for key, _ in entries[index:]:
                        self.drop(key)
                    break
                kept += size
        finally:
            self._next_weighing = monotonic() + (thread_time() - began) / _SHARE_FOR_WEIGHING
        return kept

    def trim_if_due(self) -> None:
        if monotonic() >= self._next_weighing:
            self.trim()


CACHE = Cache()
