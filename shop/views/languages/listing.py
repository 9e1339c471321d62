"""Which languages the game has, and which of its columns are translated."""

from collections.abc import Iterator
from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import get_language_info, gettext

from economy.changes import Add, Delete, Edit, Refused, Update
from economy.languages.columns import is_translated_by_default, text_columns
from economy.languages.listed import fallbacks_of, languages_of
from economy.languages.tables import LANGUAGES, TRANSLATED_COLUMNS, TRANSLATIONS
from economy.tables.snapshot import Snapshot
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.paging import page_of
from shop.views.picker import suggest, typed_so_far

_SUGGESTED = "ko en ja zh-Hans zh-Hant de fr es pt-BR ru th vi id it tr pl ar"
_PER_PAGE = 30


@draft_view
def set_up_page(request: Request, draft: Draft) -> HttpResponse:
    context: Context = {}
    if request.method == "POST":
        try:
            apply_edits(draft, [*_edits(snapshot_of(draft), request.POST)], author=request.user, door=Door.PAGE)
        except Refused as refused:
            context["problems"] = refused.problems[:20]
        else:
            messages.success(request, gettext("Saved. History can take it back."))
            return redirect(request.get_full_path())
    status, snapshot = 422 if context else 200, snapshot_of(draft)
    languages = languages_of(snapshot)
    listed = page_of(request, languages, _PER_PAGE, "listed")
    # A column that the game does not get needs no translation.
    found = ([each for each in text_columns(snapshot, name).values() if each.ships] for name in snapshot.active_tables)
    columns = [each for own in found for each in own if each.table.constant or each.table.own]
    context |= {
        "listed": listed,
        "lines": [(each, next(iter(fallbacks_of(snapshot, each.code)), None)) for each in listed],
        "fallbacks": listed[:] if len(languages) <= _PER_PAGE else (),
        "example": next((code for code, _ in _not_listed(snapshot)), ""),
        "page": page_of(request, columns, 100),
    }
    return render_page(request, draft, "shop/languages/set_up.html", context, status=status)


@draft_view
def code_suggestions(request: Request, draft: Draft) -> HttpResponse:
    typed = typed_so_far(request).strip().casefold()
    return suggest(each for each in _not_listed(snapshot_of(draft)) if typed in " ".join(each).casefold())


def _not_listed(snapshot: Snapshot) -> Iterator[tuple[str, str]]:
    return ((code, _own_name(code)) for code in _SUGGESTED.split() if not snapshot[LANGUAGES].find(code))


def _own_name(code: str) -> str:
    """What its speakers call it, if Django knows."""
    with suppress(KeyError):
        return str(get_language_info(code.lower().replace("_", "-"))["name_local"])
    return ""


def _edits(snapshot: Snapshot, posted: QueryDict) -> Iterator[Edit]:
    if "code" in posted:
        code = posted.get("code", "").strip()
        values = {"code": code, "name": _own_name(code), "fallback": posted.get("fallback", "")}
        yield Add(LANGUAGES.name, {**values, "is_source": not snapshot[LANGUAGES]})
    if language := snapshot[LANGUAGES].find(posted.get("remove", "")):
        yield Delete(LANGUAGES.name, language.uid)
        yield from (
            Delete(TRANSLATIONS.name, row.uid) for row in snapshot[TRANSLATIONS] if row.language == language.code
        )
        users = (each for each in snapshot[LANGUAGES] if each.fallback == language.code)
        yield from (Update(LANGUAGES.name, each.uid, {"fallback": ""}) for each in users)
    # Only what was toggled, so that a colleague's choices of the meantime stay.
    ticked, seen = (set(posted.getlist(name)) for name in ("tick", "seen"))
    for toggled in sorted(ticked ^ seen):
        table, _, name = toggled.partition("/")
        of, on = text_columns(snapshot, table).get(name), toggled in ticked
        is_default = of is not None and on == is_translated_by_default(of.table, of.column)
        if row := snapshot[TRANSLATED_COLUMNS].find(table, name):
            yield (
                Delete(TRANSLATED_COLUMNS.name, row.uid)
                if is_default
                else Update(TRANSLATED_COLUMNS.name, row.uid, {"translated": on})
            )
        elif not is_default:
            yield Add(TRANSLATED_COLUMNS.name, {"table": table, "column": name, "translated": on})
