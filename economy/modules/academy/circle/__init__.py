"""Exact odds for the summon circle.

cell = cell_odds(snapshot, floor, biome_id, arcane)
cell.items                                         # item, weight, price and probability
cell.chance_of_any(tier_subjects(snapshot)[0])     # at least one of a tier
for floors, cells in odds_map(snapshot): ...       # the whole tower, a cell for each biome
"""
