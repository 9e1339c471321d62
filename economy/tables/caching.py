"""Results that last for as long as what they read is unchanged. What they read is recorded, never declared."""

from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from economy.tables.results import Reads, Result, Source
from economy.tables.schema import Schema
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Row, Table

P = ParamSpec("P")
T = TypeVar("T")

_ALL_TABLES, _SCHEMA, _MODULES, _ACTIVE_TABLES = map(attrgetter, ("by_table", "schema", "modules", "active_tables"))
SCHEMA_SOURCES = (_SCHEMA, _MODULES, _ACTIVE_TABLES)
# A result of such a type that comes out as it did counts as unchanged, so what read it is not worked out again.
_PLAIN = (int, float, str, frozenset)


def cached(compute: Callable[Concatenate[Snapshot, P], T]) -> Callable[Concatenate[Snapshot, P], T]:
    """Reuses the result, in any revision or preview, while the tables and the cached results that it read are the same.

    Further arguments are positional and hashable. Callers must not mutate the result, and it cannot keep the snapshot.
    """

    def work_out(snapshot: Snapshot, arguments: tuple[Any, ...], last: Result | None) -> Result:
        result = _recorded(lambda recorder: cast("Any", compute)(recorder, *arguments), snapshot)
        if (
            last
            and type(result.value) in _PLAIN
            and type(last.value) is type(result.value)
            and last.value == result.value
        ):
            result.value = last.value
        return result

    @wraps(compute)
    def answer(snapshot: Snapshot, *arguments: Any) -> Any:
        return snapshot.read(Question(work_out, arguments) if arguments else plain)

    plain = Question(work_out, ())
    return cast("Any", answer)  # type: ignore[no-any-return]


def cached_from_last(compute: Callable[[Snapshot, T | None], T]) -> Callable[[Snapshot], T]:
    """As `cached`, but `compute` may start from the last result, of any related snapshot, if there is one.

    It must give the same with or without it, and so must read all that its result rests on, every time.
    """

    def work_out(snapshot: Snapshot, arguments: tuple[Any, ...], last: Result | None) -> Result:
        return _recorded(lambda recorder: compute(recorder, last.value if last else None), snapshot)

    question = Question(work_out, ())
    return wraps(compute)(lambda snapshot: snapshot.read(question))


def cached_on_whole(compute: Callable[Concatenate[Snapshot, T | None, P], T]) -> Callable[Concatenate[Snapshot, P], T]:
    """For work that makes other snapshots, whose reads cannot be recorded: any change to any table runs it again.

    `compute(snapshot, last, *arguments)` gets the snapshot itself, and the last result as in `cached_from_last`.
    """

    def work_out(snapshot: Snapshot, arguments: tuple[Any, ...], last: Result | None) -> Result:
        value = cast("Any", compute)(snapshot, last.value if last else None, *arguments)
        # The client's view has the same tables under another schema.
        return Result(value, ({_ALL_TABLES: snapshot.by_table, _SCHEMA: snapshot.schema},), may_hold_snapshots=True)

    answer = wraps(compute)(lambda snapshot, *arguments: snapshot.read(Question(work_out, arguments)))
    return cast("Any", answer)  # type: ignore[no-any-return]


def cached_comparison(compare: Callable[..., T], first: Snapshot, second: Snapshot, *arguments: Hashable) -> T:
    """`compare(first, second, *arguments)`, reused while what it read of each snapshot is the same."""
    question = compare, arguments
    recent = second.recent_results.to(question)
    result = next((each for each in recent if all(map(still_hold, each.reads, (first, second)))), None)
    result = result or _recorded(lambda *recorders: compare(*recorders, *arguments), first, second)
    second.recent_results.note(question, result)
    return cast("T", result.value)


class Question(NamedTuple):
    """The source of a cached result. `work_out` is also given the last result, if any, to start from."""

    work_out: Callable[[Snapshot, tuple[Any, ...], Result | None], Result]
    arguments: tuple[Hashable, ...]

    def __call__(self, snapshot: Snapshot) -> Any:
        if (result := snapshot.results.get(self)) is None:
            recent = snapshot.recent_results.to(self)
            result = next((each for each in recent if still_hold(each.reads[0], snapshot)), None)
            result = result or self.work_out(snapshot, self.arguments, recent[0] if recent else None)
            snapshot.results[self] = result
            snapshot.recent_results.note(self, result)
        return result.value


def still_hold(reads: Reads, snapshot: Snapshot) -> bool:
    """In the order of reading, so nothing is worked out here that a fresh run would not ask for."""
    try:
        return all(snapshot.read(source) is seen for source, seen in reads.items())
    except Exception:
        # The fresh run meets it again, where it may be caught.
        return False


class StoredRows(NamedTuple):
    """The source of a table's rows. They are its stamp: only a change to the table makes another `Rows`."""

    table_name: str

    def __call__(self, snapshot: Snapshot) -> Rows[Row] | None:
        return snapshot.by_table.get(self.table_name)


class Recorder(Snapshot):
    """Stands in for a snapshot while a result is worked out, and notes what is read."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.declared, self.recent_results, self.results = snapshot.declared, snapshot.recent_results, snapshot.results
        self.reads: dict[Source, Any] = {}
        self._snapshot: Snapshot | None = snapshot

    def close(self) -> None:
        self._snapshot = None

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            raise RuntimeError("A cached result kept its snapshot. It must read all that it needs before it returns.")
        return self._snapshot

    def read(self, source: Source) -> Any:
        snapshot = self.snapshot
        try:
            seen = self.reads.get(source)
            if seen is None:
                seen = self.reads[source] = snapshot.read(source)
        except Exception:
            # The reader may catch this, and nothing says what the failed source had read.
            self.reads[_ALL_TABLES] = snapshot.read(_ALL_TABLES)
            raise
        return seen

    def stored_rows(self, table_name: str) -> Rows[Row] | None:
        return cast("Rows[Row] | None", self.read(StoredRows(table_name)))

    @property
    def by_table(self) -> Mapping[str, Rows[Row]]:  # type: ignore[override]
        return cast("Mapping[str, Rows[Row]]", self.read(_ALL_TABLES))

    @property
    def schema(self) -> Schema:
        return cast("Schema", self.read(_SCHEMA))

    @property
    def modules(self) -> frozenset[str]:
        return cast("frozenset[str]", self.read(_MODULES))

    @property
    def active_tables(self) -> Mapping[str, Table[Row]]:
        return cast("Mapping[str, Table[Row]]", self.read(_ACTIVE_TABLES))


def _recorded(compute: Callable[..., object], *snapshots: Snapshot) -> Result:
    recorders = [Recorder(snapshot) for snapshot in snapshots]
    try:
        value = compute(*recorders)
        used = filter(None, (each.results.get(source) for each in recorders for source in each.reads))
        holds = any(result.may_hold_snapshots for result in used)
        return Result(value, tuple(recorder.reads for recorder in recorders), may_hold_snapshots=holds)
    finally:
        for recorder in recorders:
            recorder.close()
