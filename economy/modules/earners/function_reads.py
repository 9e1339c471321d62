"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads
from economy.modules.upgrades.function_reads import COSTS, EFFECTS

_PRICE = "earners.price earners.currency earners.price_currency earners.price_item"
_EARNING = "earners.base_income earners.currency earners.track currencies.id"
_INCOME = f"{_EARNING} earners.prestige_bonus earners.ad_multiplier {EFFECTS}"
_UPGRADES = f"{_EARNING} earners.cost_scale {COSTS}"

READS = FunctionReads(
    {
        "earnerPrice": _PRICE,
        "nextEarner": f"{_PRICE} earners.base_income",
        "earnerIncome": _INCOME,
        "affordableEarnerUpgrades": _UPGRADES,
        "earnerUpgradeCosts buyEarnerUpgrade": f"{_UPGRADES} upgrade_tracks.currency upgrade_tracks.item",
        "earnerUpgradePreview": f"{_INCOME} {_UPGRADES} upgrade_tracks.currency",
        "upgradeOrSave": f"{_INCOME} {_UPGRADES} upgrade_tracks.currency currencies.maximum",
    }
)
