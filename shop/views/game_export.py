"""The game export: its page and downloads."""

from hashlib import sha256

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from economy.checks.validation import validate
from economy.export import ExportBlocked, export_files, files_of, zipped
from economy.export.own.layout import layouts_of
from economy.tables.game_settings import EXPORT_TARGETS, JSON, TARGETS, TYPESCRIPT, targets_of
from shop.actions.game_settings import set_game_setting
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, attachment, draft_view, render_page
from shop.views.paging import page_of

_MOST_ERRORS = 100
_FILES_PER_PAGE = 100


@draft_view
def export_page(request: Request, draft: Draft) -> HttpResponse:
    if request.method != "POST":
        return _page(request, draft)
    chosen = [name for name in EXPORT_TARGETS if name != JSON and name in request.POST.getlist("target")]
    value = None if chosen == [TYPESCRIPT] else ", ".join(chosen or [JSON])
    set_game_setting(draft, TARGETS, value, author=request.user)
    return redirect(draft.url("game_export"))


@draft_view
def download(request: Request, draft: Draft, name: str | None = None) -> HttpResponse:
    snapshot = snapshot_of(draft)
    if name is not None and name not in files_of(snapshot):
        raise Http404
    try:
        files = export_files(snapshot)
    except ExportBlocked:
        return _page(request, draft, status=409)
    if name is None:
        return attachment(zipped(files), f"{draft.game.slug}-{draft.name}-shop.zip", "application/zip")
    return attachment(files[name], name, "application/json" if name.endswith(".json") else "text/plain; charset=utf-8")


def _page(request: Request, draft: Draft, status: int = 200) -> HttpResponse:
    snapshot = snapshot_of(draft)
    errors = validate(snapshot).errors
    files = {} if errors else export_files(snapshot)
    about, chosen = files_of(snapshot), targets_of(snapshot)
    page = page_of(request, [*files.items()], _FILES_PER_PAGE, "page")
    context = {
        "page": page,
        "targets": [(name, purpose, name in chosen, name == JSON) for name, purpose in EXPORT_TARGETS.items()],
        "command": _command(draft, chosen),
        "own_example": next((each for each in layouts_of(snapshot).values() if each.finder and not each.parent), None),
        "has_typescript": TYPESCRIPT in chosen,
        "modules": snapshot.modules,
        "errors": errors[:_MOST_ERRORS],
        "more_errors": len(errors[_MOST_ERRORS:]),
        "files": [(name, about[name].about, len(data), sha256(data).hexdigest()) for name, data in page],
    }
    return render_page(request, draft, "shop/game_export.html", context, status=status)


def _command(draft: Draft, targets: tuple[str, ...]) -> str:
    # TypeScript is the command's default, and brings the JSON along.
    named = [target for target in targets if target != JSON or TYPESCRIPT not in targets]
    options = "" if named == [TYPESCRIPT] else "".join(f" --target {target}" for target in named)
    return f"shopsmith export_game --game {draft.game.slug} --draft {draft.name} --out src/shop{options}"


urlpatterns = [
    path("export/", export_page, name="game_export"),
    path("export/shop.zip", download, name="game_export_zip"),
    path("export/files/<str:name>", download, name="game_export_file"),
]
