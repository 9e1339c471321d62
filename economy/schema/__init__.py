"""Every table that a draft can hold, by name."""

from economy.schema import players, shop, team
from economy.tables import Row, Table

TABLES: dict[str, Table[Row]] = {table.name: table for table in (*shop.TABLES, *players.TABLES, *team.TABLES)}
