"""Every write, each a named function that checks permission itself, so that no door gets round it."""
