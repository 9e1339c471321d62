"""A card is one form for a row and the lines that belong to it, saved as one change set."""
