from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from shop.actions.permissions import visible_drafts
from shop.models import Game
from shop.views.base import Request


def home(request: Request) -> HttpResponse:
    first = visible_drafts(request.user).first()
    return redirect(first) if first else render(request, "shop/no_games.html")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    Game.objects.exists()  # Fails when the database does not answer.
    return HttpResponse("ok\n", content_type="text/plain")
