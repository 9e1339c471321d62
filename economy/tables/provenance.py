"""Which values are still in doubt, and how editing settles them."""

from collections.abc import Collection

from economy.tables.table import Row, Table
from economy.tables.values import Value

DOUBTFUL_SOURCES = ("conflicting", "placeholder")


def doubtful_columns(table: Table[Row], row: Row) -> tuple[str, ...]:
    if row.source not in DOUBTFUL_SOURCES:
        return ()
    # A key only says which row this is, so it is in doubt only where the row names it.
    return row.unconfirmed or tuple(column.name for column in table.data_columns if not column.key)


def after_confirming(table: Table[Row], row: Row, columns: Collection[str]) -> dict[str, Value]:
    """The source and unconfirmed cells that change when these columns are confirmed."""
    doubtful = doubtful_columns(table, row)
    remaining = tuple(name for name in doubtful if name not in columns)
    if remaining == doubtful:
        return {}
    return {"unconfirmed": remaining} if remaining else {"unconfirmed": (), "source": "designed"}


def after_changing(table: Table[Row], row: Row, columns: Collection[str]) -> dict[str, Value]:
    """The same, when these data columns get new values."""
    if columns and row.source == "stated":
        return {"source": "designed"}
    return after_confirming(table, row, columns)
