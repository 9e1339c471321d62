"""Targets, met or missed, on the Pacing page and beside their grid."""

from django.http import HttpResponse

from economy.modules.academy.simulate.goal import LONGEST_CURVE
from economy.modules.academy.simulate.plan import Pace
from economy.modules.academy.simulate.tables import TARGETS
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, Verdict, check_targets, runs_allowed
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.modules.academy.players.forms import wanted_field_name
from shop.views.paging import page_of

_VERDICTS_A_PAGE = 50


def checked_targets(request: Request, draft: Draft, snapshot: Snapshot) -> Context:
    verdicts = [(each, _goal_seek_url(draft, each)) for each in check_targets(snapshot)]
    return {
        "verdicts": page_of(request, verdicts, _VERDICTS_A_PAGE, "targets"),
        "players": TARGET_PLAYERS,
        "seed": TARGET_SEED,
    }


def _goal_seek_url(draft: Draft, verdict: Verdict) -> str | None:
    """Goal seek, asked for the nearest pace that would meet the target."""
    target = verdict.target
    if verdict.met or verdict.measured is None or target.step is None:
        return None
    pace = Pace(verdict.persona)
    if verdict.measured > target.at_most:
        runs = runs_allowed(target, pace)
    else:
        runs = pace.runs_within(target.at_least - 1) + 1 if target.unit == "days" else target.at_least
    if not 1 <= runs <= LONGEST_CURVE:
        return None
    return draft.url("pacing", persona=target.persona, percent=target.percent, **{wanted_field_name(target.step): runs})


@draft_view
def targets_panel(request: Request, draft: Draft) -> HttpResponse:
    """Beside the grid it is redrawn after each save, so it simulates only when asked to."""
    snapshot = snapshot_of(draft)
    context = checked_targets(request, draft, snapshot) if "check" in request.GET else {}
    return render_fragment(
        request, draft, "shop/modules/academy/players/targets.html", context | {"has_targets": bool(snapshot[TARGETS])}
    )
