"""Arithmetic that several modules share."""
