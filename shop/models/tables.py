"""One model for each table. Their fields are the columns declared in economy.schema."""

from economy.schema import currencies, earners, loot, merchant, players, rewards, shop, team, upgrades
from economy.warning_titles import WARNING_TITLES
from shop.models.rows import StoredRow, stores


@stores(shop.ITEMS)
class ItemDef(StoredRow): ...


@stores(shop.GOLD_PRICES)
class GoldPrice(StoredRow): ...


@stores(shop.MATERIAL_PRICES)
class MaterialPrice(StoredRow): ...


@stores(shop.GEAR_PRICES)
class GearPrice(StoredRow): ...


@stores(shop.WALLET_LADDER)
class LadderStep(StoredRow): ...


@stores(shop.WALLET_MIGRATIONS)
class WalletMigration(StoredRow): ...


@stores(shop.CARRIAGE_PASSES)
class CarriagePass(StoredRow): ...


@stores(shop.BIOMES)
class Biome(StoredRow): ...


@stores(shop.BIOME_WEIGHTS)
class BiomeWeight(StoredRow): ...


@stores(shop.FLOOR_WEIGHTS)
class FloorWeight(StoredRow): ...


@stores(shop.TIERS)
class Tier(StoredRow): ...


@stores(shop.SETTINGS)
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


@stores(team.CUSTOM_COLUMNS)
class CustomColumn(StoredRow): ...


@stores(team.CUSTOM_CATEGORIES)
class CustomCategory(StoredRow): ...


@stores(team.CUSTOM_RARITIES)
class CustomRarity(StoredRow): ...


@stores(team.MODULE_SWITCHES)
class ModuleSwitch(StoredRow): ...


@stores(team.ACCEPTED_WARNINGS)
class AcceptedWarning(StoredRow):
    def __str__(self) -> str:
        name = super().__str__()
        return str(WARNING_TITLES.get(name.partition(" ")[0], name))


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
