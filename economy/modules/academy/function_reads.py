"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads

_POOL = """biomes.id biome_weights floor_weights tiers items.category items.tier items.rarity items.tags items.shop_pool
    items.shop_basic items.stat_buff items.weight items.min_floor items.max_floor items.circle_price"""

READS = FunctionReads(
    {
        "generateShopOffers enterCircle circleOffers buyOffer rerollOffers": _POOL,
        "rerollCost transferHubWalletOchl newHub activeCarriages collect useUp settleTrialOchlToVault": "",
        "itemPrice": "tiers.price",
        "academyBasicGoldPrice": "gold_prices.price",
        "walletUpgradeCost": "wallet_ladder.cost",
        "walletCapacity transferOchl": "wallet_ladder.capacity",
        "upgradeWallet": "wallet_ladder.capacity wallet_ladder.cost wallet_ladder.pay_source",
        "buyCarriagePass": "carriage_passes wallet_ladder.capacity",
        "buyBasic lostOnReturn returnHome": "items.stack_size",
        "sellStack quoteBulkSale bulkSale": "items.category items.tier scrap_prices",
        "setOut": "items.category",
        "migrateOchlWalletsFromWarehouse": "items.category wallet_migrations.step",
    }
)
