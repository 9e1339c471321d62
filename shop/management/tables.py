"""What the spreadsheet commands share: the table that is named, and the format."""

from collections.abc import Sequence
from pathlib import Path

from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import excerpt, listing
from shop.management.base import WrongCall


def find_table(snapshot: Snapshot, name: str) -> Table[Row]:
    if name not in snapshot.tables:
        raise WrongCall(f"There is no table “{excerpt(name)}”. Tables: {listing(snapshot.active_tables, most=50)}.")
    if name not in snapshot.active_tables:
        raise WrongCall(snapshot.schema.modules[snapshot.tables[name].module].is_off)
    return snapshot.tables[name]


def format_of(asked: str | None, out: str | None, formats: Sequence[str]) -> str:
    """The one asked for, else the one that the file's name ends in, else the first."""
    ending = Path(out or "").suffix.lower().removeprefix(".")
    return asked or (ending if ending in formats else formats[0])
