"""What the lab's pages share: their tabs, the search in a list of items, and suggestions for the item being typed."""

from collections.abc import Callable, Sequence
from itertools import chain, islice

from django import forms
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from economy.naming import name_of
from economy.odds.subjects import group_subjects
from economy.schema.shop import ITEMS, Item
from economy.search import search_words
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.circle.asking import answer_page

_MOST_SUGGESTIONS = 30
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


def lab_page(
    request: Request,
    draft: Draft,
    name: str,
    fields: dict[str, forms.Field],
    answer: Callable[..., Context],
    always: Context | None = None,
) -> HttpResponse:
    """The floor, biome and item follow the designer from tab to tab."""
    place = {key: request.GET.get(key) or None for key in ("floor", "biome", "arcane")}
    typed = _typed(request)[1]
    item = typed if snapshot_of(draft)[ITEMS].find(typed) else None
    shared = {
        "tabs": [(title, draft.url(view, **place, **{field: item}), view == name) for view, title, field in _TABS],
        # The address keeps what this tab has no field for.
        "carried": {key: value for key, value in place.items() if value and key not in fields},
        "suggests": any("list" in field.widget.attrs for field in fields.values()),
    }
    return answer_page(request, draft, name, fields, answer, shared | (always or {}))


def page_of_items(request: Request, items: Sequence[Item], search: str) -> "Page[Item]":
    if words := search_words(search):
        texts = (" ".join([item.id, item.name, item.name_en, item.category, *item.tags]).lower() for item in items)
        items = [item for item, text in zip(items, texts, strict=True) if all(word in text for word in words)]
    return Paginator(items, _PAGE_SIZE).get_page(request.GET.get("page"))


def _typed(request: Request) -> tuple[str, str]:
    return next(((name, request.GET[name]) for name in ("item", "items", "of") if name in request.GET), ("", ""))


@draft_view
def suggestions(request: Request, draft: Draft) -> HttpResponse:
    snapshot, (field, typed) = snapshot_of(draft), _typed(request)
    done, comma, last = typed.rpartition(",") if field == "items" else ("", "", typed)
    groups = ((group.key, str(group.label), "") for group in (group_subjects(snapshot) if field == "of" else ()))
    items = ((item.id, str(name_of(item)), item.name) for item in snapshot[ITEMS])
    words = search_words(last)
    matching = (each for each in chain(groups, items) if all(word in " ".join(each).lower() for word in words))
    start = f"{done}, " if comma else ""
    options = [(start + key, start + label) for key, label, _name in islice(matching, _MOST_SUGGESTIONS)]
    return render_fragment(request, draft, "shop/circle/suggestions.html", {"options": options})
