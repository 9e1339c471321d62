"""How an open page learns that its draft has changed."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path

from shop.models import Draft
from shop.versions import draft_findings
from shop.views.base import Request, draft_view


def pulse_of(draft: Draft, *, checking: bool = False) -> dict[str, Any]:
    """While `checking`, there are no counts yet, and the page asks again."""
    if checking:
        return {"revision": draft.revision, "stamp": draft.stamp, "checking": True}
    counts = render_to_string("shop/partials/finding_counts.html", {"findings": draft_findings(draft)})
    return {"revision": draft.revision, "stamp": draft.stamp, "counts": counts}


@draft_view
def pulse(request: Request, draft: Draft) -> HttpResponse:
    return JsonResponse(pulse_of(draft))


urlpatterns = [path("pulse/", pulse, name="pulse")]
