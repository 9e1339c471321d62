"""Rolling a channel back: one page says what players will get, and asks all that the rollback needs."""

import re
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext

from shop.actions.channels import PromotionsWait, last_move_id, roll_back, rollback_move
from shop.actions.moves import PlayersWouldLose, losses_of
from shop.models import Channel, Draft, Release, waiting_promotions
from shop.serving import served_by, served_from
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.shipping.base import posted_number, refusals_as_messages, shipping_page
from shop.views.shipping.channels import version_name, what_it_serves
from shop.views.shipping.differences import differences_context, impact_url


@draft_view
def rollback_page(request: Request, draft: Draft, channel: str) -> HttpResponse:
    found = get_object_or_404(draft.game.channels, name=channel)
    cancels, problems = _cancels(request), []
    if request.method == "POST":
        force, seen = "force" in request.POST, posted_number(request, "seen")
        with suppress(PromotionsWait, PlayersWouldLose):
            with refusals_as_messages(request):
                roll_back(found, author=request.user, force=force, seen=seen, cancels=cancels)
                messages.success(request, what_it_serves(found))
            return redirect(draft.url("channels"))
        problems.append(gettext("Nothing has been moved yet."))
    # In this order, a move that is made meanwhile refuses the form.
    seen = last_move_id(found)
    found.refresh_from_db(fields=["draft", "release"])
    context: dict[str, Any] = {
        "channel": found,
        "seen": seen,
        "problems": problems,
        "waiting": [(each, cancels.get(each.pk, True)) for each in waiting_promotions().filter(channel=found)],
        "zone": snapshot_of(draft).time_zone,
        "stands_under": draft.url("channels"),
    }
    if (earlier := rollback_move(found)) and (target := earlier.release or earlier.draft):
        context |= {"earlier": earlier, **_consequences(request, draft, found, target)}
    return shipping_page(request, draft, "shop/shipping/rollback.html", context)


def _consequences(request: Request, draft: Draft, channel: Channel, target: Release | Draft) -> dict[str, Any]:
    now, then = served_by(channel), served_from(target)
    if now is None or then is None:
        return {"serves_nothing": then is None}
    return {
        **differences_context(request, now.snapshot(), then.snapshot()),
        "impact_url": impact_url(draft, version_name(now), version_name(then)),
        "losses": losses_of(channel.release, target),
    }


def _cancels(request: Request) -> dict[int, bool]:
    """What has been answered for each scheduled promotion."""
    answers = ((re.fullmatch("waiting-([0-9]{1,18})", name), answer) for name, answer in request.POST.items())
    return {int(asked[1]): answer == "cancel" for asked, answer in answers if asked}


urlpatterns = [path("channels/<str:channel>/rollback/", rollback_page, name="rollback")]
