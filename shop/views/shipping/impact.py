"""The impact report. It takes simulations, so the review, merge, release and promotion pages load it afterwards."""

from django.http import HttpResponse

from economy.checks.impact import impact
from economy.checks.impact_markdown import as_markdown
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.views.base import Request, render_fragment

_SHOWN_AT_FIRST = 5


def render_impact(request: Request, draft: Draft, before: Snapshot | None, after: Snapshot) -> HttpResponse:
    sections = impact(before, after)
    context = {
        "impact": [
            (each.title, each.sentences[:_SHOWN_AT_FIRST], each.sentences[_SHOWN_AT_FIRST:]) for each in sections
        ],
        "impact_markdown": as_markdown(sections),
    }
    return render_fragment(request, draft, "shop/shipping/impact.html#report", context)
