"""The cell that decides a level's cost or effect: findings mark it, and pages link to it."""

from economy.checks import Place
from economy.modules.upgrades.tables import UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot


def cost_place(snapshot: Snapshot, track: UpgradeTrack, level: int) -> Place:
    return _place(snapshot, track, level, "cost", track.start_level + 1)


def effect_place(snapshot: Snapshot, track: UpgradeTrack, level: int) -> Place:
    return _place(snapshot, track, level, "effect", track.start_level)


def _place(snapshot: Snapshot, track: UpgradeTrack, level: int, part: str, first_level: int) -> Place:
    row, is_table = snapshot[UPGRADE_LEVELS].find(track.id, level), getattr(track, f"{part}_formula") == "table"
    if row and (is_table or getattr(row, part) is not None):
        return Place(UPGRADE_LEVELS, row, part)
    later = "growth" if getattr(track, f"{part}_last") is None else "last"
    return Place(
        UPGRADE_TRACKS, track, f"{part}_{'formula' if is_table else 'first' if level == first_level else later}"
    )
