from itertools import zip_longest
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join, json_script
from django.utils.text import Truncator

from economy.flows import Good
from economy.tables.column_types.images import IMAGE_PATH
from economy.tables.faces import Face, face_behind, face_of, has_faces
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.images.stored import images_address
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.images.importing import upload_settings

register = template.Library()


@register.simple_tag(takes_context=True)
def face(context: template.Context, of: Any, row_or_key: Any = None, size: str = "s") -> str:
    """`{% face item %}`, `{% face good %}`, `{% face "items" id %}` or `{% face table row %}`; sizes s, m, l and xl.

    It stands beside a name, so a screen reader passes over it.
    """
    draft: Draft = context["draft"]
    found = _face(snapshot_of(draft), of, row_or_key)
    return drawn(draft, found, size) if found else ""


@register.simple_tag(takes_context=True)
def image(context: template.Context, path: str, size: str = "m") -> str:
    return drawn(context["draft"], Face(path), size)


@register.simple_tag(takes_context=True)
def with_images(context: template.Context, worded: object, size: str = "m", longest: int = 0) -> str:
    """A cell or a row in words, with each image in place of its path. Text without one is cut at `longest`."""
    text = str(worded or "—")
    if not (paths := IMAGE_PATH.findall(text)):
        return escape(Truncator(text).chars(longest) if longest else text)
    shown = (
        format_html('<span role="img" aria-label="{0}" title="{0}">{1}</span>', path, image(context, path, size))
        for path in paths
    )
    return format_html_join("", "{}{}", zip_longest(IMAGE_PATH.split(text), shown, fillvalue=""))


@register.simple_tag(takes_context=True)
def image_settings(context: template.Context) -> str:
    return json_script(upload_settings(context["draft"]), "image-settings")


@register.filter(name="has_faces")
def table_has_faces(table_name: str, draft: Draft) -> bool:
    return has_faces(snapshot_of(draft), table_name)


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
    if face.image:
        address = images_address(draft.game, small=size in ("s", "m")) + face.image
        inside = format_html('<img src="{}" alt="" loading="lazy">', address)
    elif face.sign:
        inside = format_html('<svg><use href="{}#{}"/></svg>', static("shop/faces.svg"), face.sign)
    else:
        inside = format_html('<i data-letter="{}"></i>', face.letter)
    look = f"face face-{size} face-{face.rarity or ('' if face.image else face.sign) or 'plain'}"
    return format_html('<span class="{}" aria-hidden="true">{}</span>', look, inside)
