"""The difference between any two versions, with the draft's comments and approvals."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.forms import Widget
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from economy.text.messages import Message, Wording
from shop.actions import reviews
from shop.actions.merging import without_unmerged_changes
from shop.lineage import parent_of
from shop.models import Comment, Door, Draft, Release
from shop.snapshots import snapshot_at, snapshot_of
from shop.versions import NoSuchVersion, Version, draft_version, find_version, live_release, release_version
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.picker import one_of
from shop.views.shipping.base import posted_number, refusals_as_messages, refusals_into, shipping_page
from shop.views.shipping.choices import draft_choices
from shop.views.shipping.differences import differences_context, impact_url
from shop.views.shipping.impact import render_impact

_COMMENTS_A_PAGE = 30


@draft_view
def review_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            place = {name: request.POST.get(name, "") for name in ("table", "uid", "column", "key")}
            comment = reviews.add_comment(draft, request.POST.get("text", ""), author=request.user, **place)
            asked = {name: value for name, value in request.GET.items() if name != "comments"}
            return redirect(f"{draft.url('review', **asked)}#comment-{comment.pk}")
    context: dict[str, Any] = {"problems": problems, "parent": parent_of(draft)}
    with refusals_into(problems):
        wanted_before, wanted_after = request.GET.get("from"), request.GET.get("to") or draft.name
        after = draft_version(draft) if wanted_after == draft.name else find_version(draft.game, wanted_after)
        subject, live = after.draft or draft, live_release(draft.game)
        before = find_version(draft.game, wanted_before) if wanted_before else _starting_point(subject)
        comments = draft.comments.all() if after.draft == draft else draft.comments.none()
        context |= differences_context(request, before.snapshot, after.snapshot, comments)
        said: Page[Comment] = page_of(
            request, comments, _COMMENTS_A_PAGE, "comments", holding=max(comments.count() - 1, 0)
        )
        context |= {"reviewing": after.draft == draft, "comments": said}
        context |= {"sides": _sides(subject, before, after, live), "compared": _compared(subject, before, live)}
        context["impact_url"] = impact_url(subject, before.name, after.draft or after.name)
        tables = snapshot_of(draft).tables
        context["discussion"] = [(each, tables.get(each.table)) for each in said]
    return shipping_page(request, draft, "shop/shipping/review.html", context | approvals_context(request, draft))


@draft_view
def impact_report(request: Request, draft: Draft) -> HttpResponse:
    """What `impact_url` leads to."""
    wanted_before = request.GET.get("from")
    try:
        after = find_version(draft.game, request.GET.get("to", draft.name)).snapshot
        if wanted_before is None:
            return render_impact(request, draft, None, after)
        before = find_version(draft.game, wanted_before) if wanted_before else _starting_point(draft)
    except NoSuchVersion:
        raise Http404 from None
    return render_impact(request, draft, before.snapshot, after)


def approvals_context(request: Request, draft: Draft) -> dict[str, Any]:
    approvals = reviews.standing_approvals(draft)
    return {
        "approvals": approvals,
        "approved_by_me": any(approval.author_id == request.user.pk for approval in approvals),
        "approval_request": draft.approval_requests.filter(revision=draft.revision).first(),
        "lapsed_approval": draft.approvals.filter(revision__lt=draft.revision).first(),
    }


def _starting_point(draft: Draft) -> Version:
    """What makes the difference the draft's own changes: those not yet merged or, for main, not yet live."""
    if parent := parent_of(draft):
        return Version("", _own_start(draft), without_unmerged_changes(draft, parent))
    if release := live_release(draft.game):
        return release_version(release)
    first_edit = draft.change_sets.exclude(door=Door.SETUP).last()
    return Version("", _own_start(draft), snapshot_at(draft, first_edit.revision - 1 if first_edit else draft.revision))


def _own_start(draft: Draft) -> Message:
    if parent := parent_of(draft):
        return Message("Without its changes for {draft}", draft=parent.name)
    return Message("As first set up")


def _sides(draft: Draft, before: Version, after: Version, live: Release | None) -> list[tuple[str, Widget]]:
    """For each of the two: the name that is chosen, and the box to choose another in."""
    titles: dict[str, Wording] = dict(draft_choices(draft.game))
    for number in draft.game.releases.values_list("number", flat=True):
        titles[str(number)] = Message("Release {number}", number=number)
    if live:
        titles[str(live.number)] = Message("Release {number} (live)", number=live.number)
    start: dict[str, Wording] = {"": _own_start(draft)} if parent_of(draft) or not live else {}
    suggestions = draft.url("version_suggestions")
    return [
        (
            side.name,
            one_of([*([] if side.name in choices else [(side.name, side.title)]), *choices.items()], suggestions),
        )
        for side, choices in ((before, start | titles), (after, titles))
    ]


def _compared(draft: Draft, before: Version, live: Release | None) -> Message:
    if not before.name:
        if parent := parent_of(draft):
            return Message(
                "These are the changes that {name} has not given to {into} yet.", name=draft.name, into=parent.name
            )
        return Message(
            "Players have no release yet, so this compares with {name} as it was first set up.", name=draft.name
        )
    if live is None:
        return Message("Compared with: {version}. Players have no release yet.", version=before.title)
    if before.release == live:
        return Message("Compared with release {number}, which players have now.", number=live.number)
    return Message("Compared with: {version}. Players have release {number}.", version=before.title, number=live.number)


@require_POST
@draft_view
def approve(request: Request, draft: Draft) -> HttpResponse:
    with refusals_as_messages(request):
        if "withdraw" in request.POST:
            reviews.withdraw_approval(draft, author=request.user)
        elif "ask" in request.POST:
            reviews.ask_for_approval(draft, posted_number(request, "revision"), author=request.user)
        else:
            reviews.approve(draft, revision := posted_number(request, "revision"), author=request.user)
            # On a phone, the approvals are far down the page that comes back.
            messages.success(request, str(Message("You have approved revision {revision}.", revision=revision)))
    return redirect(draft.url("new_release" if request.POST.get("page") == "new_release" else "review"))


@require_POST
@draft_view
def delete_comment(request: Request, draft: Draft) -> HttpResponse:
    comment = get_object_or_404(draft.comments, pk=posted_number(request, "comment"))
    reviews.delete_comment(comment, author=request.user)
    return redirect(draft.url("review"))


urlpatterns = [
    path("review/", review_page, name="review"),
    path("review/impact/", impact_report, name="impact"),
    path("review/approve/", approve, name="approve"),
    path("review/comments/delete/", delete_comment, name="delete_comment"),
]
