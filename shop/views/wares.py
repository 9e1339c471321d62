"""Something for sale or to win, as a game's shop shows it. `{% ware_card %}` draws it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import NamedTuple

from economy.flows import Good
from economy.flows.goods import ITEM
from economy.languages.texts import text_in
from economy.maths.amounts import as_double
from economy.tables.faces import Face, face_behind
from economy.tables.row_names import name_columns
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.amounts import amount
from economy.text.messages import Name, Wording
from shop.views.preview_language import preview_language


class Money(NamedTuple):
    """A country's currency, and how a price in it is written."""

    code: str
    text: Callable[[str, float | Fraction], Wording]


# Empty is free.
Price = Mapping[Good | Money, float | Fraction]
# It is asked of the usual data too, which is how a card knows of a sale. None is no price at all.
Pricing = Callable[[Snapshot], Price | None]

# A card names so many goods of a price or of a bundle.
MOST_LINES = 8


class PriceTag(NamedTuple):
    good: Good | None
    now: Wording
    # Only where an event changes it.
    usual: Wording = ""
    is_cut: bool = False
    # Whole percent, rounded down so that it never promises too much.
    off: int = 0


@dataclass(frozen=True)
class Ware:
    name: Wording
    face: Face
    item: Row | None = None
    rarity: Wording = ""
    # From 1. It is drawn as so many pips, since colours and words alone do not show an order.
    rank: int = 0
    count: float = 1
    # What else is in the bundle, each with its amount where the name does not say it.
    extras: Sequence[tuple[Face, Wording, float | None]] = ()
    pricing: Pricing | None = None
    price: Price | None = None

    @property
    def pips(self) -> str:
        return "◆" * self.rank

    @property
    def is_for_sale(self) -> bool:
        return self.pricing is not None

    def priced(self, snapshot: Snapshot, pricing: Pricing) -> "Ware":
        return replace(self, pricing=pricing, price=pricing(snapshot))

    def tags(self, usual: Snapshot | None) -> list[PriceTag]:
        if self.price is None or self.pricing is None:
            return []
        old = None if usual is None else self.pricing(usual)
        old = self.price if old is None else old
        paid = list({**self.price, **old})[:MOST_LINES]
        return [_tag(each, self.price.get(each, 0), old.get(each, 0)) for each in paid]


def ware_of(snapshot: Snapshot, good: Good, count: float = 1) -> Ware:
    ware = Ware(name_for_reader(snapshot, good), face_behind(snapshot, *good), count=count)
    if good.table != ITEM or (item := good.row(snapshot)) is None:
        return ware
    rarity = snapshot.tables[ITEM].column_by_name["rarity"]
    rank = next((at for at, each in enumerate(rarity.choices, 1) if each.value == ware.face.rarity), 0)
    return replace(ware, item=item, rarity=rarity.choice_label(rarity.of(item)), rank=rank)


def bundle_of(snapshot: Snapshot, goods: Mapping[Good, float], others: Sequence[tuple[Face, Wording]] = ()) -> Ware:
    """It goes by its first good. `others` are not goods, such as rolls of a loot table."""
    listed = list(goods.items())[:MOST_LINES]
    extras: list[tuple[Face, Wording, float | None]] = [
        (face_behind(snapshot, *good), name_for_reader(snapshot, good), count) for good, count in listed[1:]
    ]
    extras += [(face, name, None) for face, name in others[:MOST_LINES]]
    if listed:
        return replace(ware_of(snapshot, *listed[0]), extras=extras)
    return Ware(extras[0][1], extras[0][0], extras=extras[1:]) if extras else Ware("–", Face(sign="unknown"))


def chest_of(face: Face) -> Face:
    """For a loot table, where it has no image."""
    return face if face.image else Face(sign="chest")


def name_for_reader(snapshot: Snapshot, good: Good) -> Wording:
    row, column = good.row(snapshot), name_columns(snapshot.tables[good.table]).own
    name = text_in(snapshot, good.table, row, column.name, preview_language(snapshot)) if row and column else ""
    return Name(name, "") if name else good.name(snapshot)


def _tag(paid: Good | Money, now: float | Fraction, usual: float | Fraction) -> PriceTag:
    def text(figure: float | Fraction) -> Wording:
        if isinstance(paid, Money):
            return paid.text(paid.code, figure)
        return amount(figure if isinstance(figure, int) else as_double(figure))

    good = paid if isinstance(paid, Good) else None
    if now >= usual:
        return PriceTag(good, text(now), text(usual) if now > usual else "")
    return PriceTag(good, text(now), text(usual), True, floor(100 - 100 * Fraction(now) / Fraction(usual)))
