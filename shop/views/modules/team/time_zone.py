"""The zone in which the game's dates and times are typed, shown and read from files."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext

from economy.changes import Add, Delete
from economy.tables.game_settings import GAME_SETTINGS, TIME_ZONE, time_zones
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, leave_for, render_page
from shop.views.modules.team.forms import DefinitionForm, shown_values
from shop.views.modules.team.trials import Trial, tried

_FIELDS = [GAME_SETTINGS.column_by_name["value"]]


@draft_view
def time_zone_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    form = DefinitionForm(request, draft, _FIELDS, shown_values(_FIELDS, snapshot[GAME_SETTINGS].find(TIME_ZONE)))
    if form.saved(partial(_setting, form)):
        messages.success(request, gettext("The time zone is saved."))
        return leave_for(request, draft.url("time_zone"))
    zone = snapshot.schema.time_zone
    now = datetime.now(ZoneInfo(zone)).strftime("%Y-%m-%d %H:%M")
    context = {"zones": sorted(time_zones()), "zone": zone, "site_zone": settings.TIME_ZONE, "now": now}
    return render_page(request, draft, "shop/modules/team/time_zone.html", form.context | context, partial="outcome")


def _setting(form: DefinitionForm, snapshot: Snapshot) -> Trial:
    row, values = snapshot[GAME_SETTINGS].find(TIME_ZONE), form.values
    if not values["value"]:
        return tried(snapshot, [Delete(GAME_SETTINGS.name, row.uid, form.seen)] if row else [])
    added = Add(GAME_SETTINGS.name, {"name": TIME_ZONE, **values})
    return tried(snapshot, [form.update(GAME_SETTINGS.name, row.uid, values) if row else added])
