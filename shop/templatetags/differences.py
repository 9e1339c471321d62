from django import template

from economy.changes.merge.conflicts import Conflict, ConflictKind
from economy.tables.columns import Column
from economy.tables.table import Row
from economy.tables.wording import gists, is_coded, row_summary, worded
from economy.text.messages import Wording
from economy.text.short_numbers import ShortNumber, is_large

register = template.Library()
register.simple_tag(row_summary)


@register.simple_tag
def cell_in(row: Row, column: Column) -> Wording:
    return worded(column.of(row), column) or "—"


@register.simple_tag
def gist_of(row: Row, column: Column) -> Wording:
    return (gists(column, row) or [""])[0]


@register.simple_tag
def what_differs(conflict: Conflict, row: Row) -> str:
    """Of a row that one side has deleted, the cells that the other has changed."""
    table, rows = conflict.table, [each for each in conflict.rows if each]
    readable = (each for each in table.data_columns if not is_coded(table, each))
    changed = [column for column in readable if any(column.of(each) != column.of(row) for each in rows)]
    if conflict.kind is not ConflictKind.DELETED_AND_CHANGED or row.gist() or not changed:
        return row_summary(table, row)
    return " · ".join(f"{column.label}: {cell_in(row, column)}" for column in changed)


@register.filter
def signed_percent(percent: float) -> str:
    if is_large(percent):
        return f"{'+' * (percent > 0)}{ShortNumber(percent)}%".replace("-", "−")
    return f"{percent:+,.1f}%".replace("-", "−")
