"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads

# A track without a top level ends at the last level that has a typed cost or effect.
_LEVELS = """upgrade_levels upgrade_tracks.start_level upgrade_tracks.top_level upgrade_tracks.cost_formula
    upgrade_tracks.effect_formula"""
COSTS = f"""{_LEVELS} upgrade_tracks.cost_first upgrade_tracks.cost_growth upgrade_tracks.cost_last
    upgrade_tracks.rounding upgrade_costs"""
EFFECTS = f"{_LEVELS} upgrade_tracks.effect_first upgrade_tracks.effect_growth upgrade_tracks.effect_last"

READS = FunctionReads(
    {
        "upgradeTrack": f"{_LEVELS} upgrade_tracks.currency upgrade_tracks.item",
        "upgradeCost upgradeTotalCost affordableUpgrades": COSTS,
        "upgradeCosts buyUpgrade": f"{COSTS} upgrade_tracks.currency upgrade_tracks.item",
        "upgradeEffect": EFFECTS,
    }
)
