"""Reward tracks: when players reach each reward, and what it all comes to."""
