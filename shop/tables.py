"""Each table's place in the side bar, and the panel beside its grid."""

from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

ITEM_SECTION = Message("Items")
GOLD_TAB = Message("Gold tab")
OCHL_TAB = Message("Ochl tab")
CIRCLE = Message("Summon circle")
PLAYERS = Message("Players")
CURRENCY_SECTION = Message("Currencies")
UPGRADE_SECTION = Message("Upgrades")
EARNER_SECTION = Message("Idle income")
REWARDS = Message("Reward tracks")
LOOT = Message("Loot")
MERCHANT = Message("Merchant")
TEAM = Message("Game set-up")


TABLES_BY_SECTION = {
    ITEM_SECTION: ("items",),
    GOLD_TAB: ("gold_prices", "material_prices", "gear_prices"),
    OCHL_TAB: ("wallet_ladder", "carriage_passes", "wallet_migrations"),
    CIRCLE: ("biomes", "biome_weights", "floor_weights", "tiers", "settings"),
    PLAYERS: ("personas", "targets"),
    CURRENCY_SECTION: ("currencies",),
    UPGRADE_SECTION: ("upgrade_tracks", "upgrade_levels"),
    EARNER_SECTION: ("earners",),
    REWARDS: ("reward_tracks", "track_rewards", "missions", "stages", "stage_stars"),
    LOOT: ("loot_tables", "loot_entries", "loot_coupons", "never_drops"),
    MERCHANT: ("merchant_categories", "merchant_offers"),
    TEAM: ("custom_columns", "custom_categories", "custom_rarities", "accepted_warnings"),
}
_PANELS = {
    **dict.fromkeys(("items", *TABLES_BY_SECTION[CIRCLE]), "odds_panel"),
    **dict.fromkeys(TABLES_BY_SECTION[UPGRADE_SECTION], "upgrades_panel"),
    "targets": "targets_panel",
    "earners": "earners_panel",
    "loot_entries": "loot_panel",
}


def panel_of(snapshot: Snapshot, table: str) -> str | None:
    """The name of a view of the draft whose fragment stands beside the grid, with ?table=NAME."""
    return None if table == "items" and "shop" not in snapshot.modules else _PANELS.get(table)
