"""The releases: the list, making one, and one release with its downloads."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext

from economy.export import ExportBlocked
from economy.tables import new_uid
from shop.actions.channels import last_move_id
from shop.actions.drafts import open_release, typed_name
from shop.actions.releases import release_draft
from shop.actions.reviews import lacks_approval
from shop.images.stored import release_zip
from shop.models import Draft, Release
from shop.release_warnings import warnings_of
from shop.snapshots import snapshot_of
from shop.versions import live_release, release_findings, release_snapshot
from shop.views.base import Request, attachment, draft_view
from shop.views.paging import page_of
from shop.views.shipping.base import posted_number, refusals_into, shipping_page
from shop.views.shipping.differences import differences_context, impact_url
from shop.views.shipping.review import approvals_context

_RELEASES_PER_PAGE = 50
_WARNINGS_A_PAGE = 100


@draft_view
def releases_page(request: Request, draft: Draft) -> HttpResponse:
    releases = draft.game.releases.prefetch_related("channels")
    page: Page[Release] = page_of(request, releases, _RELEASES_PER_PAGE)
    return shipping_page(request, draft, "shop/shipping/releases.html", {"page": page})


@draft_view
def new_release(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        note, token = request.POST.get("note", ""), request.POST.get("token", "")
        with refusals_into(problems):
            with suppress(ExportBlocked):
                reviewed = posted_number(request, "revision")
                release = release_draft(draft, author=request.user, note=note, reviewed=reviewed, token=token)
                notice = gettext("Release %(number)d is made. Players get it when you promote it.")
                messages.success(request, notice % {"number": release.number})
                return redirect(draft.url("release", release.number))
            problems.append(gettext("Nothing was released, because the draft has errors."))
    snapshot = snapshot_of(draft)
    live = live_release(draft.game)
    baseline = live or draft.game.releases.first()
    context = {
        **approvals_context(request, draft),
        "problems": problems,
        "judged": release_findings(draft.game, snapshot),
        "lacks_approval": lacks_approval(draft, request.user),
        "token": new_uid(),
        "impact_url": impact_url(draft, baseline.number if baseline else None, draft),
        "baseline": baseline,
        "baseline_is_live": live is not None,
        "released_as": draft.game.releases.filter(checkpoint__stamp=draft.stamp).first(),
    }
    if baseline:
        context |= differences_context(request, release_snapshot(baseline), snapshot)
    return shipping_page(request, draft, "shop/shipping/new_release.html", context)


@draft_view
def release_page(request: Request, draft: Draft, number: int) -> HttpResponse:
    release = get_object_or_404(draft.game.releases, number=number)
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            return redirect(open_release(release, typed_name(request.POST.get("name", "")), author=request.user))
    live = live_release(draft.game)
    # What promoting it would change for players or, once it is live, what it changed.
    baseline = live if live and live != release else draft.game.releases.filter(number__lt=number).first()
    context: dict[str, Any] = {
        "release": release,
        "warnings": page_of(request, warnings_of(release), _WARNINGS_A_PAGE, "warnings"),
        "problems": problems,
        "files": [(name, len(content)) for name, content in release.files().items()],
        "channels": [(channel, last_move_id(channel)) for channel in draft.game.channels.all()],
        "impact_url": impact_url(draft, baseline.number if baseline else None, number),
        "baseline": baseline,
        "baseline_is_live": baseline == live,
    }
    if baseline:
        context |= differences_context(request, release_snapshot(baseline), release_snapshot(release))
    return shipping_page(request, draft, "shop/shipping/release.html", context)


@draft_view
def download(request: Request, draft: Draft, number: int, name: str | None = None) -> HttpResponse:
    release = get_object_or_404(draft.game.releases, number=number)
    if name is None:
        name, content = f"{draft.game.slug}-release-{number}.zip", release_zip(release)
    elif name in (files := release.files()):
        content = files[name]
    else:
        raise Http404
    return attachment(content, name, "application/octet-stream")


urlpatterns = [
    path("releases/", releases_page, name="releases"),
    path("releases/new/", new_release, name="new_release"),
    path("releases/<int:number>/", release_page, name="release"),
    path("releases/<int:number>/shop.zip", download, name="release_zip"),
    path("releases/<int:number>/files/<str:name>", download, name="release_file"),
]
