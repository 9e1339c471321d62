from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from economy.flows import Good
from economy.tables.faces import Face, face_behind, face_of
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.models import Draft
from shop.snapshots import snapshot_of

register = template.Library()


@register.simple_tag(takes_context=True)
def face(context: template.Context, of: Any, row_or_key: Any = None, size: str = "s") -> str:
    """`{% face item %}`, `{% face good %}`, `{% face "items" id %}` or `{% face table row %}`; sizes s, m, l and xl.

    It stands beside a name, so a screen reader passes over it.
    """
    draft: Draft = context["draft"]
    found = _face(snapshot_of(draft), of, row_or_key)
    return drawn(draft, found, size) if found else ""


def _face(snapshot: Snapshot, of: Any, row_or_key: Any) -> Face | None:
    if isinstance(of, Good):
        return face_behind(snapshot, *of)
    if isinstance(of, Row):
        holder = next((name for name in snapshot.tables if of.uid in snapshot.by_uid(name)), None)
        typed = (name for name, table in snapshot.declared.tables.items() if table.row_type is type(of))
        of, row_or_key = next(typed, holder), of
    if (name := of.name if isinstance(of, Table) else of) not in snapshot.tables:
        return None
    return (face_of if isinstance(row_or_key, Row) else face_behind)(snapshot, name, row_or_key)


def drawn(draft: Draft, face: Face, size: str) -> str:
    if face.sign:
        inside = format_html('<svg><use href="{}#{}"/></svg>', static("shop/faces.svg"), face.sign)
    else:
        inside = format_html('<i data-letter="{}"></i>', face.letter)
    look = f"face face-{size} face-{face.rarity or face.sign or 'plain'}"
    return format_html('<span class="{}" aria-hidden="true">{}</span>', look, inside)
