import os
from shutil import disk_usage

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from config.background import read_within
from config.outages import DATABASE_READ_ONLY, DISK_FULL
from economy.text.messages import Message
from shop.actions.permissions import visible_drafts
from shop.models import Game
from shop.views.base import Request

_LEAST_FREE_BYTES = 1024 * 1024
_PATIENCE_SECONDS = 3


def home(request: Request) -> HttpResponse:
    first = visible_drafts(request.user).first()
    return redirect(first) if first else render(request, "shop/no_games.html")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    trouble = read_within(_PATIENCE_SECONDS, _database_trouble)
    if disk_usage(settings.HOME).free < _LEAST_FREE_BYTES:
        trouble = DISK_FULL
    # Still 200, or a load balancer would also cut off the pages and bundles that can be read.
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain; charset=utf-8")


def _database_trouble() -> Message | None:
    """Raises when the database does not answer."""
    Game.objects.exists()
    if connection.vendor == "sqlite":
        return None if os.access(connection.settings_dict["NAME"], os.W_OK) else DATABASE_READ_ONLY
    with connection.cursor() as cursor:
        cursor.execute("SHOW transaction_read_only")
        return DATABASE_READ_ONLY if cursor.fetchone() == ("on",) else None
