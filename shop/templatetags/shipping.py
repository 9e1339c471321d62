from django import template

from economy.columns import Column
from economy.messages import Wording
from economy.tables import Row, Table
from economy.wording import row_summary, worded

register = template.Library()
register.simple_tag(row_summary)


@register.filter
def column_named(table: Table[Row], name: str) -> Column | None:
    return table.column_by_name.get(name)


@register.simple_tag
def cell_in(row: Row, column: Column) -> Wording:
    return worded(column.of(row), column) or "—"


@register.filter
def signed_percent(percent: float) -> str:
    return f"{percent:+,.1f}%".replace("-", "−")
