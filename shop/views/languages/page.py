"""Every text beside its translations."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from economy.languages.columns import translated_columns
from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.placeholders import lost_and_added
from economy.languages.rules import state_counts
from economy.languages.tables import LANGUAGES, Language
from economy.languages.texts import DONE, MISSING, STALE, Text, texts_of
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.languages.cells import Cell
from shop.views.paging import page_of
from shop.views.preview_language import choose_preview_language

_TEXTS_PER_PAGE, _SIDE_BY_SIDE, _LANGUAGES_PER_PAGE, _MOST_TABLES = 25, 3, 30, 100
_PLACEHOLDERS = "placeholders"
_FILTERS = {
    "": Message("All texts"),
    MISSING: Message("Untranslated"),
    STALE: Message("Stale translation"),
    _PLACEHOLDERS: Message("Wrong placeholders"),
}


def progress_of(request: Request, snapshot: Snapshot) -> Context:
    """For shop/languages/progress.html."""
    counts, page = state_counts(snapshot), page_of(request, languages_of(snapshot)[1:], _LANGUAGES_PER_PAGE, "listed")
    states = (DONE, MISSING, STALE)
    progress = [
        {"language": each, "fallback": fallbacks_of(snapshot, each.code)[0]}
        | {state: counts[each.code, state] for state in states}
        | {"total": sum(counts[each.code, state] for state in states)}
        for each in page
    ]
    return {"progress": progress, "listed": page}


@draft_view
def languages_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, query = snapshot_of(draft), request.GET
    if len(languages := languages_of(snapshot)) < 2:
        return render_page(request, draft, "shop/languages/none_yet.html", {})
    context = progress_of(request, snapshot)
    asked = [each for each in languages[1:] if each.code in query.getlist("language")]
    shown = (asked or languages[1:])[:_SIDE_BY_SIDE]
    tables = {each.table.name: each.table for each in translated_columns(snapshot)}
    table = query.get("table", "") if query.get("table") in tables else ""
    state, words = query.get("state", ""), search_words(query.get("q", ""))
    texts = [
        text
        for text in texts_of(snapshot, table)
        if (state not in _FILTERS or _is_in(snapshot, text, shown, state)) and _holds(snapshot, text, shown, words)
    ]
    page = page_of(request, texts, _TEXTS_PER_PAGE)
    context |= {
        "source": languages[0],
        "shown": shown,
        "page": page,
        "lines": [(text, text.source, [Cell(snapshot, text, each).shown for each in shown]) for text in page],
        "tables": [each for at, each in enumerate(tables.values()) if at < _MOST_TABLES or each.name == table],
        "filters": _FILTERS,
        "most": _SIDE_BY_SIDE,
    }
    return render_page(request, draft, "shop/languages/languages.html", context)


@require_POST
@draft_view
def set_preview_language(request: Request, draft: Draft) -> HttpResponse:
    language = snapshot_of(draft)[LANGUAGES].find(request.POST.get("code", ""))
    choose_preview_language(request, language.code if language else "")
    return HttpResponseClientRefresh()


def _is_in(snapshot: Snapshot, text: Text, languages: Sequence[Language], state: str) -> bool:
    if state == _PLACEHOLDERS:
        translations = filter(None, (text.translation(snapshot, each) for each in languages))
        return any(any(lost_and_added(text.source, each)) for each in translations)
    return not state or any(text.state(snapshot, each) == state for each in languages)


def _holds(snapshot: Snapshot, text: Text, languages: Sequence[Language], words: list[str]) -> bool:
    if not words:
        return True
    whole = folded(" ".join([text.key, text.source, *(text.translation(snapshot, each) for each in languages)]))
    return all(word in whole for word in words)
