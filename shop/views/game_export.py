"""The game export: its page and downloads."""

from hashlib import sha256

from django.http import Http404, HttpResponse
from django.urls import path
from django.utils.translation import gettext_lazy as _

from economy.checks.validation import validate
from economy.export import FILE_NAMES, ExportBlocked, export_files, zipped
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, attachment, draft_view, render_page

_MOST_ERRORS = 100
_ABOUT = {
    "shop-data.json": _("The data."),
    "shop-data.schema.json": _("Its JSON Schema."),
    "shop-data.ts": _("The same data as typed constants, with id unions such as ItemId."),
    "shop-runtime.ts": _("The shop’s functions, with no dependency."),
    "shop-client.ts": _("For a server: polls a channel, and swaps its data in whole."),
    "index.ts": _("What the game imports: the constants, and the functions bound to them."),
}


@draft_view
def export_page(request: Request, draft: Draft) -> HttpResponse:
    return _page(request, draft)


@draft_view
def download(request: Request, draft: Draft, name: str | None = None) -> HttpResponse:
    if name is not None and name not in FILE_NAMES:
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
        "files": [(name, _ABOUT[name], len(content), sha256(content).hexdigest()) for name, content in files.items()],
    }
    return render_page(request, draft, "shop/game_export.html", context, status=status)


urlpatterns = [
    path("export/", export_page, name="game_export"),
    path("export/shop.zip", download, name="game_export_zip"),
    path("export/files/<str:name>", download, name="game_export_file"),
]
