from django import template

from economy.columns import Column
from economy.tables import Row, Table
from shop.wording import row_summary, worded

register = template.Library()
register.simple_tag(row_summary)


@register.filter
def column_named(table: Table[Row], name: str) -> Column | None:
    return table.column_by_name.get(name)


@register.filter
def row_title(row: Row, table: Table[Row]) -> str:
    return table.row_title(row)


@register.simple_tag
def cell_in(row: Row, column: Column) -> str:
    return worded(column.of(row), column) or "—"


@register.filter
def signed_percent(percent: float) -> str:
    return f"{percent:+,.1f}%".replace("-", "−")
