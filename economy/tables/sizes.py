"""Estimates the memory that snapshots and results hold, quickly, from samples."""

import gc
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from types import FunctionType, ModuleType
from typing import TypeVar

from economy.tables.columns import Column
from economy.tables.module import Module
from economy.tables.patches import Patched
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

T = TypeVar("T")

_SAMPLE = 12
# The program, which is there anyway, and rows, which are weighed with their tables.
_WEIGHED_ELSEWHERE = (type, FunctionType, ModuleType, Module, Column, Row)


class Scales:
    """Weighs one value after another. What they share counts only for the first."""

    def __init__(self) -> None:
        # Holding them keeps their ids from being used again.
        self._seen: dict[int, object] = {}
        self._tables: dict[str, list[Mapping[str, Row]]] = defaultdict(list)

    def weigh(self, value: object) -> int:
        """In bytes."""
        if id(value) in self._seen or isinstance(value, _WEIGHED_ELSEWHERE):
            return 0
        self._seen[id(value)] = value
        size = sys.getsizeof(value)
        if isinstance(value, Snapshot):
            size += sum(self._new_rows(name, rows.by_uid) for name, rows in value.by_table.items())
            # These differ too much from one another for a sample.
            size += sum(map(self.weigh, (*value.by_table.values(), *value.results.values())))
            size += sum(map(self.weigh, value.recent_results.all()))
        if isinstance(value, dict):
            # Keys that are text mostly belong to rows.
            keys = [key for key in _sample(value) if not isinstance(key, str)]
            return size + self._like(keys, len(value)) + self._like(_sample(value.values()), len(value))
        if isinstance(value, list | tuple | set | frozenset):
            return size + self._like(_sample(value), len(value))
        return size + sum(map(self.weigh, gc.get_referents(value)))

    def _like(self, sample: Iterable[object], count: int) -> int:
        """The first of the sample also bears what all of them share, so the others stand for the rest."""
        first, *others = [self.weigh(each) for each in sample] or [0]
        return first + (sum(others) * (count - 1) // len(others) if others else 0)

    def _new_rows(self, table_name: str, rows: Mapping[str, Row]) -> int:
        earlier = self._tables[table_name]
        if not rows or any(other is rows for other in earlier):
            return 0
        base = rows.base if isinstance(rows, Patched) else rows
        sample = _sample(base.values())
        new = [row for row in sample if not any(other.get(row.uid) is row for other in earlier)]
        earlier += [rows, base]
        sizes = (sys.getsizeof(row) + sum(map(self.weigh, gc.get_referents(row))) for row in new)
        return sum(sizes) * len(rows) // len(sample)


def _sample(values: Collection[T]) -> list[T]:
    """Taken in one step, in which no other thread can add to them."""
    return list(islice(values, 0, None, len(values) // _SAMPLE + 1))
