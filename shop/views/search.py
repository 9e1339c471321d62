"""Ctrl+K: pages and rows, over all tables."""

from django.http import HttpResponse
from django.urls import path

from economy.tables.search import search_game, search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from shop.actions.permissions import may_edit
from shop.models import Draft
from shop.navigation import Link, links
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment

# For each table. Few are enough where a link leads to them all in the grid.
_FEW_HITS, _MOST_HITS = 6, 30
_MOST_TABLES, _MOST_LINKS = 10, 60
_LONGEST_QUERY = 200


@draft_view
def search(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    query = request.GET.get("q", "")[:_LONGEST_QUERY]
    words = search_words(query)
    best, further = search_game(snapshot, words, _MOST_TABLES, _MOST_HITS) if words else ([], [])
    tables = []
    for found in best:
        hits = found.hits[:_FEW_HITS] if found.in_grid else found.hits
        tables.append((found, hits, found.count - len(hits)))
    offered = links(draft, editable=may_edit(request.user, draft))
    pages = [link for link in offered if all(word in _page_text(snapshot, link) for word in words)]
    # A table's own title comes before the others of its group.
    pages.sort(key=lambda link: not folded(str(link.title)).startswith(" ".join(words)))
    context: Context = {
        "query": query,
        "pages": pages[:_MOST_LINKS],
        "tables": tables,
        "further": further[:_MOST_LINKS],
    }
    context |= {"more_pages": len(pages[_MOST_LINKS:]), "more_tables": len(further[_MOST_LINKS:])}
    return render_fragment(request, draft, "shop/partials/search_results.html", context)


def _page_text(snapshot: Snapshot, link: Link) -> str:
    constant = snapshot.tables[link.table].constant if link.table else ""
    return folded(f"{link.section} {link.title} {link.table} {constant}")


urlpatterns = [path("search/", search, name="search")]
