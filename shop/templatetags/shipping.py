from django import template

from economy.columns import Column, Kind, Value
from economy.tables import Row, Table
from economy.values import show_value

register = template.Library()


@register.filter
def worded(value: Value, column: Column) -> str:
    """A cell as the grid shows it, and a dash for nothing."""
    if column.kind is Kind.CHOICE and value:
        return str(column.choice_label(value))
    if column.numeric and type(value) is int:
        return f"{value:,}"
    return show_value(value) or "—"


@register.filter
def column_named(table: Table[Row], name: str) -> Column | None:
    return table.column_by_name.get(name)


@register.filter
def row_title(row: Row, table: Table[Row]) -> str:
    return table.row_title(row)


@register.simple_tag
def row_summary(table: Table[Row], row: Row) -> str:
    """The cells that say something: the required ones, and those that are not at their default."""
    telling = (each for each in table.data_columns if not each.key and (each.required or each.of(row) != each.default))
    return " · ".join(f"{column.label} {worded(column.of(row), column)}" for column in telling)


@register.simple_tag
def cell_in(row: Row, column: Column) -> str:
    return worded(column.of(row), column)


@register.filter
def signed_percent(percent: float) -> str:
    return f"{percent:+,.1f}%".replace("-", "−")
