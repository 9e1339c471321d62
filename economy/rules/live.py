"""Rules that also take the release which players have. Promotion is their gate."""

from collections.abc import Iterator

from economy.editing import Put
from economy.messages import Message
from economy.naming import mention
from economy.rules import live_growth
from economy.rules.finding import Finding, Mend, Severity, set_cell
from economy.schema.shop import ITEMS, WALLET_LADDER
from economy.snapshot import Snapshot


def against_live(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    yield from _removed_ids(snapshot.shipped, live.shipped)
    yield from _lowered_capacities(snapshot.shipped, live.shipped)
    for rule in (live_growth.removed_ids, live_growth.lowered_maximums, live_growth.lost_levels):
        yield from rule(snapshot.shipped, live.shipped)


def _removed_ids(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    items, owned = snapshot[ITEMS], live[ITEMS]
    if items is owned:
        return
    # Exactly as spelt: a save file that holds “Sword” does not find “sword”.
    ids = {item.id for item in items.by_uid.values()}
    for item in sorted((item for item in owned.by_uid.values() if item.id not in ids), key=ITEMS.key_of):
        successor = items.by_uid.get(item.uid) or items.find(item.id)
        yield Finding(
            "released-id-removed",
            Severity.WARNING,
            ITEMS,
            item.id,
            "id",
            Message("{item} is live, but has been renamed to {name}.", item=mention(item), name=successor.id)
            if successor
            else Message("{item} is live, but has been deleted.", item=mention(item)),
            Message("Players who own it would hold an item that the game does not know."),
            Message("Keep the id and take the item out of the shops instead, or migrate the saves first."),
            evidence=(item.id,),
            mend=set_cell(Message("Rename it back"), ITEMS, successor, "id", item.id)
            if successor
            else Mend(Message("Bring the item back"), (Put(ITEMS.name, item),)),
        )


def _lowered_capacities(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for was in live[WALLET_LADDER]:
        row = snapshot[WALLET_LADDER].find(was.step)
        if (row.capacity if row else 0) >= was.capacity:
            continue
        yield Finding(
            "capacity-below-live",
            Severity.WARNING,
            WALLET_LADDER,
            row or str(was.step),
            "capacity",
            Message(
                "Step {step} holds {now:,}, but {live:,} is live.", step=was.step, now=row.capacity, live=was.capacity
            )
            if row
            else Message("Step {step} is live with {live:,}, but has been deleted.", step=was.step, live=was.capacity),
            Message("Players at this step would lose wallet capacity that they paid for."),
            Message("Let it hold at least {live:,}.", live=was.capacity),
            evidence=(row and row.capacity, was.capacity),
            mend=set_cell(
                Message("Set it to {live:,}", live=was.capacity), WALLET_LADDER, row, "capacity", was.capacity
            )
            if row
            else None,
        )
