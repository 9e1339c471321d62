"""Rules that also take the release which players have. Promotion is their gate."""

from collections.abc import Iterator

from economy.editing import Put
from economy.messages import Message, Wording
from economy.naming import row_title
from economy.rules import live_growth
from economy.rules.finding import Finding, Mend, Severity, set_cell
from economy.schema.currencies import CURRENCIES, Currency
from economy.schema.earners import EARNERS, Earner
from economy.schema.loot import LOOT_TABLES, LootTable
from economy.schema.merchant import MERCHANT_OFFERS, MerchantOffer
from economy.schema.rewards import MISSIONS, REWARD_TRACKS, STAGES, Mission, RewardTrack, Stage
from economy.schema.shop import ITEMS, WALLET_LADDER, Item
from economy.schema.upgrades import UPGRADE_TRACKS, UpgradeTrack
from economy.snapshot import Snapshot
from economy.tables import Row, Table

_Saved = Item | Currency | UpgradeTrack | Earner | RewardTrack | Mission | Stage | LootTable | MerchantOffer
_SAVED_TABLES: tuple[Table[_Saved], ...] = (
    *(ITEMS, CURRENCIES, UPGRADE_TRACKS, EARNERS),
    *(REWARD_TRACKS, MISSIONS, STAGES, LOOT_TABLES, MERCHANT_OFFERS),
)


def against_live(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for rule in (_removed_ids, _lowered_capacities, live_growth.lowered_maximums, live_growth.lost_levels):
        yield from rule(snapshot.shipped, live.shipped)


def _removed_ids(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for table in _SAVED_TABLES:
        rows, released = snapshot[table], live[table]
        if rows is released:
            continue
        # Exactly as spelt: a save file that holds “Sword” does not find “sword”.
        ids = {row.id for row in rows.by_uid.values()}
        for was in sorted((row for row in released.by_uid.values() if row.id not in ids), key=table.key_of):
            if _stays_in_saves(was):
                yield _removed_id(
                    table, was, row_title(live, table, was), rows.by_uid.get(was.uid) or rows.find(was.id)
                )


def _stays_in_saves(row: _Saved) -> bool:
    """A count that the game resets anyway does no harm when it is lost."""
    match row:
        case Mission():
            return row.repeat == "once"
        case LootTable():
            return row.pity is not None
        case MerchantOffer():
            return row.limit is not None and row.reset == "never"
    return True


def _removed_id(table: Table[Row], was: _Saved, title: Wording, successor: _Saved | None) -> Finding:
    mend: Mend | None
    if successor:
        problem = Message("{item} is live, but has been renamed to {name}.", item=title, name=successor.id)
        mend = set_cell(Message("Rename it back"), table, successor, "id", was.id)
    else:
        problem = Message("{item} is live, but has been deleted.", item=title)
        mend = Mend(Message("Bring the item back"), (Put(ITEMS.name, was),)) if table is ITEMS else None
    if table is ITEMS:
        effect = Message("Players who own it would hold an item that the game does not know.")
        advice = Message("Keep the id and take the item out of the shops instead, or migrate the saves first.")
    else:
        effect = Message("Players' saves would hold an id that the game does not know.")
        advice = Message("Keep the id, or migrate the saves first.")
    return Finding(
        "released-id-removed", Severity.WARNING, table, was.id, "id", problem, effect, advice, (was.id,), mend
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
