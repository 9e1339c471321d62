"""Every table that a draft can hold, by name."""

from economy.schema import currencies, earners, loot, merchant, players, rewards, shop, team, upgrades
from economy.tables import Row, Table

_DECLARED = (
    *shop.TABLES,
    *players.TABLES,
    *currencies.TABLES,
    *upgrades.TABLES,
    *earners.TABLES,
    *rewards.TABLES,
    *loot.TABLES,
    *merchant.TABLES,
    *team.TABLES,
)
TABLES: dict[str, Table[Row]] = {table.name: table for table in _DECLARED}
