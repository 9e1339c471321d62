"""The odds table for players, as CSV, XLSX or a page that stands alone."""

from collections.abc import Iterator, Sequence
from itertools import islice

from django import forms
from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from economy.languages.texts import in_language
from economy.modules.academy.circle.publishing import Section, sections_of
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.tables import BIOME_WEIGHTS, BIOMES, FLOOR_WEIGHTS, SETTINGS, TIERS, Biome
from economy.modules.items.tables import ITEMS
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import name_of
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.modules.academy.circle.forms import biome_field, floors_field
from shop.views.modules.academy.circle.lab import lab_page
from shop.views.odds_files import MOST_ROWS, file_stem, html_rows, language_field, odds_file, to_publish, worded_in
from shop.views.questions import Question

_PREVIEW_ROWS = 12
_ODDS_TABLES = (ITEMS, BIOMES, BIOME_WEIGHTS, FLOOR_WEIGHTS, TIERS, SETTINGS)


def _fields(draft: Draft) -> dict[str, forms.Field]:
    return {
        "language": language_field(snapshot_of(draft)),
        # Not `biome`, which the other tabs pass on: the table is whole unless it is narrowed here.
        "only_biome": biome_field(draft, required=False),
        "floors": floors_field(snapshot_of(draft)),
    }


@draft_view
def publish_page(request: Request, draft: Draft) -> HttpResponse:
    return _page(request, draft)


def _page(request: Request, draft: Draft, refusal: NoOdds | None = None) -> HttpResponse:
    def answer(snapshot: Snapshot, language: str, only_biome: Biome | None, floors: range | None) -> Context:
        if refusal:
            raise refusal
        published, when = to_publish(draft, _ODDS_TABLES)
        sections = sections_of(in_language(published, language), floors, only_biome)
        count = sum(section.cell.size for section in sections)
        with worded_in(language):
            header, *preview = islice(_rows(sections), _PREVIEW_ROWS + 1)
        return {
            "when": when,
            "header": header,
            "preview": preview,
            "row_count": count,
            "section_count": len(sections),
            "formats": [(name, most, count <= most) for name, most in MOST_ROWS.items()],
        }

    return lab_page(request, draft, "odds_publish", _fields(draft), answer)


@draft_view
def download(request: Request, draft: Draft, kind: str) -> HttpResponse:
    if kind not in MOST_ROWS:
        raise Http404
    snapshot, when = to_publish(draft, _ODDS_TABLES)
    question = Question(request.GET, **_fields(draft))
    if not snapshot[BIOMES] or not question.is_valid():
        return _page(request, draft)
    language = question.cleaned_data["language"]
    snapshot = in_language(snapshot, language)
    try:
        sections = sections_of(snapshot, question.cleaned_data["floors"], question.cleaned_data["only_biome"])
        if sum(section.cell.size for section in sections) > MOST_ROWS[kind]:
            too_long = Message(
                "This format takes {most:,} rows. Choose one biome or fewer floors.", most=MOST_ROWS[kind]
            )
            raise NoOdds(too_long)
    except NoOdds as refusal:
        return _page(request, draft, refusal)

    def page() -> str:
        items = [cells[1:] for cells in _item_cells(sections)]
        tables = [(each, html_rows((*items[at], chance) for at, chance in each.percentages())) for each in sections]
        context = {"game": draft.game, "tables": tables, "slots": sections[0].cell.circle.slots, "when": when}
        context["names_in"] = language
        return render_to_string("shop/modules/academy/circle/odds_table.html", context)

    return odds_file(file_stem(draft, "odds"), language, kind, lambda: _rows(sections), page)


def _item_cells(sections: Sequence[Section]) -> list[tuple[str, str, int]]:
    return [(item.id, str(name_of(item)), item.tier) for item in sections[0].cell.circle.items]


def _rows(sections: Sequence[Section]) -> Iterator[list[object]]:
    place_titles = [gettext("Biome"), gettext("Shop kind"), gettext("First floor"), gettext("Last floor")]
    yield [*place_titles, gettext("ID"), gettext("Item"), gettext("Tier"), gettext("Chance per shop (%)")]
    items = _item_cells(sections)
    for section in sections:
        kind = gettext("Arcane") if section.cell.arcane else gettext("Ordinary")
        place = [str(name_of(section.cell.biome)), kind, section.floors.start, section.floors[-1]]
        yield from ([*place, *items[at], chance] for at, chance in section.percentages())
