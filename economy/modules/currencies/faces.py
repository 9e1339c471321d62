"""A currency's placeholder is a coin, unless its id says that it is something else."""

import re

from economy.tables.faces import Face
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

_SIGNS = {"gem": "gem|diamond|crystal|shard|jewel|ruby|보석|다이아|젬", "ochl": "ochl|mana|energy|dust"}


def currency_face(snapshot: Snapshot, currency_id: str, currency: Row | None) -> Face:
    return Face(sign=next((sign for sign, words in _SIGNS.items() if re.search(words, currency_id.lower())), "coin"))
