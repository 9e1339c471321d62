"""What the lab's pages share: their tabs, the search in a list of items, and suggestions for the item being typed."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from economy.modules.academy.circle.subjects import groups_called, matching_groups
from economy.modules.items.lookup import items_called
from economy.modules.items.tables import ITEMS, Item
from economy.tables.search import search_words
from economy.tables.search_index import folded
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.long_addresses import short_query
from shop.views.modules.academy.circle.answer_page import answer_page
from shop.views.modules.academy.circle.forms import LONGEST_SEARCH
from shop.views.modules.academy.circle.tried_values import answering_with, tried_notice, tried_values, with_query
from shop.views.modules.items.picker import item_options
from shop.views.paging import page_of
from shop.views.picker import Faces, suggest, typed_so_far

_ITEM_FIELDS = ("item", "items", "of")
_MOST_GROUPS = 15
_MOST_ELSEWHERE = 10
_PAGE_SIZE = 100
# (view, title, the name of its field for an item)
_TABS = (
    ("odds", _("One shop"), "item"),
    ("odds_map", _("Heat map"), "of"),
    ("odds_why", _("Why?"), "item"),
    ("odds_what_if", _("What if"), "item"),
    ("odds_goal", _("Goal seek"), "item"),
    ("odds_climb", _("Whole climb"), "of"),
    ("odds_seeds", _("Seed finder"), "items"),
    ("odds_publish", _("Publish"), "item"),
)
# A weight to save, a tester's seed and a table for players are of use only for the saved data.
_TABS_THAT_TRY = ("odds", "odds_map", "odds_why", "odds_climb")


def lab_page(
    request: Request,
    draft: Draft,
    name: str,
    fields: dict[str, forms.Field],
    answer: Callable[..., Context],
    always: Context | None = None,
) -> HttpResponse:
    """The floor, biome, item and what-ifs follow the designer from tab to tab. `tab` in the address leads to one."""
    place = {key: request.GET.get(key) or None for key in ("floor", "biome", "arcane")}
    item = _item_in_hand(request, snapshot_of(draft)) or None
    tried = tried_values(request.GET)
    query = short_query(urlencode(tried))
    addresses = {view: with_query(draft.url(view, **place, **{field: item}), query) for view, _title, field in _TABS}
    if request.GET.get("tab") in addresses:
        return redirect(addresses[request.GET["tab"]])
    # The address keeps what this tab has no field for.
    carried = place | ({} if fields.keys() & _ITEM_FIELDS else {"item": request.GET.get("item")})
    shared: Context = {
        "tried": tried,
        "tried_query": query and f"&{query}",
        "tabs": [(view, title, addresses[view], view == name) for view, title, _field in _TABS],
        "carried": {key: value for key, value in carried.items() if value and key not in fields},
    }
    if tried and name != "odds_what_if":
        shared |= tried_notice(request.GET, addresses["odds_what_if"])
        answer = answering_with(tried, answer) if name in _TABS_THAT_TRY else answer
    return answer_page(request, draft, name, fields, answer, shared | (always or {}))


def _item_in_hand(request: Request, snapshot: Snapshot) -> str:
    """Its id, if what was typed is one item or a search finds just one. Otherwise the next tab gets the text."""
    search = request.GET.get("q", "").strip()[:LONGEST_SEARCH]
    typed = search or next(filter(None, map(request.GET.get, _ITEM_FIELDS)), "")
    items = items_called(snapshot, typed)
    if search and not items:
        items = list(items_found(snapshot, list(snapshot[ITEMS]), search))
    return items[0].id if len(items) == 1 else typed


def items_found(snapshot: Snapshot, items: Sequence[Item], search: str) -> Sequence[Item]:
    """By id, name, category, tag or tier."""
    words, category = search_words(search), snapshot.tables[ITEMS.name].column_by_name["category"]
    if not words:
        return items
    if tiers := {group.key for group in groups_called(snapshot, search) if group.key.startswith("tier:")}:
        return [item for item in items if f"tier:{item.tier}" in tiers]
    labels = {choice.value: f"{choice.value} {choice.label}" for choice in category.choices}
    texts = (" ".join([item.id, item.name, item.name_en, labels.get(item.category, ""), *item.tags]) for item in items)
    return [item for item, text in zip(items, map(folded, texts), strict=True) if all(word in text for word in words)]


def page_of_items(request: Request, snapshot: Snapshot, items: Sequence[Item], search: str) -> Context:
    """When the search finds nothing here, `elsewhere` has what it finds outside this pool."""
    found = items_found(snapshot, items, search)
    elsewhere = items_found(snapshot, list(snapshot[ITEMS]), search) if search and not found else []
    return {
        "page": page_of(request, found, _PAGE_SIZE),
        "elsewhere": elsewhere[:_MOST_ELSEWHERE],
        "more_elsewhere": len(elsewhere[_MOST_ELSEWHERE:]),
    }


@draft_view
def suggestions(request: Request, draft: Draft) -> HttpResponse:
    snapshot, typed = snapshot_of(draft), typed_so_far(request)
    groups = [(group.key, group.label) for group in matching_groups(snapshot, typed)[:_MOST_GROUPS]]
    items = item_options(snapshot, typed)
    return suggest([*groups, *items], faces=Faces(draft, {key: (ITEMS.name, key) for key, _ in items}))
