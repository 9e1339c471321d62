"""Loot tables and roulettes: the seeded roll, its exact odds, and the tries that they come to."""
