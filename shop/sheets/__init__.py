"""Spreadsheets: the one reader behind every import, and the writers. Nothing here writes to the database."""
