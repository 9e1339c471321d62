"""Which tables a cached result rests on, however many other results lie between."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from economy.tables.caching import SCHEMA_SOURCES, Question, Recorder
from economy.tables.results import Source
from economy.tables.snapshot import Snapshot

T = TypeVar("T")


class ReadTables:
    """The schema and the modules are not counted."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._known: dict[Source, frozenset[str]] = dict.fromkeys(SCHEMA_SOURCES, frozenset())

    def of(self, compute: Callable[..., T], *arguments: Any) -> tuple[T, frozenset[str]]:
        """`compute(snapshot, *arguments)`, and the names of the tables that it read."""
        recorder = Recorder(self._snapshot)
        return compute(recorder, *arguments), self._behind_all(recorder.reads)

    def _behind_all(self, sources: Iterable[Source]) -> frozenset[str]:
        return frozenset[str]().union(*map(self._behind, sources))

    def _behind(self, source: Source) -> frozenset[str]:
        if (tables := self._known.get(source)) is None:
            if isinstance(source, Question) and (result := self._snapshot.results.get(source)):
                tables = self._behind_all(result.reads[0])
            elif name := getattr(source, "table_name", None):
                tables = frozenset([name])
            else:
                tables = frozenset(self._snapshot.tables)
            self._known[source] = tables
        return tables
