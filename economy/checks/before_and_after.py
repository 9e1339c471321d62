"""Rows before and after, paired by key: players meet ids and numbers, not the hidden uids."""

import math
from collections.abc import Iterator

from economy.maths.amounts import as_double
from economy.tables.patches import changed_keys, same_entries
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Row, Table
from economy.tables.values import show_value
from economy.text.amounts import amount
from economy.text.messages import Message, Wording
from economy.text.names import Named

# What arithmetic in doubles leaves behind, as a share of the value.
NOISE = 1e-13


def paired(before: Snapshot, after: Snapshot, table: Table[R]) -> Iterator[tuple[R | None, R | None]]:
    old, new = before[table].by_key, after[table].by_key
    return ((old.get(key), new.get(key)) for key in sorted(old.keys() | new.keys()))


def earlier_row(before: Snapshot, table: Table[R], row: Row) -> R | None:
    """The one with its key or, after a rename, with its uid."""
    return before[table].find(*table.key_of(row)) or before[table].by_uid.get(row.uid)


def changed_pairs(before: Snapshot, after: Snapshot, table: Table[R]) -> list[tuple[R | None, R | None]]:
    """Those of `paired` that differ."""
    old, new = before[table].by_key, after[table].by_key
    keys = [key for key in changed_keys(old, new) if old.get(key) != new.get(key)]
    return [(old.get(key), new.get(key)) for key in sorted(keys)]


def untouched(before: Snapshot, after: Snapshot, *tables: Table[Row]) -> bool:
    """Lets a slow section skip its work."""
    return all(same_entries(before[table].by_uid, after[table].by_uid) for table in tables)


def renamed(old: Named, new: Named) -> Iterator[Message]:
    for was, now in ((old.name, new.name), (old.name_en, new.name_en)):
        if was != now:
            yield Message(
                "{name} is called “{now}”, was “{was}”.", name=new.id, now=now or new.name, was=was or old.name
            )


def paid_in_other(name: Wording, was: Wording, now: Wording) -> Message:
    return Message("{name} is paid for in {now}, was {was}.", name=name, now=now, was=was)


def differ(was: float, now: float) -> bool:
    if type(was) is type(now) is int:
        return was != now
    was, now = as_double(was), as_double(now)
    return not (math.isclose(was, now, rel_tol=NOISE) or (math.isnan(was) and math.isnan(now)))


def was_and_now(was: float, now: float) -> dict[str, str]:
    """In full, where the short forms would look the same."""
    show = amount if amount(was) != amount(now) else show_value
    return {"was": show(was), "now": show(now)}


def limit_text(value: float | None) -> Wording:
    return Message("no limit") if value is None else amount(value)
