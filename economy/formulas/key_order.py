"""Which row comes before which, for PREV. It is the order of the keys, or the table's own where it has no key."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from economy.tables.caching import Recorder
from economy.tables.patches import patched
from economy.tables.results import Result
from economy.tables.row_caching import PerRow
from economy.tables.row_lookups import QuestionByEntry
from economy.tables.snapshot import Snapshot
from economy.tables.table import Key, Row, Table


class Neighbours(NamedTuple):
    place: Key
    # Their uids, empty at either end.
    before: str
    after: str


def neighbours(snapshot: Snapshot, table_name: str) -> Mapping[str, Neighbours]:
    """By uid. A row that is added or deleted changes only the entries beside it."""
    return cast("Mapping[str, Neighbours]", snapshot.read(QuestionByEntry(_neighbours, (table_name,))))


def _place(snapshot: Snapshot, row: Row, table: Table[Row]) -> Key:
    if not table.key_columns:
        return table.order_of(row)
    return tuple([column.type.sort_key(column.of(row)) for column in table.key_columns])


def _neighbours(snapshot: Snapshot, arguments: tuple[Any, ...], last: Result | None) -> Result:
    recorder = Recorder(snapshot)
    table = recorder.tables[arguments[0]]
    ordered = sorted((place, uid) for uid, place in PerRow(table.name, _place, (table,))(recorder).items())
    uids = ["", *(uid for _, uid in ordered), ""]
    now = {uid: Neighbours(place, *beside) for (place, uid), *beside in zip(ordered, uids, uids[2:], strict=False)}
    known: Mapping[str, Neighbours] = last.value if last else {}
    changes = {uid: None for uid in known if uid not in now} | {
        uid: each for uid, each in now.items() if known.get(uid) != each
    }
    return Result(patched(known, changes), (recorder.reads,))
