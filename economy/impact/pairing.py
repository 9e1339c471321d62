"""Rows before and after, paired by key: players meet ids and numbers, not the hidden uids."""

from collections.abc import Iterator

from economy.messages import Message
from economy.naming import Named
from economy.snapshot import Snapshot
from economy.tables import R, Row, Table


def paired(before: Snapshot, after: Snapshot, table: Table[R]) -> Iterator[tuple[R | None, R | None]]:
    old, new = before[table].by_key, after[table].by_key
    return ((old.get(key), new.get(key)) for key in sorted(old.keys() | new.keys()))


def untouched(before: Snapshot, after: Snapshot, *tables: Table[Row]) -> bool:
    """Lets a slow section skip its work."""
    return all(before[table].by_uid == after[table].by_uid for table in tables)


def changed_setting(before: Snapshot, after: Snapshot, key: str) -> dict[str, int]:
    """{"now": …, "was": …}, or nothing."""
    was, now = before.setting(key), after.setting(key)
    return {"now": now, "was": was} if now != was else {}


def renamed(old: Named, new: Named) -> Iterator[Message]:
    for was, now in ((old.name, new.name), (old.name_en, new.name_en)):
        if was != now:
            yield Message(
                "{name} is called “{now}”, was “{was}”.", name=new.id, now=now or new.name, was=was or old.name
            )
