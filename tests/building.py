"""Short ways to say "the sample, but with…", by key instead of uid."""

import csv
from functools import cache

from economy.changes import Add, Delete, Update, plan_edits
from economy.modules import built_in_schema
from economy.tables.snapshot import Snapshot
from shop.actions.edit import apply_edits
from shop.models import Door
from shop.samples import SAMPLES, sample_files
from shop.snapshots import snapshot_of

TABLES, MODULES = built_in_schema().tables, built_in_schema().switchable
# The academy as it is shipped. Plain "academy" lists no languages here, so that a test of one edit sees one change.
TRANSLATED = "academy+languages"


def files_of_sample(name):
    left_out = ("languages", "translations") if name == "academy" else ()
    return {table: path for table, path in sample_files(name.partition("+")[0]).items() if table not in left_out}


@cache
def sample_snapshot(name="academy", without=()):
    files = {table: path for table, path in files_of_sample(name).items() if table not in without}
    edits = [
        Add(table, values)
        for table, path in files.items()
        for values in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    ]
    return plan_edits(Snapshot.of(built_in_schema()) if "settings" in files else empty_snapshot(), edits).after


# A row for each table that no sample fills.
ROWS_OF_NO_SAMPLE = {
    "translated_columns": {"table": "biomes", "column": "name", "translated": False},
    "scrap_prices": {"scrap_tier": 1, "gold": 3},
    "wider_basics": {"category": "weapon", "top_tier": 2},
}


def sample_with(table):
    """The name of the first sample that has rows in this table."""
    return next((name for name in (*SAMPLES, TRANSLATED) if table in files_of_sample(name)), "academy")


@cache
def empty_snapshot():
    """A new game: the nine settings and nothing else."""
    edits = [Add(table.name, values) for table in TABLES.values() for values in table.permanent_rows]
    return plan_edits(Snapshot.of(built_in_schema()), edits).after


def row_of(snapshot, table, key):
    """`key` is a value, or a tuple for a composite key."""
    return snapshot.rows(table).find(*(key if isinstance(key, tuple) else (key,)))


def add(table, /, **values):
    return lambda snapshot: Add(table, values)


def change(table, key, /, **values):
    return lambda snapshot: Update(table, row_of(snapshot, table, key).uid, values)


def delete(table, key):
    return lambda snapshot: Delete(table, row_of(snapshot, table, key).uid)


def edited(snapshot, *steps):
    """The snapshot after these add/change/delete steps, as one batch."""
    return plan_edits(snapshot, [step(snapshot) for step in steps]).after


def save(draft, *steps, author=None, **options):
    """The same on a stored draft, through the write path."""
    snapshot = stored(draft)
    return apply_edits(draft, [step(snapshot) for step in steps], author=author, door=Door.GRID, **options)


def stored(draft):
    """The draft's snapshot now, after whatever a page or a command has done to it."""
    draft.refresh_from_db()
    return snapshot_of(draft)
