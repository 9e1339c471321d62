"""The registry. An entry here gives a table its grid, admin, files, history and place in the side bar."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from economy import consequences
from economy.charts import Chart
from economy.derived import Derived
from economy.growth import consequences as growth
from economy.growth.charts import headroom_chart, income_chart
from economy.loot import consequences as loot
from economy.merchant import consequences as merchant
from economy.messages import Message
from economy.rewards import consequences as rewards
from economy.rules.accepted import accepted_sentences
from economy.simulate import consequences as players
from economy.snapshot import Snapshot
from economy.tables import Row, Table
from shop.models import StoredRow
from shop.models import tables as models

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


@dataclass(frozen=True)
class TableEntry:
    model: type[StoredRow]
    section: Message
    # Read-only columns of the grid.
    derived: tuple[Derived, ...] = ()
    # Beside the grid, redrawn after each edit.
    charts: tuple[Callable[[Snapshot], Chart], ...] = ()
    # The name of a view of the draft whose fragment stands beside the grid, with ?table=NAME.
    panel: str | None = None
    # The column that the grid is first sorted by, where that is not the key.
    order_by: str | None = None
    # Whether a team can add columns of its own.
    customisable: bool = False
    # False keeps it out of the side bar, where a page of its own stands for it.
    listed: bool = True
    # The module that `derived` and `panel` speak of, where that is not the table's own.
    consequences_in: str | None = None
    # Where its rows come from, if nobody types them. The grid says so instead of asking for a row.
    filled_by: Message | None = None

    @property
    def table(self) -> Table[Row]:
        """As declared. For a draft's columns, custom ones included, ask its snapshot."""
        return self.model.table

    def in_draft(self, snapshot: Snapshot) -> "TableEntry":
        return self if self.consequences_in in (None, *snapshot.modules) else replace(self, derived=(), panel=None)


_ENTRIES = (
    TableEntry(
        models.ItemDef,
        ITEM_SECTION,
        (consequences.item_circle_prices, consequences.item_sell_gold),
        panel="odds_panel",
        customisable=True,
        consequences_in="shop",
    ),
    TableEntry(
        models.GoldPrice,
        GOLD_TAB,
        (consequences.shelf_names, consequences.shelf_resale, consequences.materials_to_buy(1)),
        (consequences.shelf_chart,),
        order_by="position",
    ),
    TableEntry(models.MaterialPrice, GOLD_TAB, (consequences.sales_for_cheapest,), (consequences.shelf_chart,)),
    TableEntry(models.GearPrice, GOLD_TAB, (consequences.sales_for_cheapest,)),
    TableEntry(
        models.LadderStep,
        OCHL_TAB,
        (
            consequences.ladder_totals,
            consequences.ladder_clears,
            consequences.ladder_total_clears,
            consequences.ladder_growth,
        ),
        (consequences.ladder_chart, consequences.ladder_pace_chart),
    ),
    TableEntry(models.CarriagePass, OCHL_TAB, (consequences.pass_hourly_prices, consequences.pass_steps)),
    TableEntry(models.WalletMigration, OCHL_TAB, (consequences.migrated_capacity,)),
    TableEntry(models.Biome, CIRCLE, (consequences.biome_favourites,), panel="odds_panel"),
    TableEntry(
        models.BiomeWeight,
        CIRCLE,
        (consequences.weighing_biome_names, consequences.tagged_pool_items),
        panel="odds_panel",
    ),
    TableEntry(models.FloorWeight, CIRCLE, (consequences.band_floors,), panel="odds_panel"),
    TableEntry(models.Tier, CIRCLE, (consequences.tier_price_spans, consequences.tier_pool_items), panel="odds_panel"),
    TableEntry(models.Setting, CIRCLE, (consequences.setting_meanings,), panel="odds_panel"),
    TableEntry(models.Persona, PLAYERS, (players.persona_ochl, players.persona_gold), (players.persona_days_chart,)),
    TableEntry(models.Target, PLAYERS, (players.target_wishes,), panel="targets_panel"),
    TableEntry(models.Currency, CURRENCY_SECTION, growth.BESIDE_CURRENCIES, (headroom_chart,)),
    TableEntry(models.UpgradeTrack, UPGRADE_SECTION, growth.BESIDE_TRACKS, panel="upgrades_panel"),
    TableEntry(models.UpgradeLevel, UPGRADE_SECTION, growth.BESIDE_LEVELS, panel="upgrades_panel"),
    TableEntry(
        models.Earner, EARNER_SECTION, growth.BESIDE_EARNERS, (income_chart,), "earners_panel", order_by="price"
    ),
    TableEntry(
        models.RewardTrack,
        REWARDS,
        (rewards.last_steps, rewards.last_days, rewards.paces_needed),
        (rewards.tracks_chart,),
    ),
    TableEntry(
        models.TrackReward,
        REWARDS,
        (rewards.reward_names, rewards.reward_points, rewards.reward_days, rewards.lane_totals),
        (rewards.tracks_chart, rewards.lanes_chart),
    ),
    TableEntry(
        models.Mission,
        REWARDS,
        (rewards.mission_days, rewards.mission_paces, rewards.mission_season_points),
        (rewards.mission_points_chart,),
    ),
    TableEntry(
        models.Stage,
        REWARDS,
        (rewards.stage_star_counts, rewards.star_and_stage_days, rewards.stage_totals),
        (rewards.stars_chart,),
        order_by="position",
    ),
    TableEntry(models.StageStar, REWARDS, (rewards.reward_names, rewards.star_and_stage_days), (rewards.stars_chart,)),
    TableEntry(
        models.LootTable,
        LOOT,
        (loot.total_weights, loot.blank_chances, loot.jackpot_rates, loot.jackpot_costs),
        (loot.jackpots_chart,),
    ),
    TableEntry(
        models.LootEntry,
        LOOT,
        (loot.entry_names, loot.entry_chances, loot.entry_tries),
        (loot.jackpots_chart,),
        "loot_panel",
    ),
    TableEntry(models.LootCoupon, LOOT, (loot.coupon_prizes,)),
    TableEntry(models.NeverDrop, LOOT, (loot.marked_names, loot.marked_listings)),
    TableEntry(
        models.MerchantCategory,
        MERCHANT,
        (merchant.offer_counts, merchant.category_costs),
        (merchant.spending_chart,),
        order_by="position",
    ),
    TableEntry(
        models.MerchantOffer,
        MERCHANT,
        (merchant.offer_names, merchant.unit_prices, merchant.most_received, merchant.most_paid),
        (merchant.spending_chart,),
        order_by="position",
    ),
    TableEntry(models.CustomColumn, TEAM),
    TableEntry(models.CustomCategory, TEAM),
    TableEntry(models.CustomRarity, TEAM),
    TableEntry(
        models.AcceptedWarning,
        TEAM,
        (accepted_sentences,),
        filled_by=Message("To add one, press “Accept…” beside a warning."),
    ),
    TableEntry(models.ModuleSwitch, TEAM, listed=False),
)
REGISTRY: dict[str, TableEntry] = {entry.table.name: entry for entry in _ENTRIES}
