"""One mapping to which each row of a table gives some entries, such as a loot table the chances of its entries."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, cast

from economy.tables.caching import Recorder
from economy.tables.patches import changed_keys, patched
from economy.tables.results import Result
from economy.tables.row_caching import PerRow
from economy.tables.row_lookups import QuestionByEntry
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Table

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


def entries_per_row(
    table: Table[R],
) -> Callable[[Callable[[Snapshot, R], Mapping[K, T | None]]], Callable[[Snapshot], Mapping[K, T]]]:
    """As `per_row`, but each row names its own keys. No two rows may give the same key, and None is left out."""

    def gather(entries_of: Callable[[Snapshot, R], Mapping[K, T | None]]) -> Callable[[Snapshot], Mapping[K, T]]:
        question = QuestionByEntry(_gathered, (PerRow(table.name, entries_of),))
        return lambda snapshot: cast("Mapping[K, T]", snapshot.read(question))

    return gather


def _gathered(snapshot: Snapshot, arguments: tuple[PerRow[Mapping[Any, Any]]], last: Result | None) -> Result:
    recorder = Recorder(snapshot)
    now = arguments[0](recorder)
    was, entries = (last.workings, last.value) if last else ({}, {})
    changed = changed_keys(was, now)
    wanted: dict[Any, Any] = {key: None for uid in changed for key in was.get(uid, ())}
    for uid in changed:
        wanted |= now.get(uid, {})
    changes = {key: new for key, new in wanted.items() if type(old := entries.get(key)) is not type(new) or old != new}
    return Result(patched(entries, changes), (recorder.reads,), now)
