"""The workbook that goes to translators, and its way back."""

from django.http import HttpResponse
from django.shortcuts import redirect

from economy.languages.listed import languages_of
from shop.actions.permissions import require_editor
from shop.actions.translating import import_translations
from shop.models import Draft
from shop.sheets.cells import UnreadableFile, WrongOption
from shop.sheets.translator_workbook import translator_workbook
from shop.sheets.writing import XLSX_TYPE
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, attachment, draft_view, render_page
from shop.views.files.uploads import uploaded_book
from shop.views.languages.page import progress_of

_MOST_NOTES = 100


@draft_view
def translators_page(request: Request, draft: Draft) -> HttpResponse:
    context: Context = {}
    if request.method == "POST":
        require_editor(request.user, draft)
        try:
            book = uploaded_book(request.FILES.getlist("file"), request.POST.dict())
            returned = import_translations(draft, book, author=request.user, overwrite="overwrite" in request.POST)
        except (UnreadableFile, WrongOption) as unreadable:
            context["problems"] = [unreadable.message]
        else:
            notes = returned.problems or returned.notes
            context |= {"returned": returned, "counts": dict(returned.counts), "file": book.name}
            context |= {"notes": notes[:_MOST_NOTES], "more_notes": max(len(notes) - _MOST_NOTES, 0)}
    status = 422 if "problems" in context or ("returned" in context and context["returned"].problems) else 200
    context |= progress_of(request, snapshot_of(draft))
    return render_page(request, draft, "shop/languages/translators.html", context, status=status)


@draft_view
def download(request: Request, draft: Draft) -> HttpResponse:
    snapshot, code = snapshot_of(draft), request.GET.get("language", "")
    if not (languages := [each for each in languages_of(snapshot)[1:] if code in ("", each.code)]):
        return redirect(draft.url("translators"))
    content = translator_workbook(snapshot, languages, unfinished="unfinished" in request.GET)
    return attachment(content, f"{draft.game.slug}-{code or 'translations'}.xlsx", XLSX_TYPE)
