"""Every table that a draft can hold, by name."""

from economy.schema import currencies, players, shop, team
from economy.tables import Row, Table

_DECLARED = (
    *shop.TABLES,
    *players.TABLES,
    *currencies.TABLES,
    *team.TABLES,
)
TABLES: dict[str, Table[Row]] = {table.name: table for table in _DECLARED}
