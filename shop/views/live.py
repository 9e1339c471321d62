"""How an open page learns that its draft has changed."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path

from economy.checks import Findings
from shop.models import Draft
from shop.versions import draft_findings
from shop.views.base import Request, draft_view
from shop.views.overview.shipping import shipping_stamp


def pulse_of(draft: Draft, findings: Findings | None) -> dict[str, Any]:
    """Without findings there are no counts yet. While it is `checking`, the page asks again at once."""
    pulse = {"revision": draft.revision, "stamp": draft.stamp}
    if findings is None or findings.checking:
        pulse["checking"] = True
    if findings is not None:
        pulse["counts"] = render_to_string("shop/partials/finding_counts.html", {"findings": findings})
    return pulse


@draft_view
def pulse(request: Request, draft: Draft) -> HttpResponse:
    shipping = {"shipping": shipping_stamp(draft.game, request.user)} if "shipping" in request.GET else {}
    return JsonResponse(pulse_of(draft, draft_findings(draft)) | shipping)


urlpatterns = [path("pulse/", pulse, name="pulse")]
