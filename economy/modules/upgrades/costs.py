"""The lines of `upgrade_costs`: what a level costs besides the track's own cost."""

from economy.modules.upgrades.tables import UPGRADE_COSTS, UpgradeCost, UpgradeTrack
from economy.tables.row_caching import grouped
from economy.tables.snapshot import Snapshot


@grouped(UPGRADE_COSTS)
def _lines_by_place(snapshot: Snapshot, line: UpgradeCost) -> list[tuple[str, int | None]]:
    return [(line.track, None), (line.track, line.level)]


def cost_lines(snapshot: Snapshot, track: UpgradeTrack, level: int | None = None) -> list[UpgradeCost]:
    """Of one level or of all, by level and slot."""
    return list(_lines_by_place(snapshot).get((track.id, level), ()))
