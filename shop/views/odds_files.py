"""An odds table for players, as CSV, XLSX or a page that stands alone. The circle and the loot tables share it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from economy.languages.listed import languages_of
from economy.languages.tables import Language
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Wording
from shop.models import Draft
from shop.sheets.writing import CSV_TYPE, XLSX_TYPE, csv_bytes, xlsx_bytes
from shop.snapshots import usual_snapshot
from shop.views.base import attachment

# What is written within some seconds, and what a spreadsheet or a browser still opens.
MOST_ROWS = {"csv": 1_000_000, "xlsx": 100_000, "html": 250_000}
_MOST_LANGUAGES = 50


def language_field(snapshot: Snapshot) -> forms.Field:
    """The site's languages, and the game's."""
    choices = dict(settings.LANGUAGES)
    others = [each for each in languages_of(snapshot)[:_MOST_LANGUAGES] if each.code.lower() not in choices]
    choices |= {each.code: _label(each) for each in others}
    select = forms.Select({"class": "form-select form-select-sm"})
    return forms.ChoiceField(label=_("Language"), choices=choices, initial=translation.get_language(), widget=select)


def _label(language: Language) -> str:
    if language.family in dict(settings.LANGUAGES):
        return language.title
    return gettext("%(language)s, English titles") % {"language": language.title}


def worded_in(code: str) -> translation.override:
    """The titles around the game's own names. shopsmith has them in few languages, so most get English."""
    family = re.split("[-_]", code.lower())[0]
    return translation.override(family if family in dict(settings.LANGUAGES) else "en")


def to_publish(draft: Draft, tables: Sequence[Table[Row]]) -> tuple[Snapshot, Wording]:
    """The game whose odds are published. At a time or for an event, also when they hold: they rest on `tables`."""
    usual = usual_snapshot(draft)
    return draft.viewpoint.published(usual, tables) if draft.viewpoint else (usual, "")


def file_stem(draft: Draft, subject: str) -> str:
    return f"{draft.game.slug}-{subject}{re.sub('[@~,]', '-', draft.viewpoint_address).replace(':', '')}"


def odds_file(
    name: str, language: str, kind: str, rows: Callable[[], Iterable[list[object]]], page: Callable[[], str]
) -> HttpResponse:
    """`rows` start with the header, and each ends in its percentage as text. Both are called in `language`."""
    with worded_in(language):
        if kind == "csv":
            content, content_type = csv_bytes(rows()), CSV_TYPE
        elif kind == "xlsx":
            content, content_type = xlsx_bytes({gettext("Odds"): _with_numbers(iter(rows()))}), XLSX_TYPE
        else:
            content, content_type = page().encode(), "text/html; charset=utf-8"
    return attachment(content, f"{name}-{language}.{kind}", content_type)


def _with_numbers(rows: Iterator[list[object]]) -> Iterator[list[object]]:
    yield next(rows)
    yield from ([*row[:-1], float(str(row[-1]))] for row in rows)


def html_rows(rows: Iterable[Sequence[object]]) -> str:
    """Of a name, a detail and a percentage. The template language takes too long over a quarter of a million."""
    cells = (map(escape, map(str, row)) for row in rows)
    return mark_safe("\n".join(f"<tr><td>{a}</td><td>{b}</td><td>{c}%</td></tr>" for a, b, c in cells))
