"""The warehouse: one pool of slots for goods and loot alike."""

from dataclasses import replace
from typing import TypeVar

from economy.modules.academy.hub.state import Packed, Refusal, Stack
from economy.modules.academy.tables import setting
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural

Held = TypeVar("Held", Stack, Packed)


def stack_limit(item: Item | None) -> int:
    return max(item.stack_size, 1) if item else 1


def stored(snapshot: Snapshot, warehouse: tuple[Stack, ...], item_id: str, qty: int) -> tuple[tuple[Stack, ...], int]:
    """The warehouse with as many put in as fit, open stacks first, and how many did not fit."""
    limit, slots = stack_limit(snapshot[ITEMS].find(item_id)), setting(snapshot, "warehouseSlots")
    rows = list(warehouse)
    for index, row in enumerate(rows):
        if qty and row.qty < limit and row.hatch_ready_at is None and row.id.lower() == item_id.lower():
            added = min(qty, limit - row.qty)
            rows[index], qty = replace(row, qty=row.qty + added), qty - added
    while qty and len(rows) < slots:
        rows.append(Stack(item_id, min(qty, limit)))
        qty -= rows[-1].qty
    return tuple(rows), qty


def stored_whole(snapshot: Snapshot, warehouse: tuple[Stack, ...], item_id: str, qty: int) -> tuple[Stack, ...]:
    rows, left_over = stored(snapshot, warehouse, item_id, qty)
    if left_over:
        raise warehouse_full(snapshot)
    return rows


def warehouse_full(snapshot: Snapshot) -> Refusal:
    message = Plural(
        "That does not fit in the warehouse’s {count:,} slot.",
        "That does not fit in the warehouse’s {count:,} slots.",
        count=setting(snapshot, "warehouseSlots"),
    )
    return Refusal("warehouse-full", message)


def row_at(rows: tuple[Held, ...], index: int) -> Held:
    if not 0 <= index < len(rows):
        raise Refusal("no-such-row", Message("There is nothing in that slot."))
    return rows[index]


def without(rows: tuple[Held, ...], index: int, qty: int) -> tuple[Held, ...]:
    """What is left of a stack keeps its row."""
    row = row_at(rows, index)
    if qty > row.qty:
        raise Refusal("stack-short", Message("That stack holds only {qty:,}.", qty=row.qty))
    left: tuple[Held, ...] = (replace(row, qty=row.qty - qty),) if qty < row.qty else ()
    return rows[:index] + left + rows[index + 1 :]
