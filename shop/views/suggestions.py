"""What is suggested where a drop-down would be too long: a table's rows, drafts, releases and people."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.urls import path

from economy.tables.row_titles import row_title
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.text.messages import Wording
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.cards import goods
from shop.views.history import people_in
from shop.views.picker import Faces, suggest, typed_so_far
from shop.views.shipping.choices import draft_choices, release_choices


def _matching(request: Request, options: Iterable[tuple[str, Wording]], faces: Faces | None = None) -> HttpResponse:
    words = search_words(typed_so_far(request))
    found = ((key, name) for key, name in options if all(word in folded(f"{key} {name}") for word in words))
    return suggest(found, faces=faces)


@draft_view
def rows(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    options = ((shown.key_text(row), row_title(snapshot, shown, row)) for row in snapshot[shown])
    return _matching(request, options, Faces(draft, table) if shown.can_be_referred_to else None)


@draft_view
def tables(request: Request, draft: Draft) -> HttpResponse:
    """Those that hold the game's data."""
    active = snapshot_of(draft).active_tables.values()
    return _matching(request, ((table.name, table.title) for table in active if table.customisable))


@draft_view
def versions(request: Request, draft: Draft) -> HttpResponse:
    """Of both kinds, unless `only` is `drafts` or `releases`."""
    only = request.GET.get("only")
    drafts = draft_choices(draft.game) if only != "releases" else []
    releases = release_choices(draft.game) if only != "drafts" else []
    return _matching(request, [*drafts, *releases])


@draft_view
def people(request: Request, draft: Draft) -> HttpResponse:
    return _matching(request, people_in(draft))


urlpatterns = [
    path("suggestions/rows/<str:table>/", rows, name="row_suggestions"),
    path("suggestions/tables/", tables, name="table_suggestions"),
    path("suggestions/goods/", goods.suggestions, name="goods_suggestions"),
    path("suggestions/versions/", versions, name="version_suggestions"),
    path("suggestions/people/", people, name="people_suggestions"),
]
