"""Ids that players' saves hold, and that a draft no longer has."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from economy.changes import Put
from economy.checks.finding import Finding, Mend, Place, Severity, set_cell
from economy.tables.caching import cached_comparison
from economy.tables.row_caching import PerRow
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.messages import Message, Wording


@dataclass(frozen=True)
class SavedIds:
    table: Table[Any]
    # A count that the game resets anyway does no harm when it is lost.
    stays_in_saves: Callable[[Any], bool] = lambda row: True
    effect: Message = Message("Players' saves would hold an id that the game does not know.")  # noqa: RUF009
    advice: Message = Message("Keep the id, or migrate the saves first.")  # noqa: RUF009
    # The button that puts a deleted row back, for rows that are whole on their own.
    bring_back: Message | None = None


def removed_ids(saved: SavedIds, snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    table = saved.table
    rows, released = snapshot[table], live[table]
    if rows is released:
        return
    moved = [released.by_uid[uid] for uid in cached_comparison(_without_their_id, live, snapshot, table.name)]
    for was in sorted(moved, key=table.key_of):
        holder = rows.find(was.id)
        # Exactly as spelt: a save file that holds “Sword” does not find “sword”.
        if not (holder and holder.id == was.id) and saved.stays_in_saves(was):
            yield _removed_id(saved, was, row_title(live, table, was), rows.by_uid.get(was.uid) or holder)


def _without_their_id(live: Snapshot, snapshot: Snapshot, table_name: str) -> list[str]:
    """The uids of live rows. It reads nothing but ids, so a change to any other cell does not run it again."""
    was, now = map(PerRow(table_name, _id_of), (live, snapshot))
    return list({uid for uid, _ in was.items() ^ now.items() if uid in was})


def _id_of(snapshot: Snapshot, row: Any) -> str:
    return str(row.id)


def _removed_id(saved: SavedIds, was: Any, title: Wording, successor: Any) -> Finding:
    table = saved.table
    mend: Mend | None
    if successor:
        problem = Message("{item} is live, but has been renamed to {name}.", item=title, name=successor.id)
        mend = set_cell(Message("Rename it back"), table, successor, "id", was.id)
    else:
        problem = Message("{item} is live, but has been deleted.", item=title)
        mend = Mend(saved.bring_back, (Put(table.name, was),)) if saved.bring_back else None
    place = Place(table, column="id", key=was.id)
    words = problem, saved.effect, saved.advice
    return Finding("released-id-removed", Severity.WARNING, place, *words, (was.id,), mend)
