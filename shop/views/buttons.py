"""Buttons that save without leaving the page. They answer with an event, and each page redraws itself."""

from collections.abc import Callable

from django.http import HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from economy.changes import Refused
from shop.models import Draft
from shop.views.base import Request, draft_view


def saving_button(act: Callable[[Request, Draft], str]) -> Callable[..., HttpResponseBase]:
    """`act` does the work, and returns what to tell the designer."""

    @require_POST
    @draft_view
    def view(request: Request, draft: Draft) -> HttpResponse:
        try:
            notice, status = act(request, draft), 204
        except Refused as refusal:
            notice, status = str(refusal.problems[0].message), 409
        return trigger_client_event(HttpResponse(status=status), "draft-saved", {"notice": notice})

    return view
