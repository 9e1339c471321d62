"""The game's drafts: forking one, and deleting one."""

from dataclasses import dataclass

from django.contrib import messages
from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.text import slugify
from django.utils.translation import gettext

from economy.changes.comparison import compare
from shop.actions.drafts import delete_draft, fork_draft, typed_name
from shop.actions.merging import without_unmerged_changes
from shop.actions.reviews import standing_approvals
from shop.lineage import parent_of
from shop.models import MAIN_DRAFT, Approval, ChangeSet, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.shipping.base import refusals_into, shipping_page

_DRAFTS_A_PAGE = 25
# Counting a draft's unmerged changes reads all of its tables.
_COUNTED_AT_ONCE = 3
_LONGEST_SEARCH = 50


@dataclass(frozen=True)
class Standing:
    draft: Draft
    parent: Draft | None
    last_change: ChangeSet | None
    approvals: list[Approval]
    # Whether its unmerged changes are counted without being asked for.
    counted: bool


@draft_view
def drafts_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            fork = fork_draft(draft, typed_name(request.POST.get("name", "")), author=request.user)
            notice = gettext("You are now in %(fork)s. Nothing here touches %(draft)s until you merge it.")
            messages.success(request, notice % {"fork": fork.name, "draft": draft.name})
            return redirect(fork)
    search = slugify(request.GET.get("q", "")[:_LONGEST_SEARCH], allow_unicode=True)
    found = draft.game.drafts_by_last_change().filter(name__icontains=search)
    page: Page[Draft] = page_of(request, found.select_related("parent").prefetch_related("followers"), _DRAFTS_A_PAGE)
    context = {"page": page, "search": search, "standings": _standings(draft, list(page)), "problems": problems}
    return shipping_page(request, draft, "shop/shipping/drafts.html", context)


def _standings(present: Draft, drafts: list[Draft]) -> list[Standing]:
    game = present.game
    main, approvals = game.drafts.get(name=MAIN_DRAFT), standing_approvals(*drafts)
    changes = ChangeSet.objects.in_bulk([vars(each)["last_change_id"] for each in drafts])
    counted = {present, *[each for each in drafts if each != main][:_COUNTED_AT_ONCE]}
    standings = []
    for each in drafts:
        parent = None if each == main else each.parent or main
        if parent:
            parent.game = game
        own = [approval for approval in approvals if approval.draft_id == each.pk]
        standings.append(Standing(each, parent, changes.get(vars(each)["last_change_id"]), own, each in counted))
    return standings


@draft_view
def distance(request: Request, draft: Draft) -> HttpResponse:
    """Asked for draft by draft, because it reads each one's tables."""
    return shipping_page(request, draft, "shop/shipping/distance.html", _distance(draft), partial="distance")


@draft_view
def delete_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            delete_draft(draft, author=request.user)
            messages.success(request, gettext("Deleted the draft %(name)s.") % {"name": draft.name})
            return redirect(draft.game.drafts.get(name=MAIN_DRAFT).url("drafts"))
    context = _distance(draft)
    main = draft.game.drafts.get(name=MAIN_DRAFT)
    # A fork of a fork may have been merged past its parent.
    if context.get("ahead") and context["parent"] != main and not _unmerged(draft, main):
        context |= {"parent": main, "ahead": 0}
    return shipping_page(request, draft, "shop/shipping/delete_draft.html", {**context, "problems": problems})


def _distance(draft: Draft) -> dict[str, object]:
    if (parent := parent_of(draft)) is None:
        return {}
    return {"parent": parent, "ahead": _unmerged(draft, parent), "behind": _unmerged(parent, draft)}


def _unmerged(source: Draft, into: Draft) -> int:
    return len(compare(without_unmerged_changes(source, into), snapshot_of(source)))


urlpatterns = [
    path("drafts/", drafts_page, name="drafts"),
    path("drafts/distance/", distance, name="draft_distance"),
    path("drafts/delete/", delete_page, name="delete_draft"),
]
