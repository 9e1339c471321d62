"""The loot odds as tables for players. The same reward in another amount is another line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from economy.modules.currencies.goods import Good, given_by
from economy.modules.loot.odds import Reckoner, anything_reckoner
from economy.modules.loot.tables import LootEntry
from economy.modules.loot.wheels import Wheel, rollable_wheels, why_unrollable
from economy.tables.snapshot import Snapshot
from economy.text.messages import Explained

Way = Literal["ordinary", "forced", "overall", "coupon"]


class NothingToPublish(Explained):
    """The tables asked for have no odds that could be given to players."""


class Prize(NamedTuple):
    good: Good
    least: int
    most: int


@dataclass(frozen=True)
class Section:
    wheel: Wheel
    way: Way
    # Rarest first. None is a try that gives nothing.
    chances: list[tuple[Prize | None, float]]
    coupon: str | None = None


def _prize(entry: LootEntry) -> Prize | None:
    good = given_by(entry)
    return Prize(good, entry.amount, entry.max_amount or entry.amount) if good else None


def sections_of(snapshot: Snapshot, wheels: Iterable[Wheel]) -> Iterator[Section]:
    prizes, anything = Reckoner(rollable_wheels(snapshot), _prize), anything_reckoner(snapshot)

    def chances(name: str, way: Way) -> list[tuple[Prize | None, float]]:
        if why := why_unrollable(snapshot, name):
            raise NothingToPublish(why)
        lines: list[tuple[Prize | None, float]] = sorted(
            ((prize, getattr(odds, way).chance) for prize, odds in prizes.odds(name).items()),
            key=lambda line: (line[1], line[0]),
        )
        lines.append((None, 1 - sum(getattr(odds, way).chance for odds in anything.odds(name).values())))
        return [line for line in lines if line[1] > 0]

    for wheel in wheels:
        ways: tuple[Way, ...] = ("ordinary", "forced", "overall") if wheel.pity else ("ordinary",)
        yield from (Section(wheel, way, chances(wheel.row.id, way)) for way in ways)
        yield from (Section(wheel, "coupon", chances(row.guarantees, "ordinary"), row.coupon) for row in wheel.coupons)
