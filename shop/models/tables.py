"""One model for each table. Their fields are the columns that their modules declare."""

from economy.modules import built_in_schema
from economy.modules.academy import tables as academy
from economy.modules.academy.simulate import tables as players
from economy.modules.currencies import tables as currencies
from economy.modules.earners import tables as earners
from economy.modules.items import definitions
from economy.modules.items import tables as items
from economy.modules.loot import tables as loot
from economy.modules.merchant import tables as merchant
from economy.modules.rewards import tables as rewards
from economy.modules.upgrades import tables as upgrades
from economy.tables.accepted_warnings import ACCEPTED_WARNINGS, warning_titles
from economy.tables.module import MODULE_SWITCHES
from shop.models.rows import StoredRow, stores


@stores(items.ITEMS)
class ItemDef(StoredRow): ...


@stores(academy.GOLD_PRICES)
class GoldPrice(StoredRow): ...


@stores(academy.MATERIAL_PRICES)
class MaterialPrice(StoredRow): ...


@stores(academy.GEAR_PRICES)
class GearPrice(StoredRow): ...


@stores(academy.WALLET_LADDER)
class LadderStep(StoredRow): ...


@stores(academy.WALLET_MIGRATIONS)
class WalletMigration(StoredRow): ...


@stores(academy.CARRIAGE_PASSES)
class CarriagePass(StoredRow): ...


@stores(academy.BIOMES)
class Biome(StoredRow): ...


@stores(academy.BIOME_WEIGHTS)
class BiomeWeight(StoredRow): ...


@stores(academy.FLOOR_WEIGHTS)
class FloorWeight(StoredRow): ...


@stores(academy.TIERS)
class Tier(StoredRow): ...


@stores(academy.SETTINGS)
class Setting(StoredRow): ...


@stores(players.PERSONAS)
class Persona(StoredRow): ...


@stores(players.TARGETS)
class Target(StoredRow): ...


@stores(currencies.CURRENCIES)
class Currency(StoredRow): ...


@stores(upgrades.UPGRADE_TRACKS)
class UpgradeTrack(StoredRow): ...


@stores(upgrades.UPGRADE_LEVELS)
class UpgradeLevel(StoredRow): ...


@stores(earners.EARNERS)
class Earner(StoredRow): ...


@stores(definitions.CUSTOM_COLUMNS)
class CustomColumn(StoredRow): ...


@stores(definitions.CUSTOM_CATEGORIES)
class CustomCategory(StoredRow): ...


@stores(definitions.CUSTOM_RARITIES)
class CustomRarity(StoredRow): ...


@stores(MODULE_SWITCHES)
class ModuleSwitch(StoredRow): ...


@stores(ACCEPTED_WARNINGS)
class AcceptedWarning(StoredRow):
    def __str__(self) -> str:
        name = super().__str__()
        return str(warning_titles(built_in_schema()).get(name.partition(" ")[0], name))


@stores(rewards.REWARD_TRACKS)
class RewardTrack(StoredRow): ...


@stores(rewards.TRACK_REWARDS)
class TrackReward(StoredRow): ...


@stores(rewards.MISSIONS)
class Mission(StoredRow): ...


@stores(rewards.STAGES)
class Stage(StoredRow): ...


@stores(rewards.STAGE_STARS)
class StageStar(StoredRow): ...


@stores(loot.LOOT_TABLES)
class LootTable(StoredRow): ...


@stores(loot.LOOT_ENTRIES)
class LootEntry(StoredRow): ...


@stores(loot.LOOT_COUPONS)
class LootCoupon(StoredRow): ...


@stores(loot.NEVER_DROPS)
class NeverDrop(StoredRow): ...


@stores(merchant.MERCHANT_CATEGORIES)
class MerchantCategory(StoredRow): ...


@stores(merchant.MERCHANT_OFFERS)
class MerchantOffer(StoredRow): ...
