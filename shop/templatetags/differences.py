from django import template

from economy.tables.columns import Column
from economy.tables.table import Row
from economy.tables.wording import row_summary, worded
from economy.text.messages import Wording

register = template.Library()
register.simple_tag(row_summary)


@register.simple_tag
def cell_in(row: Row, column: Column) -> Wording:
    return worded(column.of(row), column) or "—"


@register.filter
def signed_percent(percent: float) -> str:
    return f"{percent:+,.1f}%".replace("-", "−")
