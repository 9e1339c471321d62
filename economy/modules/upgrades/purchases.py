"""All that levels cost, and buying them, all or nothing. The exported runtimes repeat it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from economy.maths.amounts import add_amounts
from economy.modules.currencies.goods import Good, good_of
from economy.modules.currencies.holdings import Holdings, lacking
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.tables import UPGRADE_TRACKS, UpgradeCost, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording, listing


@dataclass(frozen=True)
class UpgradePurchase:
    # "top" or "price"; nothing changes hands then.
    refusal: str | None
    level: int
    pay: Mapping[Good, float] = field(default_factory=dict)
    lacking: Mapping[Good, float] = field(default_factory=dict)


def summed(lines: Iterable[UpgradeCost], beside: Mapping[Good, float] | None = None) -> dict[Good, float]:
    """Each good once, and none with an amount of 0."""
    price = {good: cost for good, cost in (beside or {}).items() if cost}
    for line in lines:
        price[good_of(line)] = add_amounts(price.get(good_of(line), 0), line.amount)
    return price


def upgrade_price(
    snapshot: Snapshot, track: UpgradeTrack, from_level: int, to_level: int, curve: Curve | None = None
) -> dict[Good, float]:
    """The track's own good first. An earner's `curve` scales only that: the lines are the same for every earner."""
    own = (curve or curves_of(snapshot)[track.id]).total_cost(from_level, to_level)
    lines = cost_lines(snapshot, track, to_level if to_level == from_level + 1 else None)
    return summed((line for line in lines if from_level < line.level <= to_level), {good_of(track): own})


def level_costs(snapshot: Snapshot, track: UpgradeTrack, level: int) -> dict[Good, float]:
    """To reach `level` from the one below."""
    return upgrade_price(snapshot, track, level - 1, level)


def buy_upgrade(
    snapshot: Snapshot, track: UpgradeTrack | None, curve: Curve, level: int, held: Holdings, count: int = 1
) -> UpgradePurchase:
    if track is None or not curve.has(level + count):
        return UpgradePurchase("top", level)
    price = upgrade_price(snapshot, track, level, level + count, curve)
    short = lacking(price, held)
    return UpgradePurchase("price", level, lacking=short) if short else UpgradePurchase(None, level + count, price)


def price_text(snapshot: Snapshot, price: Mapping[Good, float]) -> Wording:
    each = (Message("{amount} {good}", amount=amount(cost), good=good.name(snapshot)) for good, cost in price.items())
    return listing(each, 8) or Message("nothing")


def has_further_costs(snapshot: Snapshot) -> bool:
    """A line on a level that nobody pays for does not count."""
    return any(curves_of(snapshot)[track.id].with_lines for track in snapshot[UPGRADE_TRACKS])
