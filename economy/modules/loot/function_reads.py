"""What each of the runtime's functions reads, and so which of them go with a server-only column."""

from economy.export.left_out import FunctionReads

READS = FunctionReads({"rollLoot lootOdds": "loot_tables.pity loot_entries loot_coupons"})
