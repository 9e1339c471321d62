"""Results for each row of a table. After a change, only the rows that it touches are worked out again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sized
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from economy.tables.caching import Recorder, StoredRows, still_hold
from economy.tables.columns import Column
from economy.tables.patches import changed_keys, flattened, patched
from economy.tables.results import Reads, Result, Source
from economy.tables.row_lookups import QuestionByEntry, RowRecorder, Seekers
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Key, R, Row, Table, fold_key

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Q = TypeVar("Q", bound=Row)

# Sorting one row costs about as much as passing over this many in the table's own order.
_SORTING_COST = 30
# A table that has doubled and gained more rows than this is worked out afresh, which is quicker than row by row.
_FEW_ROWS = 200


def per_row(table: Table[Q]) -> Callable[[Callable[[Snapshot, Q], T | None]], "PerRow[T]"]:
    """Turns a function of one row into a function that gives every row's result by uid. None is left out.

    A row is worked out again when it changes, or what it looked up does: a row by `find`, or one entry of another
    `per_row` or `grouped`. Whatever else it reads counts as read by every row. Results are compared with `==`.
    """
    return lambda compute: PerRow(table.name, compute)


def grouped(table: Table[Q]) -> Callable[[Callable[[Snapshot, Q], Iterable[K]]], "Groups[K, Q]"]:
    """Turns a function that names a row's groups into a function that gives each group's rows. No group is empty."""
    return lambda groups_of: Groups(table.name, groups_of)


@dataclass(frozen=True)
class PerRow(Generic[T]):
    """Equal ones share their results, so one may be made on the spot for any table."""

    table_name: str
    # Of the snapshot, the row and the arguments.
    compute: Callable[..., T | None]
    arguments: tuple[Hashable, ...] = ()

    def __call__(self, snapshot: Snapshot) -> Mapping[str, T]:
        """Its order means nothing."""
        return cast("Mapping[str, T]", snapshot.read(QuestionByEntry(_results_by_row, (self,))))

    def carry_over(self, before: Snapshot, after: Snapshot, results: Mapping[str, T]) -> None:
        """Spares a rerun. The caller vouches for these results in `after`, and that each row reads the same there."""
        question = QuestionByEntry(_results_by_row, (self,))
        if (last := before.results.get(question)) is None or question in after.results:
            return
        was: _RowWorkings = last.workings
        shared, searched = ({source: after.read(source) for source in each} for each in (was.shared, was.searched))
        own = StoredRows(self.table_name)
        workings = _RowWorkings(after.by_uid(self.table_name), shared, searched, was.seekers)
        after.results[question] = Result(results, ({own: after.read(own), **shared, **searched},), workings)
        after.recent_results.note(question, after.results[question])

    def in_order(self, snapshot: Snapshot) -> list[T]:
        """The results in the order of their rows."""
        if not (results := self(snapshot)):
            return []
        rows = snapshot.rows(self.table_name)
        results = flattened(results)
        if len(results) * _SORTING_COST < len(rows):
            rows = Rows(rows.table, {uid: rows.by_uid[uid] for uid in results})
        return [results[uid] for uid in rows.uids if uid in results]


@dataclass(frozen=True)
class Groups(Generic[K, R]):
    table_name: str
    # Of the snapshot, the row and the arguments.
    groups_of: Callable[..., Iterable[K]]
    arguments: tuple[Hashable, ...] = ()

    def __call__(self, snapshot: Snapshot) -> Mapping[K, Rows[R]]:
        """The order of the groups means nothing."""
        return cast("Mapping[K, Rows[R]]", snapshot.read(QuestionByEntry(_rows_by_group, (self,))))


@dataclass(frozen=True)
class _RowWorkings:
    rows: Mapping[str, Row]
    # What some row read as a whole.
    shared: dict[Source, object]
    # Where rows looked entries up.
    searched: dict[Source, Mapping[Any, Any]]
    # Later results share it and add to it: a row too many only costs a rerun.
    seekers: Seekers


def _results_by_row(snapshot: Snapshot, arguments: tuple[PerRow[Any]], last: Result | None) -> Result:
    (wanted,) = arguments
    own = StoredRows(wanted.table_name)
    rows = snapshot.by_uid(wanted.table_name)
    stale = _stale_rows(snapshot, rows, last.workings) if last else None
    recorder = RowRecorder(snapshot)
    if last and stale is not None:
        recorder.reads, recorder.seekers = dict(last.workings.shared), last.workings.seekers
    compute, more = wanted.compute, wanted.arguments
    earlier = last.value if last and stale is not None else {}
    fresh = {}
    try:
        for uid, row in flattened(rows).items() if stale is None else ((uid, rows.get(uid)) for uid in stale):
            recorder.uid = uid
            if (value := None if row is None else compute(recorder, row, *more)) is not None or uid in earlier:
                fresh[uid] = value
    finally:
        recorder.close()
    results: Mapping[str, Any] = fresh
    if last and stale is not None:
        results = patched(
            last.value, {uid: new for uid, new in fresh.items() if uid not in earlier or _differs(earlier[uid], new)}
        )
    elif last and not fresh and not last.value:
        results = last.value
    searched = {source: snapshot.read(source) for source in list(recorder.seekers)}
    reads: Reads = {own: snapshot.read(own), **recorder.reads, **searched}
    return Result(results, (reads,), _RowWorkings(rows, recorder.reads, searched, recorder.seekers))


def _stale_rows(snapshot: Snapshot, rows: Mapping[str, Row], last: _RowWorkings) -> list[str] | None:
    """None for all of them."""
    if _mostly_new(last.rows, rows) or not still_hold(last.shared, snapshot):
        return None
    stale = changed_keys(last.rows, rows)
    for source, entries in last.searched.items():
        for key in changed_keys(entries, snapshot.read(source)):
            stale += last.seekers[source].get(key, ())
    return list(dict.fromkeys(stale))


def _mostly_new(old: Sized, new: Sized) -> bool:
    return len(new) > 2 * len(old) + _FEW_ROWS


def _differs(old: object, new: object) -> bool:
    return type(old) is not type(new) or old != new


@dataclass(frozen=True)
class _GroupWorkings:
    rows: Rows[Row]
    groups_by_uid: Mapping[str, tuple[Hashable, ...]]


def _rows_by_group(snapshot: Snapshot, arguments: tuple[Groups[Any, Row]], last: Result | None) -> Result:
    (wanted,) = arguments
    recorder = Recorder(snapshot)
    # Relatives share what their rows looked up, so one with a table of its own may have left this question behind.
    if recorder.stored_rows(wanted.table_name) is None and wanted.table_name not in recorder.tables:
        return Result({}, (recorder.reads,))
    rows = recorder.rows(wanted.table_name)
    now = _GroupWorkings(
        rows, PerRow(wanted.table_name, _groups_of_row, (wanted.groups_of, wanted.arguments))(recorder)
    )
    if (
        not (last and last.workings)
        or last.workings.rows.table is not rows.table
        or _mostly_new(last.workings.rows, rows)
    ):
        return Result(_all_groups(now), (recorder.reads,), now)
    was: _GroupWorkings = last.workings
    moves: dict[Hashable, dict[str, Row | None]] = defaultdict(dict)
    for uid in {*changed_keys(was.groups_by_uid, now.groups_by_uid), *changed_keys(was.rows.by_uid, rows.by_uid)}:
        for group in was.groups_by_uid.get(uid, ()):
            moves[group][uid] = None
        for group in now.groups_by_uid.get(uid, ()):
            moves[group][uid] = rows.by_uid[uid]
    groups = {group: last.value.get(group, rows.emptied).with_rows(moved) or None for group, moved in moves.items()}
    return Result(patched(last.value, groups), (recorder.reads,), now)


def _all_groups(now: _GroupWorkings) -> dict[Hashable, Rows[Row]]:
    members: dict[Hashable, dict[str, Row]] = defaultdict(dict)
    rows = flattened(now.rows.by_uid)
    for uid, groups in now.groups_by_uid.items():
        for group in groups:
            members[group][uid] = rows[uid]
    return {group: Rows(now.rows.table, by_uid) for group, by_uid in members.items()}


def _groups_of_row(
    snapshot: Snapshot, row: Row, groups_of: Callable[..., Iterable[Hashable]], arguments: tuple[Hashable, ...]
) -> tuple[Hashable, ...] | None:
    return tuple(groups_of(snapshot, row, *arguments)) or None


def rows_by_value(snapshot: Snapshot, table: Table[Q], column_name: str) -> Mapping[Any, Rows[Q]]:
    """The rows that hold each value in this column, or each entry if it holds lists. Text is in lower case."""
    return Groups(table.name, _folded_entries, (snapshot.tables[table.name].column_by_name[column_name],))(snapshot)


def _folded_entries(snapshot: Snapshot, row: Row, column: Column) -> Key:
    return fold_key(*column.entries(row))
