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
from shop.views.picker import suggest, typed_so_far
from shop.views.shipping.choices import draft_choices, release_choices


def _matching(request: Request, options: Iterable[tuple[str, Wording]]) -> HttpResponse:
    words = search_words(typed_so_far(request))
    return suggest((key, name) for key, name in options if all(word in folded(f"{key} {name}") for word in words))


@draft_view
def rows(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    return _matching(request, ((shown.key_text(row), row_title(snapshot, shown, row)) for row in snapshot[shown]))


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
    path("suggestions/goods/", goods.suggestions, name="goods_suggestions"),
    path("suggestions/versions/", versions, name="version_suggestions"),
    path("suggestions/people/", people, name="people_suggestions"),
]
