"""The game export: its page and downloads."""

from hashlib import sha256

from django.http import Http404, HttpResponse
from django.urls import path

from economy.checks.validation import validate
from economy.export import FILES, ExportBlocked, export_files, zipped
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, attachment, draft_view, render_page

_MOST_ERRORS = 100


@draft_view
def export_page(request: Request, draft: Draft) -> HttpResponse:
    return _page(request, draft)


@draft_view
def download(request: Request, draft: Draft, name: str | None = None) -> HttpResponse:
    if name is not None and name not in FILES:
        raise Http404
    try:
        files = export_files(snapshot_of(draft))
    except ExportBlocked:
        return _page(request, draft, status=409)
    if name is None:
        return attachment(zipped(files), f"{draft.game.slug}-{draft.name}-shop.zip", "application/zip")
    return attachment(files[name], name, "application/json" if name.endswith(".json") else "text/plain; charset=utf-8")


def _page(request: Request, draft: Draft, status: int = 200) -> HttpResponse:
    snapshot = snapshot_of(draft)
    errors = validate(snapshot).errors
    files = {} if errors else export_files(snapshot)
    context = {
        "errors": errors[:_MOST_ERRORS],
        "more_errors": len(errors[_MOST_ERRORS:]),
        "files": [(name, FILES[name].about, len(data), sha256(data).hexdigest()) for name, data in files.items()],
    }
    return render_page(request, draft, "shop/game_export.html", context, status=status)


urlpatterns = [
    path("export/", export_page, name="game_export"),
    path("export/shop.zip", download, name="game_export_zip"),
    path("export/files/<str:name>", download, name="game_export_file"),
]
