from typing import Any

from django import template
from django.conf import settings

from economy.flows import Good
from economy.languages.listed import language_for, languages_of
from economy.languages.texts import text_in
from economy.tables.row_names import name_columns
from economy.tables.table import Row
from shop.snapshots import snapshot_of
from shop.views.preview_language import preview_language

register = template.Library()

_MOST_OFFERED = 50


@register.simple_tag(takes_context=True)
def text(context: template.Context, of: Any, column: str = "") -> str:
    """`{% text item "description" %}` in the preview's language. Without a column it is the name of a row or a good."""
    # A page that shows a release names it.
    snapshot = context.get("texts_from") or snapshot_of(context["draft"])
    row = of.row(snapshot) if isinstance(of, Good) else of
    if not isinstance(row, Row):
        return str(of.name(snapshot)) if isinstance(of, Good) and not column else ""
    tables = snapshot.tables.values()
    table = next((t for t in tables if t.row_type is type(row) and (not t.own or row.uid in snapshot[t].by_uid)), None)
    found = table and (table.column_by_name.get(column) if column else name_columns(table).own)
    return text_in(snapshot, table.name, row, found.name, preview_language(snapshot)) if table and found else ""


@register.inclusion_tag("shop/languages/preview_menu.html", takes_context=True)
def preview_language_menu(context: template.Context) -> dict[str, Any]:
    """For the head of a page that shows wares."""
    snapshot = snapshot_of(context["draft"])
    languages = languages_of(snapshot)[:_MOST_OFFERED]
    code = preview_language(snapshot)
    language = language_for(snapshot, code)
    shown = (language.name or language.code) if language else dict(settings.LANGUAGES).get(code, code)
    return {"draft": context["draft"], "csrf_token": context.get("csrf_token"), "languages": languages, "shown": shown}
