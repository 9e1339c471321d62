"""Records which row looked up which entry, so that a changed entry reruns those rows alone."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple, cast

from economy.tables.caching import Question, Recorder, StoredRows
from economy.tables.results import Source
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row

# By source and key, the uids of the rows that have looked that entry up.
Seekers = dict[Source, dict[Hashable, set[str]]]

_NO_ROWS: Mapping[Any, Row] = {}


class QuestionByEntry(Question):
    """Its answer is a mapping, and a row that looks up one entry depends on that alone."""


class RowRecorder(Recorder):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        # Of the row that is being worked out.
        self.uid = ""
        self.seekers: Seekers = {}
        self._given: dict[Source | str, Any] = {}

    def read(self, source: Source) -> Any:
        # Each row asks for the same few sources.
        if (given := self._given.get(source)) is None:
            given = _Entries(self, source) if isinstance(source, QuestionByEntry) else super().read(source)
            self._given[source] = given
        return given

    def read_whole(self, source: Source) -> Any:
        return super().read(source)

    def stored_rows(self, table_name: str) -> Rows[Row] | None:
        if table_name not in self._given:
            stored = self.snapshot.stored_rows(table_name) is not None
            self._given[table_name] = _TableEntries(self, table_name) if stored else super().stored_rows(table_name)
        return cast("Rows[Row] | None", self._given[table_name])

    def close(self) -> None:
        super().close()
        self._given.clear()


class _Entries(Mapping[Any, Any]):
    def __init__(self, recorder: RowRecorder, source: Source) -> None:
        self._recorder, self._source = recorder, source
        self._entries = recorder.snapshot.read(source)
        self._seekers: dict[Hashable, set[str]] | None = None

    def __getitem__(self, key: Hashable) -> Any:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def get(self, key: Hashable, default: Any = None) -> Any:
        if self._seekers is None:
            self._seekers = self._recorder.seekers.setdefault(self._source, defaultdict(set))
        self._seekers[key].add(self._recorder.uid)
        return self._entries.get(key, default)

    def __iter__(self) -> Iterator[Any]:
        yield from self._recorder.read_whole(self._source)

    def __len__(self) -> int:
        return len(self._recorder.read_whole(self._source))


class _PartOfRows(NamedTuple):
    table_name: str
    attribute: str

    def __call__(self, snapshot: Snapshot) -> Any:
        rows = snapshot.stored_rows(self.table_name)
        return _NO_ROWS if rows is None else getattr(rows, self.attribute)


class _TableEntries(Rows[Row]):
    def __init__(self, recorder: RowRecorder, table_name: str) -> None:
        table, by_uid, by_key = (_PartOfRows(table_name, name) for name in ("table", "by_uid", "by_key"))
        super().__init__(recorder.read(table), _Entries(recorder, by_uid))
        self.by_key = _Entries(recorder, by_key)
        self._recorder = recorder

    def __iter__(self) -> Iterator[Row]:
        yield from self._recorder.read(StoredRows(self.table.name))
