"""Sheets that are no table yet become tables of the team's own."""
