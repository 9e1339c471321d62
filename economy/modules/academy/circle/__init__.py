"""Exact odds for the summon circle.

cell = cell_odds(snapshot, floor, biome_id, arcane)
cell.items                                         # item, weight, price and probability
cell.chance_of_any(tier_subjects(snapshot)[0])     # at least one of a tier
for floors, cells in odds_map(snapshot): ...       # the whole tower, a cell for each biome
"""

from economy.modules.academy.circle.cell import (
    CellOdds,
    ItemOdds,
    cell_odds,
    chance_within,
    ochl_to_find,
    odds_document,
)
from economy.modules.academy.circle.subjects import (
    Subject,
    category_subjects,
    find_subject,
    item_subject,
    tier_subjects,
)
from economy.modules.academy.circle.tower import heat_map, odds_map
from economy.modules.academy.circle.weights import NoOdds

__all__ = [
    "CellOdds",
    "ItemOdds",
    "NoOdds",
    "Subject",
    "category_subjects",
    "cell_odds",
    "chance_within",
    "find_subject",
    "heat_map",
    "item_subject",
    "ochl_to_find",
    "odds_document",
    "odds_map",
    "tier_subjects",
]
