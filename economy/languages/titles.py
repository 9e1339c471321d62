"""A translation as people call it: by its language, and the names of the row and column that it is about."""

from contextlib import suppress

from economy.changes.cell_addresses import row_keyed
from economy.languages.tables import LANGUAGES, Translation
from economy.tables.row_titles import name_in, row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Wording, joined
from economy.text.numbers import BadValue


def translation_title(snapshot: Snapshot, translation: Translation) -> Wording:
    """What is gone goes by its key."""
    row: Wording = translation.key
    column: Wording = translation.column
    if (table := snapshot.tables.get(translation.table)) and (table.customisable or table.own):
        column = table.label_of(translation.column)
        with suppress(BadValue):
            row = row_title(snapshot, table, row_keyed(snapshot, table, translation.key))
    return joined(name_in(snapshot, LANGUAGES, translation.language), joined(row, column, by=" › "), by=": ")
