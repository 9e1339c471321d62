from shutil import disk_usage

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from config.outages import DISK_FULL
from shop.actions.permissions import visible_drafts
from shop.models import Game
from shop.views.base import Request

_LEAST_FREE_BYTES = 1024 * 1024


def home(request: Request) -> HttpResponse:
    first = visible_drafts(request.user).first()
    return redirect(first) if first else render(request, "shop/no_games.html")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    Game.objects.exists()  # Fails when the database does not answer.
    # Still 200, or a load balancer would also cut off the pages and bundles that can be read.
    full = disk_usage(settings.HOME).free < _LEAST_FREE_BYTES
    return HttpResponse(f"{DISK_FULL}\n" if full else "ok\n", content_type="text/plain; charset=utf-8")
