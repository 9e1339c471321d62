"""What each channel serves and when it was last fetched; promoting, following, and tokens."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from economy.checks import Finding
from economy.export.left_out import left_out
from shop.actions import channels as actions
from shop.actions.moves import PlayersWouldLose
from shop.actions.tokens import issue_token, revoke_token
from shop.models import Channel, ChannelToken, Draft, Move, Release
from shop.serving import Served, served_by, served_from
from shop.snapshots import snapshot_of
from shop.versions import find_game_draft, find_release, release_snapshot
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.picker import one_of
from shop.views.shipping.base import posted_number, refusals_as_messages, refusals_into, shipping_page
from shop.views.shipping.choices import draft_choices, release_choices
from shop.views.shipping.differences import differences_context, impact_url
from shop.views.shipping.promotions import Listed, scheduled_by_channel

_MOVES_PER_PAGE = 30


@dataclass(frozen=True)
class Status:
    channel: Channel
    served: Served | None
    address: str
    last_fetched: datetime | None
    tokens: list[ChannelToken]
    back_to: Move | None
    seen: int
    scheduled: list[Listed]


@draft_view
def channels_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    if request.method == "POST":
        with refusals_into(problems):
            actions.create_channel(draft.game, request.POST.get("name", "").strip(), author=request.user)
            return redirect(draft.url("channels"))
    return _channels(request, draft, problems=problems)


@require_POST
@draft_view
def move(request: Request, draft: Draft, channel: str) -> HttpResponse:
    moved = get_object_or_404(draft.game.channels, name=channel)
    force, seen = "force" in request.POST, posted_number(request, "seen")
    kind, _, name = (request.POST.get("kind", "") + request.POST.get("to", "")).partition(":")
    with refusals_as_messages(request):
        find = find_release if kind == "release" else find_game_draft
        target = find(draft.game, name.strip().removeprefix("#"))
        try:
            actions.point_channel(moved, target, author=request.user, force=force, seen=seen)
        except PlayersWouldLose as stopped:
            return _ask_for_a_yes(request, draft, moved, stopped.target, stopped.losses)
        messages.success(request, what_it_serves(moved))
    return redirect(draft.url("channels"))


def what_it_serves(channel: Channel) -> str:
    if release := channel.release:
        return gettext("%(channel)s serves release %(number)d.") % {"channel": channel, "number": release.number}
    return gettext("%(channel)s follows %(draft)s.") % {
        "channel": channel,
        "draft": channel.draft and channel.draft.name,
    }


@require_POST
@never_cache
@draft_view
def new_token(request: Request, draft: Draft, channel: str) -> HttpResponse:
    found = get_object_or_404(draft.game.channels, name=channel)
    problems: list[object] = []
    token, for_client = None, "client" in request.POST
    with refusals_into(problems):
        token = issue_token(found, author=request.user, label=request.POST.get("label", ""), for_client=for_client)
    served = served_by(found) if token and for_client else None
    told = {"for_client": for_client, "left_out": served and left_out(served.snapshot())}
    return _channels(request, draft, problems=problems, new_token=token, token_channel=found, **told)


@require_POST
@draft_view
def revoke(request: Request, draft: Draft, channel: str) -> HttpResponse:
    tokens = get_object_or_404(draft.game.channels, name=channel).tokens
    revoke_token(get_object_or_404(tokens, pk=posted_number(request, "token")), author=request.user)
    messages.success(request, gettext("The token is revoked."))
    return redirect(draft.url("channels"))


@require_POST
@draft_view
def delete(request: Request, draft: Draft, channel: str) -> HttpResponse:
    with refusals_as_messages(request):
        actions.delete_channel(get_object_or_404(draft.game.channels, name=channel), author=request.user)
    return redirect(draft.url("channels"))


def _channels(request: Request, draft: Draft, **context: object) -> HttpResponse:
    game, scheduled = draft.game, scheduled_by_channel(draft.game)
    statuses = [
        Status(
            channel,
            served_by(channel),
            request.build_absolute_uri(reverse("api:bundle", args=[game.slug, channel.name])),
            channel.tokens.aggregate(last=Max("last_used_at"))["last"],
            list(channel.tokens.filter(revoked_at=None)),
            actions.rollback_move(channel),
            actions.last_move_id(channel),
            scheduled[channel.pk],
        )
        for channel in game.channels.all()
    ]
    moves = Move.objects.filter(channel__game=game).select_related("channel", "release").defer("release__archive")
    releases = release_choices(game)
    context |= {
        "statuses": statuses,
        "zone": snapshot_of(draft).time_zone,
        "releases": releases and one_of(releases, draft.url("version_suggestions", only="releases")),
        "newest_release": releases and releases[0][0],
        "drafts": one_of(draft_choices(game), draft.url("version_suggestions", only="drafts")),
        "page": page_of(request, moves, _MOVES_PER_PAGE),
    }
    return shipping_page(request, draft, "shop/shipping/channels.html", context)


def version_name(served: Served) -> int | str:
    return served.label.release_number or f"{served.label.draft_name}@{served.label.revision}"


def _ask_for_a_yes(
    request: Request, draft: Draft, channel: Channel, target: Release | Draft, losses: list[Finding]
) -> HttpResponse:
    served = served_from(target)
    assert served is not None and channel.release is not None
    context = {
        **differences_context(request, release_snapshot(channel.release), served.snapshot()),
        "impact_url": impact_url(draft, channel.release.number, version_name(served)),
        "problems": [gettext("Nothing has been moved yet.")],
        "channel": channel,
        "served": served,
        "losses": losses,
    }
    return shipping_page(request, draft, "shop/shipping/confirm_move.html", context)


urlpatterns = [
    path("channels/", channels_page, name="channels"),
    path("channels/<str:channel>/move/", move, name="move_channel"),
    path("channels/<str:channel>/tokens/", new_token, name="new_token"),
    path("channels/<str:channel>/tokens/revoke/", revoke, name="revoke_token"),
    path("channels/<str:channel>/delete/", delete, name="delete_channel"),
]
