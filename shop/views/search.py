"""Ctrl+K: pages and rows, over all tables."""

from itertools import islice

from django.http import HttpResponse
from django.urls import path

from economy.search import matching_rows, search_words
from shop.actions.permissions import may_edit
from shop.models import Draft
from shop.navigation import Link, links
from shop.snapshots import snapshot_of
from shop.tables import REGISTRY
from shop.views.base import Request, draft_view, render_fragment

_MOST_HITS_PER_TABLE = 6
_LONGEST_QUERY = 200


@draft_view
def search(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    query = request.GET.get("q", "")[:_LONGEST_QUERY]
    words = search_words(query)
    tables = []
    for table in snapshot.active_tables.values() if words else ():
        if hits := list(islice(matching_rows(snapshot, table, words), _MOST_HITS_PER_TABLE + 1)):
            tables.append((table, hits[:_MOST_HITS_PER_TABLE], len(hits) > _MOST_HITS_PER_TABLE))
    offered = links(draft, editable=may_edit(request.user, draft))
    pages = [link for link in offered if all(word in _page_text(link) for word in words)]
    context = {"query": query, "pages": pages, "tables": tables}
    return render_fragment(request, draft, "shop/partials/search_results.html", context)


def _page_text(link: Link) -> str:
    constant = REGISTRY[link.table].table.constant if link.table else ""
    return f"{link.section} {link.title} {link.table} {constant}".lower()


urlpatterns = [path("search/", search, name="search")]
