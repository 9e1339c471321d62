"""All that a level costs: the track's own cost, and the lines of `upgrade_costs`."""

from economy.maths.amounts import add_amounts
from economy.modules.currencies.goods import Good, good_of
from economy.modules.upgrades.curves import curves_of
from economy.modules.upgrades.tables import UPGRADE_COSTS, UpgradeCost, UpgradeTrack
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot


@grouped(UPGRADE_COSTS)
def _lines_by_place(snapshot: Snapshot, line: UpgradeCost) -> list[tuple[str, int | None]]:
    return [(line.track, None), (line.track, line.level)]


def cost_lines(snapshot: Snapshot, track: UpgradeTrack, level: int | None = None) -> list[UpgradeCost]:
    """Of one level or of all, by level and slot."""
    return list(_lines_by_place(snapshot).get((track.id, level), ()))


def level_costs(snapshot: Snapshot, track: UpgradeTrack, level: int) -> dict[Good, float]:
    """To reach `level` from the one below. Each good once, the track's own first. No amount is 0."""
    return upgrade_price(snapshot, track, level - 1, level)


def upgrade_price(snapshot: Snapshot, track: UpgradeTrack, from_level: int, to_level: int) -> dict[Good, float]:
    """The same for all the upgrades between two levels."""
    price = {good_of(track): curves_of(snapshot)[track.id].total_cost(from_level, to_level)}
    for line in cost_lines(snapshot, track, to_level if to_level == from_level + 1 else None):
        if from_level < line.level <= to_level:
            price[good_of(line)] = add_amounts(price.get(good_of(line), 0), line.amount)
    return {good: amount for good, amount in price.items() if amount}
