"""Source, note and unconfirmed in a merge. They are carried along, and never conflict."""

from economy.tables.provenance import DOUBTFUL_SOURCES, doubtful_columns
from economy.tables.table import Row, Table
from economy.tables.values import LONGEST_TEXT, Value


def merged_provenance(
    table: Table[Row], base: Row | None, ours: Row, theirs: Row, data: dict[str, Value]
) -> dict[str, Value]:
    """The three cells of a row whose merged data is `data`."""
    source, unconfirmed = _standing(table, base, ours, theirs)
    # A row is the design's own only while it is, whole, what one side called so.
    if source == "stated" and not any(row.source == source and table.data_of(row) == data for row in (ours, theirs)):
        source = "designed"
    return {
        "source": source,
        "unconfirmed": unconfirmed,
        "note": _note(base.note if base else None, ours.note, theirs.note),
    }


def _standing(table: Table[Row], base: Row | None, ours: Row, theirs: Row) -> tuple[str, tuple[str, ...]]:
    was, mine, other = (row and (row.source, row.unconfirmed) for row in (base, ours, theirs))
    if mine in (was, other):
        return theirs.source, theirs.unconfirmed
    if other == was:
        return ours.source, ours.unconfirmed
    before = set(doubtful_columns(table, base)) if base else set()
    left, right = (set(doubtful_columns(table, row)) for row in (ours, theirs))
    # Settled on either side is settled; doubted anew on either side is in doubt.
    doubtful = (left & right) | ((left | right) - before)
    if not doubtful:
        return "designed", ()
    sources = [row.source for row in (ours, theirs) if row.source in DOUBTFUL_SOURCES]
    changed = [source for source in sources if base is None or source != base.source]
    return min(changed or sources), tuple(column.name for column in table.data_columns if column.name in doubtful)


def _note(base: str | None, ours: str, theirs: str) -> str:
    if ours == base:
        return theirs
    if theirs == base or theirs in ours:
        return ours
    return theirs if ours in theirs else f"{ours}\n{theirs}"[:LONGEST_TEXT].strip()
