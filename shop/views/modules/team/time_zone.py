"""The zone in which the game's dates and times are typed, shown and read from files."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Refused
from economy.tables.game_settings import GAME_SETTINGS, TIME_ZONE, time_zones
from shop.actions.game_settings import set_game_setting
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page


@draft_view
def time_zone_page(request: Request, draft: Draft) -> HttpResponse:
    context: Context = {}
    if request.method == "POST":
        try:
            set_game_setting(draft, TIME_ZONE, request.POST.get("zone") or None, author=request.user)
        except Refused as refused:
            context["problems"] = refused.problems
        else:
            messages.success(request, gettext("The time zone is saved."))
            return redirect(draft.url("time_zone"))
    status, snapshot = 422 if context else 200, snapshot_of(draft)
    context |= {
        "zones": sorted(time_zones()),
        "zone": snapshot.schema.time_zone,
        "is_own": snapshot[GAME_SETTINGS].find(TIME_ZONE) is not None,
        "site_zone": settings.TIME_ZONE,
        "now": f"{datetime.now(ZoneInfo(snapshot.schema.time_zone)):%Y-%m-%d %H:%M}",
    }
    return render_page(request, draft, "shop/modules/team/time_zone.html", context, status=status)
