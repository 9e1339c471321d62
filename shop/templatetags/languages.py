from typing import Any

from django import template
from django.utils.translation import get_language

from economy.flows import Good
from economy.languages.texts import text_in
from economy.tables.row_names import name_columns
from economy.tables.table import Row
from shop.snapshots import snapshot_of

register = template.Library()


@register.simple_tag(takes_context=True)
def text(context: template.Context, of: Any, column: str = "") -> str:
    """`{% text item "description" %}` in the reader's language. Without a column it is the name of a row or a good."""
    snapshot = snapshot_of(context["draft"])
    row = of.row(snapshot) if isinstance(of, Good) else of
    if not isinstance(row, Row):
        return str(of.name(snapshot)) if isinstance(of, Good) and not column else ""
    tables = snapshot.tables.values()
    table = next((t for t in tables if t.row_type is type(row) and (not t.own or row.uid in snapshot[t].by_uid)), None)
    found = table and (table.column_by_name.get(column) if column else name_columns(table).own)
    return text_in(snapshot, table.name, row, found.name, get_language() or "") if table and found else ""
