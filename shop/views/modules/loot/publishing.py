"""The loot odds for players."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from economy.languages.texts import in_language
from economy.modules.currencies.tables import CURRENCIES
from economy.modules.items.tables import ITEMS
from economy.modules.loot import MODULE
from economy.modules.loot.publishing import NothingToPublish, Section, sections_of
from economy.modules.loot.tables import LOOT_TABLES
from economy.modules.loot.wheels import wheels_of
from economy.tables.row_titles import name_in
from economy.tables.snapshot import Snapshot
from economy.text.chances import five_digits
from economy.text.messages import Message, excerpt
from economy.text.names import name_of
from shop.models import Draft
from shop.views.base import Request, draft_view, render_page
from shop.views.odds_files import MOST_ROWS, file_stem, html_rows, language_field, odds_file, to_publish
from shop.views.questions import Question


@draft_view
def download(request: Request, draft: Draft, kind: str) -> HttpResponse:
    if kind not in MOST_ROWS:
        raise Http404
    snapshot, when = to_publish(draft, (ITEMS, CURRENCIES, *MODULE.tables))
    question = Question(request.GET, language=language_field(snapshot), id=forms.CharField(label="id", required=False))
    problems: list[Any] = question.problems()
    snapshot = snapshot if problems else in_language(snapshot, question.cleaned_data["language"])
    try:
        sections = [] if problems else _sections(snapshot, question.cleaned_data["id"], MOST_ROWS[kind])
    except NothingToPublish as refusal:
        problems = [refusal.message]
    if problems:
        return render_page(request, draft, "shop/modules/loot/refused.html", {"problems": problems}, status=400)

    def page() -> str:
        tables = [(str(name_of(each.wheel.row)), _way(snapshot, each), _html(snapshot, each)) for each in sections]
        context = {"game": draft.game, "tables": tables, "when": when}
        context["names_in"] = language
        return render_to_string("shop/modules/loot/odds_table.html", context)

    name, language = file_stem(draft, "loot-odds"), question.cleaned_data["language"]
    return odds_file(name, language, kind, lambda: _rows(snapshot, sections), page)


def _sections(snapshot: Snapshot, name: str, most_rows: int) -> list[Section]:
    wheels = [wheel for wheel in wheels_of(snapshot).values() if wheel.row.kind != "group"]
    if name:
        if not (row := snapshot[LOOT_TABLES].find(name)):
            raise NothingToPublish(Message("{table} has no row “{name}”.", table=LOOT_TABLES.title, name=excerpt(name)))
        wheels = [wheels_of(snapshot)[row.id]]
    if not wheels:
        raise NothingToPublish(Message("This draft has no drop or roulette to publish."))
    sections, count = [], 0
    for section in sections_of(snapshot, wheels):
        sections.append(section)
        if (count := count + len(section.chances)) > most_rows:
            raise NothingToPublish(
                Message("This format takes {most:,} rows. Choose one table, or CSV.", most=most_rows)
            )
    return sections


def _way(snapshot: Snapshot, section: Section) -> Message:
    if section.coupon:
        return Message("With {coupon}", coupon=name_in(snapshot, ITEMS, section.coupon))
    if section.way == "forced":
        return Message("Pity: try {count:,} since the last jackpot", count=section.wheel.pity)
    return Message("Overall, pity included") if section.way == "overall" else Message("An ordinary try")


def _odds(snapshot: Snapshot, section: Section, spell: Callable[[int], str] = str) -> Iterator[tuple[str, ...]]:
    for prize, chance in section.chances:
        if prize is None:
            yield "", gettext("Nothing"), "", five_digits(chance)
        else:
            # An en dash, since a spreadsheet would take 1-3 for a date.
            amount = f"{spell(prize.least)}–{spell(prize.most)}" if prize.most > prize.least else spell(prize.least)
            yield prize.good.id, str(prize.good.name(snapshot)), amount, five_digits(chance)


def _html(snapshot: Snapshot, section: Section) -> str:
    return html_rows(row[1:] for row in _odds(snapshot, section, "{:,}".format))


def _rows(snapshot: Snapshot, sections: Sequence[Section]) -> Iterator[list[object]]:
    place_titles = [gettext("Loot table"), gettext("Kind of try")]
    yield [*place_titles, gettext("ID"), gettext("Reward"), gettext("Amount"), gettext("Chance per try (%)")]
    for section in sections:
        place: list[object] = [str(name_of(section.wheel.row)), str(_way(snapshot, section))]
        yield from ([*place, *odds] for odds in _odds(snapshot, section))
