"""Loot tables and roulettes: weighted entries that may nest, coupons, pity, and what must never drop."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from economy.modules.currencies.tables import currency_column, item_column, optional_price_problems
from economy.tables.columns import (
    between,
    choice,
    drawing_weight,
    reference,
    text,
    whole,
    whole_amount,
    yes_no,
)
from economy.tables.table import NamedRow, Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

LOOT_KINDS = (
    Choice("drop", Message("Drop"), ("드롭", "드랍")),
    Choice("roulette", Message("Roulette"), ("룰렛", "뽑기")),
    Choice("group", Message("Inner group"), ("내부 그룹", "그룹", "inner group")),
)
LONGEST_PITY = 1_000


@dataclass(frozen=True, slots=True, kw_only=True)
class LootTable(NamedRow):
    kind: Annotated[
        str,
        choice(Message("Loot kind"), LOOT_KINDS, Message("Players meet an inner group only in a table or by coupon.")),
    ] = "drop"
    price_currency: Annotated[str | None, currency_column(Message("Price currency"))] = None
    price_item: Annotated[str | None, item_column(Message("Price item"))] = None
    price: Annotated[
        int | None, whole_amount(Message("Price"), Message("Of one try. Empty means free."), minimum=1)
    ] = None
    pity: Annotated[
        int | None,
        between(
            1, LONGEST_PITY, whole(Message("Pity"), Message("A jackpot is certain by this try. Empty means no pity."))
        ),
    ] = None

    def problems(self) -> Iterator[tuple[str, Message]]:
        return optional_price_problems(self, self.price)


@dataclass(frozen=True, slots=True, kw_only=True)
class LootEntry(Row):
    loot_table: Annotated[str, reference(Message("Loot table"), "loot_tables", key=True)]
    slot: Annotated[int, whole(Message("Slot"), Message("Its number in the table."), key=True)]
    currency: Annotated[str | None, currency_column()] = None
    item: Annotated[str | None, item_column()] = None
    nested: Annotated[
        str | None,
        reference(Message("Nested table"), "loot_tables", Message("With no currency, item or table, it is a blank.")),
    ] = None
    weight: Annotated[
        float, drawing_weight(Message("Weight"), Message("How often it is drawn, relative to others."))
    ] = 1
    amount: Annotated[
        int, whole_amount(Message("Amount"), Message("For a nested table, how many times it is rolled."), minimum=1)
    ] = 1
    max_amount: Annotated[
        int | None,
        whole_amount(
            Message("Up to"), Message("Every amount up to this is as likely. Empty means a fixed amount."), minimum=1
        ),
    ] = None
    always: Annotated[
        bool, yes_no(Message("Every try"), Message("Given beside the drawn entry, whatever its weight."))
    ] = False
    jackpot: Annotated[
        bool, yes_no(Message("Jackpot"), Message("Pity draws among these, and drawing one starts its count again."))
    ] = False

    def problems(self) -> Iterator[tuple[str, Message]]:
        named = [name for name in ("currency", "item", "nested") if getattr(self, name) is not None]
        if len(named) > 1:
            yield named[-1], Message("An entry names only one of a currency, an item and a nested table.")
        if self.max_amount is not None and self.nested:
            yield "max_amount", Message("A nested table is rolled a fixed number of times.")
        elif self.max_amount is not None and self.max_amount < self.amount:
            yield "max_amount", Message("The maximum is below the minimum.")
        if self.always and self.jackpot:
            yield "jackpot", Message("An entry that comes with every try is not drawn, so it cannot be a jackpot.")


@dataclass(frozen=True, slots=True, kw_only=True)
class LootCoupon(Row):
    loot_table: Annotated[str, reference(Message("Loot table"), "loot_tables", key=True)]
    coupon: Annotated[
        str, reference(Message("Coupon"), "items", Message("The item that is spent in place of the price."), key=True)
    ]
    guarantees: Annotated[
        str, reference(Message("Guaranteed table"), "loot_tables", Message("Rolled in place of the table itself."))
    ]


@dataclass(frozen=True, slots=True, kw_only=True)
class NeverDrop(Row):
    item: Annotated[str, reference(Message("Item"), "items", key=True)]
    reason: Annotated[str, text(Message("Why it never drops"))]


LOOT_TABLES = Table(
    "loot_tables",
    LootTable,
    Message("Loot tables"),
    "LOOT_TABLES",
    Message("Drops and roulettes. One try draws one entry by weight."),
)
LOOT_ENTRIES = Table(
    "loot_entries",
    LootEntry,
    Message("Loot entries"),
    "LOOT_ENTRIES",
    Message("Each is a currency, an item, another table or a blank."),
)
LOOT_COUPONS = Table(
    "loot_coupons",
    LootCoupon,
    Message("Guaranteed coupons"),
    "LOOT_COUPONS",
    Message("A coupon pays for one try on a better table. It leaves the pity count as it is."),
)
NEVER_DROPS = Table(
    "never_drops",
    NeverDrop,
    Message("Never drops"),
    "NEVER_DROPS",
    Message("Items that no drop or roulette may give, except for a coupon."),
)
