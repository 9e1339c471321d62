"""Each folder here is the pages of the module of that name, and is found by its `PAGES` (see shop/pages.py)."""
