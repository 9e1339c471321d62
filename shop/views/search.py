"""Ctrl+K: pages and rows, over all tables."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.urls import path

from economy.tables.derived import grid_of
from economy.tables.search import Found, folded, search_table, search_words
from economy.tables.snapshot import Snapshot
from shop.actions.permissions import may_edit
from shop.models import Draft
from shop.navigation import Link, links
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_fragment

# For each table. Few are enough where a link leads to them all in the grid.
_FEW_HITS, _MOST_HITS = 6, 30
_LONGEST_QUERY = 200


@draft_view
def search(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    query = request.GET.get("q", "")[:_LONGEST_QUERY]
    words = search_words(query)
    tables = []
    for found in sorted(_found(snapshot, words), key=lambda each: each.rank):
        hits = found.hits[:_FEW_HITS] if found.in_grid else found.hits
        tables.append((found, hits, found.count - len(hits)))
    offered = links(draft, editable=may_edit(request.user, draft))
    pages = [link for link in offered if all(word in _page_text(snapshot, link) for word in words)]
    context = {"query": query, "pages": pages, "tables": tables}
    return render_fragment(request, draft, "shop/partials/search_results.html", context)


def _found(snapshot: Snapshot, words: list[str]) -> Iterator[Found]:
    for name, table in snapshot.active_tables.items():
        if words and snapshot[table]:
            derived = grid_of(snapshot, name).derived
            if found := search_table(snapshot, table, derived, words, _MOST_HITS):
                yield found


def _page_text(snapshot: Snapshot, link: Link) -> str:
    constant = snapshot.tables[link.table].constant if link.table else ""
    return folded(f"{link.section} {link.title} {link.table} {constant}")


urlpatterns = [path("search/", search, name="search")]
