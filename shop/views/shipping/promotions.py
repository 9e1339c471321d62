"""Promoting later: the page that schedules a promotion beside what it will change, and cancelling one."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from economy.text.dates import read_moment, show_moment
from economy.text.numbers import BadValue
from shop.actions import promotions as actions
from shop.actions.moves import PlayersWouldLose, losses_of
from shop.actions.news import by_games_clock
from shop.models import Channel, Draft, Game, PromotionState, Release, ScheduledPromotion, waiting_promotions
from shop.snapshots import snapshot_of
from shop.versions import find_release, release_snapshot
from shop.views.base import Request, draft_view
from shop.views.paging import page_of
from shop.views.picker import one_of
from shop.views.shipping.base import posted_number, refusals_as_messages, refusals_into, shipping_page
from shop.views.shipping.choices import release_choices
from shop.views.shipping.differences import differences_context, impact_url

_A_PAGE = 30
_FAILURE_SHOWN_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Listed:
    promotion: ScheduledPromotion
    # Known only for a channel's next one.
    obstacle: PromotionState | None = None
    # The newer release that it would replace.
    undoes: Release | None = None

    @property
    def is_stuck(self) -> bool:
        return self.obstacle is not None or self.promotion.state != PromotionState.WAITING


def scheduled_by_channel(game: Game) -> dict[int, list[Listed]]:
    """Those that wait, after any that lately could not be made."""
    listed: dict[int, list[Listed]] = defaultdict(list)
    failed = ScheduledPromotion.objects.filter(
        channel__game=game,
        state__in=[PromotionState.NO_ROLE, PromotionState.NEW_LOSSES],
        settled_at__gt=timezone.now() - _FAILURE_SHOWN_FOR,
    )
    for each in failed.select_related("channel", "release").defer("release__archive"):
        if each.channel.release_id != each.release_id:
            listed[each.channel_id] = [Listed(each)]
    live: dict[int, Release | None] = {}
    for each in waiting_promotions().filter(channel__game=game):
        is_next = each.channel_id not in live
        before = each.channel.release if is_next else live[each.channel_id]
        obstacle = actions.obstacle_to(each, before) if is_next else None
        undoes = before if before and before.number > each.release.number else None
        listed[each.channel_id].append(Listed(each, obstacle, undoes))
        live[each.channel_id] = each.release
    return listed


@draft_view
def schedule_page(request: Request, draft: Draft, channel: str) -> HttpResponse:
    found = get_object_or_404(draft.game.channels, name=channel)
    zone, releases = snapshot_of(draft).time_zone, release_choices(draft.game)
    asked = request.POST or request.GET
    chosen, typed = asked.get("release", releases[0][0] if releases else ""), asked.get("when", "").strip()
    problems: list[object] = []
    context: dict[str, Any] = {"channel": found, "zone": zone, "chosen": chosen, "typed": typed, "now": timezone.now()}
    due_at = None
    try:
        due_at = read_moment(typed, zone)
    except BadValue as bad:
        if typed or request.POST:
            context["unreadable"] = bad.message
    with refusals_into(problems):
        if releases:
            release = find_release(draft.game, chosen.strip().removeprefix("#"))
            context |= _consequences(request, draft, found, release, due_at)
            if request.method == "POST" and _scheduled(request, found, release, due_at, problems):
                return redirect(draft.url("channels"))
    past = found.scheduled.exclude(state=PromotionState.WAITING).select_related("release").defer("release__archive")
    context |= {
        "problems": problems,
        "due_at": due_at,
        "weekday": due_at and date_format(due_at.astimezone(zone), "l"),
        "example": f"{show_moment(timezone.now() + timedelta(days=1), zone)[:10]} 09:00",
        "releases": releases and one_of(releases, draft.url("version_suggestions", only="releases")),
        "scheduled": scheduled_by_channel(draft.game)[found.pk],
        "earlier": page_of(request, past.reverse(), _A_PAGE, "earlier"),
        "stands_under": draft.url("channels"),
    }
    return shipping_page(request, draft, "shop/shipping/schedule.html", context, "consequences")


def _consequences(
    request: Request, draft: Draft, channel: Channel, release: Release, due_at: datetime | None
) -> dict[str, Any]:
    live = actions.live_before(channel, due_at)
    context = {"release": release, "live": live, "losses": losses_of(live, release)}
    if live is None:
        return context
    changes = differences_context(request, release_snapshot(live), release_snapshot(release))
    return context | changes | {"impact_url": impact_url(draft, live.number, release.number)}


def _scheduled(
    request: Request, channel: Channel, release: Release, due_at: datetime | None, problems: list[object]
) -> bool:
    # A yes names the two releases that it was given for.
    given, _, instead_of = request.POST.get("accepted", "").partition(" for ")
    force = given == str(release.number) and instead_of.isascii() and instead_of.isdigit() and len(instead_of) < 10
    if due_at is None:
        problems.append(gettext("Nothing is scheduled yet, because the time could not be read."))
        return False
    try:
        actions.schedule_promotion(
            channel, release, due_at, author=request.user, force=force, instead_of=int(instead_of) if force else None
        )
    except PlayersWouldLose:
        problems.append(gettext("Nothing is scheduled yet. Accept what players would lose, or choose another release."))
        return False
    notice = gettext("Release %(number)d will be promoted to %(channel)s at %(time)s.")
    time = by_games_clock(channel.game, due_at)
    messages.success(request, notice % {"number": release.number, "channel": channel, "time": time})
    return True


@require_POST
@draft_view
def cancel(request: Request, draft: Draft, channel: str) -> HttpResponse:
    scheduled = get_object_or_404(draft.game.channels, name=channel).scheduled
    with refusals_as_messages(request):
        actions.cancel_promotion(
            get_object_or_404(scheduled, pk=posted_number(request, "promotion")), author=request.user
        )
        messages.success(request, gettext("The promotion is cancelled."))
    return redirect(draft.url("channels"))


urlpatterns = [
    path("channels/<str:channel>/later/", schedule_page, name="schedule_promotion"),
    path("channels/<str:channel>/later/cancel/", cancel, name="cancel_promotion"),
]
