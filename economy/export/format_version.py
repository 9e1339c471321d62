"""Which `formatVersion` a snapshot's data has: 1 unless a runtime of that version would answer it wrongly."""

from economy.export.constants import FORMAT_VERSIONS, SecondFormat
from economy.export.large_amounts import has_large_amounts
from economy.export.left_out import cut_tables
from economy.tables.snapshot import Snapshot


def format_version(snapshot: Snapshot) -> int:
    first, second = FORMAT_VERSIONS
    needed = has_large_amounts(snapshot) or any(part.needed(snapshot) for part in snapshot.parts(SecondFormat))
    # Such a runtime would give the cells that are left out their defaults.
    needed = needed or bool(cut_tables(snapshot))
    return second if needed else first
