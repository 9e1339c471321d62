"""A track's cost, running total and effect, beside what other growth rates would make of it."""

from typing import Any

from django import forms
from django.http import HttpResponse

from economy.maths.amounts import exceeds
from economy.modules.currencies.goods import good_of
from economy.modules.currencies.uses import maximum_of
from economy.modules.upgrades.charts import cost_charts, effect_chart, usual_last_level
from economy.modules.upgrades.costs import cost_lines
from economy.modules.upgrades.curves import Curve, curves_of
from economy.modules.upgrades.places import cost_place, effect_place
from economy.modules.upgrades.purchases import price_text, summed
from economy.modules.upgrades.survey import LARGEST_EXACT
from economy.modules.upgrades.tables import HIGHEST_TOP, UPGRADE_COSTS, UPGRADE_LEVELS, UPGRADE_TRACKS, UpgradeTrack
from economy.tables.snapshot import Snapshot
from economy.text.amounts import amount
from economy.text.messages import Message, Wording
from economy.text.names import name_of
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.number_fields import RatesField
from shop.views.questions import FlagField, OptionalWholeField
from shop.views.row_pages import asked_row, chosen_row, glance_page, row_page

# Rows and points shown at once; of a longer stretch, the table shows the last ones.
_MOST_LEVELS = 300


@draft_view
def upgrades_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    fields = {
        "to": OptionalWholeField(Message("Up to level"), 0, 2 * HIGHEST_TOP, Message("such as 50")),
        "rates": RatesField(
            label=str(Message("Growth rates to compare")),
            required=False,
            widget=forms.TextInput({"placeholder": Message("such as 1.07, 1.12")}),
        ),
        "log": FlagField(label=str(Message("Logarithmic scale"))),
    }
    row = asked_row(request, snapshot, UPGRADE_TRACKS)
    glanced = glance_page(request, list(snapshot[UPGRADE_TRACKS]), row)
    glance = [
        {"row": row, "curve": curve, "last": curve.survey.last, "good": good_of(row)}
        for row in glanced
        for curve in [curves_of(snapshot)[row.id]]
    ]
    return row_page(
        request,
        draft,
        "shop/modules/upgrades/upgrades.html",
        UPGRADE_TRACKS,
        row,
        fields,
        _answer,
        {"glance": glance, "glanced": glanced},
    )


@draft_view
def upgrades_panel(request: Request, draft: Draft) -> HttpResponse:
    """Beside the grids: the charts of the selected row's track."""
    snapshot, uid = snapshot_of(draft), request.GET.get("row", "")
    # A grid of levels opens on its first row's track.
    table = request.GET.get("table", "")
    levels = snapshot.rows(table) if table in (UPGRADE_LEVELS.name, UPGRADE_COSTS.name) else None
    level: Any = levels and (levels.by_uid.get(uid) or levels.by_uid[levels.uids[0]])
    track = snapshot[UPGRADE_TRACKS].by_uid.get(uid) or chosen_row(
        snapshot, UPGRADE_TRACKS, level.track if level else ""
    )
    context: Context = {"row": track, "level": level}
    if track:
        curve = curves_of(snapshot)[track.id]
        shown = curve.levels(max(usual_last_level(curve), level.level + 2 if level else 0), _MOST_LEVELS)
        context["charts"] = [
            *cost_charts({name_of(track): shown}, good_of(track).name(snapshot)),
            effect_chart(shown, track.effect_unit),
        ]
    return render_fragment(request, draft, "shop/modules/upgrades/panel.html", context)


def _answer(snapshot: Snapshot, track: UpgradeTrack, to: int | None, rates: list[float], log: bool) -> Context:
    curve, good = curves_of(snapshot)[track.id], good_of(track)
    until, maximum = usual_last_level(curve) if to is None else to, maximum_of(snapshot, good)
    curves = {_named(curve, own=True): curve}
    curves |= {_named(other): other for other in map(curve.with_cost_growth, rates or _nearby_rates(curve))}
    levels = {label: each.levels(until, _MOST_LEVELS + 1) for label, each in curves.items()}
    drawn = {label: each.some_levels(until, _MOST_LEVELS) for label, each in curves.items()}
    own, effects = next(iter(levels.values())), effect_chart(next(iter(drawn.values())), track.effect_unit)
    return {
        "curve": curve,
        "good": good.row(snapshot),
        "compared": list(curves)[1:],
        "charts": [*cost_charts(drawn, good.name(snapshot), logarithmic=log), effects],
        "lines": [
            {
                "level": level,
                "cost_place": cost_place(snapshot, track, level.level),
                "effect_place": effect_place(snapshot, track, level.level),
                "overridden": curve.costs.kind != "table" and level.level in curve.costs.overrides,
                "inexact": isinstance(level.cost, float) and level.cost > LARGEST_EXACT,
                "too_dear": maximum is not None and exceeds(level.cost, maximum),
                "further": level.level in curve.with_lines
                and price_text(snapshot, summed(cost_lines(snapshot, track, level.level))),
                "others": others,
            }
            for level, *others in zip(*levels.values(), strict=True)
        ],
        "is_cut": own[0].level > curve.start,
    }


def _nearby_rates(curve: Curve) -> list[float]:
    """A third less and a third more growth."""
    flat = 1.0 if curve.costs.kind == "geometric" else 0.0
    if curve.costs.kind == "table" or curve.costs.rate == flat:
        return []
    return [flat + float(f"{(curve.costs.rate - flat) * share:.2g}") for share in (2 / 3, 4 / 3)]


def _named(curve: Curve, *, own: bool = False) -> Wording:
    if curve.costs.kind == "table":
        return Message("Table")
    sign = "×" if curve.costs.kind == "geometric" else "+" * (curve.costs.rate >= 0)
    return Message("{rate} (now)", rate=sign + amount(curve.costs.rate)) if own else sign + amount(curve.costs.rate)
