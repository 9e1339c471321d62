"""Each loot table with its entries, and whether it can be rolled at all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import Any, NamedTuple

from economy.maths.graphs import finishing_order
from economy.modules.currencies.goods import Good, price_good
from economy.modules.loot.tables import LOOT_COUPONS, LOOT_ENTRIES, LOOT_TABLES, LootCoupon, LootEntry, LootTable
from economy.tables.caching import cached
from economy.tables.row_caching import per_row, rows_by_value
from economy.tables.row_entries import entries_per_row
from economy.tables.row_titles import mention_in
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Table
from economy.text.messages import Message

# They keep one try quick in the game, and its call stack short.
DEEPEST = 20
MOST_ROLLS = 10_000


@dataclass(frozen=True)
class Wheel:
    row: LootTable
    # By slot.
    entries: list[LootEntry]
    coupons: list[LootCoupon]
    # What a `Reckoner` has worked out from it. A wheel outlives the changes to other tables.
    reckoned: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)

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
    def total_weight(self) -> float:
        return weight_of(self.drawn)

    @property
    def possible(self) -> list[LootEntry]:
        return [*self.fixed, *self.drawn]

    @cached_property
    def inner(self) -> list[str]:
        """The tables that it can go on to roll."""
        return [entry.nested for entry in self.possible if entry.nested]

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


def weight_of(entries: list[LootEntry]) -> float:
    """Not `sum`, which corrects its rounding as the runtimes do not."""
    return reduce(add, (entry.weight for entry in entries), 0)


@per_row(LOOT_ENTRIES)
def _decimal_weights(snapshot: Snapshot, entry: LootEntry) -> bool | None:
    return entry.weight % 1 != 0 or None


def has_decimal_weights(snapshot: Snapshot) -> bool:
    return bool(_decimal_weights(snapshot))


@entries_per_row(LOOT_TABLES)
def wheels_by_id(snapshot: Snapshot, row: LootTable) -> dict[str, Wheel]:
    def own(table: Table[R]) -> list[R]:
        return list(rows_by_value(snapshot, table, "loot_table").get(row.id.lower(), ()))

    return {row.id: Wheel(row, own(LOOT_ENTRIES), own(LOOT_COUPONS))}


@cached
def wheels_of(snapshot: Snapshot) -> Wheels:
    """In the order of their ids."""
    wheels = wheels_by_id(snapshot)
    return {row.id: wheels[row.id] for row in snapshot[LOOT_TABLES]}


def entries_giving(snapshot: Snapshot, item_id: str) -> Iterable[LootEntry]:
    return rows_by_value(snapshot, LOOT_ENTRIES, "item").get(item_id.lower(), ())


class Links(NamedTuple):
    """How a table nests others. Most changes leave that alone, and so all that is worked out from it."""

    is_group: bool
    # Each with how often it is rolled.
    fixed: list[tuple[str, int]]
    drawn: list[tuple[str, int]]
    # Also by an entry of weight 0.
    named: list[str]


@entries_per_row(LOOT_TABLES)
def _links(snapshot: Snapshot, row: LootTable) -> dict[str, Links]:
    wheel = wheels_by_id(snapshot)[row.id]
    fixed, drawn = ([(each.nested, each.amount) for each in part if each.nested] for part in (wheel.fixed, wheel.drawn))
    return {row.id: Links(row.kind == "group", fixed, drawn, [each.nested for each in wheel.entries if each.nested])}


@cached
def links_of(snapshot: Snapshot) -> dict[str, Links]:
    """In the order of their ids."""
    return dict(sorted(_links(snapshot).items(), key=lambda pair: pair[0].lower()))


@cached
def nesting_of(snapshot: Snapshot) -> dict[str, list[str]]:
    """The tables that each can go on to roll."""
    return {name: [inner for inner, _ in links.fixed + links.drawn] for name, links in links_of(snapshot).items()}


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
    links, nesting = links_of(snapshot), nesting_of(snapshot)
    extents: dict[str, Extent] = {}

    def rolls_of(nested: list[tuple[str, int]]) -> list[int]:
        return [times * extents[inner].rolls for inner, times in nested]

    for name in finishing_order(nesting):
        if all(inner in extents for inner in nesting[name]):
            depth = 1 + max((extents[inner].depth for inner in nesting[name]), default=0)
            rolls = 1 + sum(rolls_of(links[name].fixed)) + max(rolls_of(links[name].drawn), default=0)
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
