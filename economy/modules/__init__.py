"""Each folder here is one whole module. One imports another only if it `needs` it."""

from functools import cache

from economy.modules import academy, calendar, currencies, earners, items, loot, merchant, rewards, team, upgrades
from economy.tables.schema import Schema

# In the order of their tables, rules and pages.
FOLDERS = (items, academy, currencies, upgrades, earners, rewards, loot, merchant, calendar, team)


@cache
def built_in_schema() -> Schema:
    """What every snapshot starts from. With a snapshot at hand, ask that: a draft defines more."""
    return Schema.of(folder.MODULE for folder in FOLDERS)
