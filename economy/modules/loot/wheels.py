"""Each loot table with its entries, and whether it can be rolled at all."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from economy.maths.graphs import finishing_order
from economy.modules.currencies.goods import Good, price_good
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_ENTRIES, LOOT_TABLES, LootCoupon, LootEntry, LootTable
from economy.tables.caching import cached
from economy.tables.row_titles import mention_in
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# They keep one try quick in the game, and its call stack short.
DEEPEST = 20
MOST_ROLLS = 10_000


@dataclass(frozen=True)
class Wheel:
    row: LootTable
    # By slot.
    entries: list[LootEntry] = field(default_factory=list)
    coupons: list[LootCoupon] = field(default_factory=list)

    @cached_property
    def fixed(self) -> list[LootEntry]:
        return [entry for entry in self.entries if entry.always]

    @cached_property
    def drawn(self) -> list[LootEntry]:
        return [entry for entry in self.entries if entry.weight and not entry.always]

    @cached_property
    def jackpots(self) -> list[LootEntry]:
        return [entry for entry in self.drawn if entry.jackpot]

    @cached_property
    def total_weight(self) -> int:
        return weight_of(self.drawn)

    @property
    def possible(self) -> list[LootEntry]:
        return [*self.fixed, *self.drawn]

    @property
    def pity(self) -> int | None:
        """None too when it has no jackpot to give."""
        return self.row.pity if self.jackpots else None

    @cached_property
    def jackpot_chance(self) -> float:
        return weight_of(self.jackpots) / self.total_weight if self.jackpots else 0.0

    @property
    def price_good(self) -> Good | None:
        return price_good(self.row)


Wheels = Mapping[str, Wheel]


def weight_of(entries: list[LootEntry]) -> int:
    return sum(entry.weight for entry in entries)


@cached
def wheels_of(snapshot: Snapshot) -> Wheels:
    wheels = {row.id: Wheel(row) for row in snapshot[LOOT_TABLES]}
    for entry in snapshot[LOOT_ENTRIES]:
        wheels[entry.loot_table].entries.append(entry)
    for coupon in snapshot[LOOT_COUPONS]:
        wheels[coupon.loot_table].coupons.append(coupon)
    return wheels


@cached
def nesting_of(snapshot: Snapshot) -> dict[str, list[str]]:
    """The tables that each can go on to roll."""
    wheels = wheels_of(snapshot)
    return {name: [entry.nested for entry in wheel.possible if entry.nested] for name, wheel in wheels.items()}


@dataclass(frozen=True)
class Extent:
    """Of the largest try, counted only to just past the limits."""

    depth: int
    rolls: int

    @property
    def too_large(self) -> bool:
        return self.depth > DEEPEST or self.rolls > MOST_ROLLS


@cached
def extents_of(snapshot: Snapshot) -> dict[str, Extent]:
    """A table that leads into a cycle has none."""
    wheels, nesting = wheels_of(snapshot), nesting_of(snapshot)
    extents: dict[str, Extent] = {}

    def rolls_of(entries: list[LootEntry]) -> list[int]:
        return [entry.amount * extents[entry.nested].rolls for entry in entries if entry.nested]

    for name in finishing_order(nesting):
        if all(inner in extents for inner in nesting[name]):
            depth = 1 + max((extents[inner].depth for inner in nesting[name]), default=0)
            rolls = 1 + sum(rolls_of(wheels[name].fixed)) + max(rolls_of(wheels[name].drawn), default=0)
            extents[name] = Extent(min(depth, DEEPEST + 1), min(rolls, MOST_ROLLS + 1))
    return extents


def why_unrollable(snapshot: Snapshot, name: str) -> Message | None:
    extent = extents_of(snapshot).get(name)
    if extent is None:
        return Message("{table} leads into a cycle of nested tables.", table=mention_in(snapshot, LOOT_TABLES, name))
    if extent.too_large:
        return Message(
            "One try of {table} can nest more than {depth} tables deep, or roll more than {rolls:,} tables.",
            table=mention_in(snapshot, LOOT_TABLES, name),
            depth=DEEPEST,
            rolls=MOST_ROLLS,
        )
    return None


@cached
def rollable_wheels(snapshot: Snapshot) -> Wheels:
    """Only these may be rolled, or asked for their odds."""
    return {name: wheel for name, wheel in wheels_of(snapshot).items() if not why_unrollable(snapshot, name)}
