from django import template

from economy.tables.columns import Column
from economy.tables.table import Row
from economy.tables.wording import gists, row_summary, worded
from economy.text.messages import Wording
from economy.text.short_numbers import ShortNumber, is_large

register = template.Library()
register.simple_tag(row_summary)


@register.simple_tag
def cell_in(row: Row, column: Column) -> Wording:
    [text] = gists(column, row) or [worded(column.of(row), column)]
    return text or "—"


@register.filter
def signed_percent(percent: float) -> str:
    if is_large(percent):
        return f"{'+' * (percent > 0)}{ShortNumber(percent)}%".replace("-", "−")
    return f"{percent:+,.1f}%".replace("-", "−")
