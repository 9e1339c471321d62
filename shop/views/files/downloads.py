"""Tables, blank templates and the whole game as files."""

from collections.abc import Collection

from django.http import Http404, HttpResponse

from shop.actions.importing import origin_of
from shop.models import Draft
from shop.sheets.exporting import CONTENT_TYPES, GAME_FORMATS, TABLE_FORMATS, game_file, table_file
from shop.sheets.resources import TableResource
from shop.snapshots import snapshot_of
from shop.views.base import Request, attachment, draft_view, render_page


@draft_view
def spreadsheets_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    tables = [(table, len(snapshot[table])) for table in snapshot.active_tables.values()]
    return render_page(request, draft, "shop/files/spreadsheets.html", {"tables": tables})


@draft_view
def whole_game(request: Request, draft: Draft) -> HttpResponse:
    file_format = _format(request, GAME_FORMATS)
    content = game_file(snapshot_of(draft), file_format, origin_of(draft))
    return _attachment(content, f"{draft.game.slug}-{draft.name}-r{draft.revision}", file_format)


@draft_view
def one_table(request: Request, draft: Draft, table: str, blank: bool = False) -> HttpResponse:
    snapshot, file_format = snapshot_of(draft), _format(request, TABLE_FORMATS)
    # A template holds none of the draft's rows, so it has no revision to remember.
    resource = TableResource(snapshot, table, None if blank else origin_of(draft))
    return _attachment(table_file(resource, file_format, blank=blank), table, file_format)


def _format(request: Request, formats: Collection[str]) -> str:
    file_format = request.GET.get("format", next(iter(formats)))
    if file_format not in formats:
        raise Http404
    return file_format


def _attachment(content: bytes, stem: str, file_format: str) -> HttpResponse:
    return attachment(content, f"{stem}.{file_format}", CONTENT_TYPES[file_format])
