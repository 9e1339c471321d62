"""Cells and rows as people read them, in their language. Files and forms use `show_value`, which reads back."""

from django.utils.translation import gettext

from economy.columns import Column, Kind, Value
from economy.tables import Row, Table
from economy.values import show_value


def worded(value: Value, column: Column | None) -> str:
    """`column` is None for a custom column that has since been deleted."""
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    if column and column.kind is Kind.CHOICE and value:
        return str(column.choice_label(value))
    if column and column.numeric and type(value) is int:
        return f"{value:,}"
    return show_value(value)


def row_summary(table: Table[Row], row: Row) -> str:
    """The cells that say something: the required ones, and those that are not at their default."""
    telling = (each for each in table.data_columns if not each.key and (each.required or each.of(row) != each.default))
    return " · ".join(f"{column.label} {worded(column.of(row), column) or '—'}" for column in telling)
