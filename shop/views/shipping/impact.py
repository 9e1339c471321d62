"""The impact report. It takes simulations, so the review, merge, release and promotion pages load it afterwards."""

from collections.abc import Callable, Iterable
from itertools import filterfalse, islice
from urllib.parse import parse_qsl

from django.http import HttpResponse

from economy.checks.changed_curves import Plot, changed_curves
from economy.checks.impact import impact
from economy.checks.impact_markdown import as_markdown
from economy.tables.charts import Chart
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.views.base import Context, Request, render_fragment
from shop.views.grid.identity import table_with

# The ids of the elements that ask for it.
REPORT_ASKERS = ("impact", "more-curves")
_SHOWN_AT_FIRST = 5
_CURVES_AT_A_TIME = 6


def render_impact(
    request: Request,
    draft: Draft,
    before: Snapshot | None,
    after: Snapshot,
    is_on_the_page: Callable[[Chart], bool] = lambda _curve: False,
) -> HttpResponse:
    """With `curves`, only the curves from that one on."""
    changed = () if before is None else changed_curves(before, after, _saved_plots(draft, after))
    curves = filterfalse(is_on_the_page, changed)
    asked = request.GET.get("curves", "")
    if before is not None and asked.isdecimal() and len(asked) < 7:
        return render_fragment(request, draft, "shop/shipping/curves.html#next", _some(curves, int(asked)))
    sections = impact(before, after)
    context: Context = {
        "impact": [
            (each.title, each.sentences[:_SHOWN_AT_FIRST], each.sentences[_SHOWN_AT_FIRST:]) for each in sections
        ],
        "impact_markdown": as_markdown(sections),
    }
    context |= {} if before is None else _some(curves, 0)
    return render_fragment(request, draft, "shop/shipping/impact.html#report", context)


def _some(curves: Iterable[Chart], first: int) -> Context:
    end = first + _CURVES_AT_A_TIME
    charts = list(islice(curves, first, end + 1))
    return {"curves": charts[:_CURVES_AT_A_TIME], "next_curve": end if len(charts) > _CURVES_AT_A_TIME else None}


def _saved_plots(draft: Draft, snapshot: Snapshot) -> list[Plot]:
    views = draft.game.views.filter(query__contains="chart=").values_list("table", "query")
    asked = ((table_with(snapshot, identity), dict(parse_qsl(query))) for identity, query in views)
    return [Plot(table.name, query.get("chart", ""), query.get("against", "")) for table, query in asked if table]
