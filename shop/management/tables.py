"""What the spreadsheet commands share: the table that is named, and the format."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import excerpt, listing
from shop.management.base import WrongCall


def find_table(snapshot: Snapshot, name: str) -> Table[Row]:
    """By its name, else by its title. The name of a table whose module is off gives way to a title."""
    if name in snapshot.active_tables:
        return snapshot.tables[name]
    title = unicodedata.normalize("NFC", name)
    titled = [table for table in snapshot.active_tables.values() if str(table.title) == title]
    if len(titled := [table for table in titled if table.own] or titled) == 1:
        return titled[0]
    if titled:
        raise WrongCall(f"Several tables have the title “{excerpt(name)}”: {listing(each.name for each in titled)}.")
    if name in snapshot.tables:
        raise WrongCall(snapshot.schema.modules[snapshot.tables[name].module].is_off)
    raise WrongCall(f"There is no table “{excerpt(name)}”. Tables: {listing(snapshot.active_tables, most=50)}.")


def format_of(asked: str | None, out: str | None, formats: Sequence[str]) -> str:
    """The one asked for, else the one that the file's name ends in, else the first."""
    ending = Path(out or "").suffix.lower().removeprefix(".")
    return asked or (ending if ending in formats else formats[0])


def type_in_words(type_name: str, entry_type: str | None, references: str | None) -> str:
    """`list of reference → skills`."""
    return " → ".join(filter(None, (" of ".join(filter(None, (type_name, entry_type))), references)))
