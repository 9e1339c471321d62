"""The order of an own table's rows in a merge. It never conflicts."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from economy.tables.row_order import places_between
from economy.tables.table import OwnRow, Row


def kept_together(merged: Mapping[str, Row], ours: Mapping[str, Row], theirs: Mapping[str, Row]) -> dict[str, OwnRow]:
    """Their new rows that must move. Where both have added rows in one gap, theirs follow ours as a block."""
    rows = {identity: row for identity, row in merged.items() if isinstance(row, OwnRow)}
    taken = {row.row_order for identity, row in rows.items() if identity in ours}
    new = sorted(rows.keys() - ours.keys(), key=lambda identity: (rows[identity].row_order, identity))
    if taken.isdisjoint(rows[identity].row_order for identity in new):
        return {}
    places, moved = sorted(taken), {}
    ends = sorted(row.row_order for identity, row in rows.items() if identity in ours and identity in theirs)
    for gap, identities in groupby(new, lambda identity: bisect_right(ends, rows[identity].row_order)):
        block, end = list(identities), ends[gap] if gap < len(ends) else None
        if any(rows[identity].row_order in taken for identity in block):
            last = places[bisect_left(places, end) - 1] if end else places[-1]
            for identity, place in zip(block, places_between(last, end, len(block)), strict=True):
                moved[identity] = replace(rows[identity], row_order=place)
    return moved
