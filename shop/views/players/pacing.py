"""Targets, met or missed, and goal seek for the ladder."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from economy.charts import Chart, Series
from economy.editing import Refused, Update, plan_edits
from economy.messages import Message
from economy.numbers import BadValue, read_number
from economy.schema.players import PERSONAS, TARGETS
from economy.schema.shop import WALLET_LADDER
from economy.simulate import CannotSimulate, simulate
from economy.simulate.goal import LONGEST_CURVE, Proposal, seek_costs
from economy.simulate.plan import Pace
from economy.simulate.targets import TARGET_PLAYERS, TARGET_SEED, Verdict, check_targets, runs_allowed
from economy.snapshot import Snapshot
from economy.wallet import steps_on_sale
from shop.actions.edit import apply_edits
from shop.models import Door, Draft, Game
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Request, draft_view, render_fragment, render_page
from shop.views.players.forms import persona_field
from shop.views.questions import Question, WholeField

_WANTED = "step"
_MOST_FINDINGS = 8


def _verdicts(draft: Draft, snapshot: Snapshot) -> dict[str, Any]:
    verdicts = [(each, _goal_seek_url(draft, snapshot, each)) for each in check_targets(snapshot)]
    return {"verdicts": verdicts, "players": TARGET_PLAYERS, "seed": TARGET_SEED}


def _goal_seek_url(draft: Draft, snapshot: Snapshot, verdict: Verdict) -> str | None:
    """Goal seek, asked for the nearest pace that would meet the target, with step 1 left as it is."""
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
    first = simulate(snapshot, verdict.persona, TARGET_PLAYERS, runs, TARGET_SEED).steps[1].runs(target.percent)
    anchors = {f"{_WANTED}1": first or 1, f"{_WANTED}{target.step}": runs}
    return draft.url("pacing", persona=target.persona, percent=target.percent, **anchors)


@draft_view
def targets_panel(request: Request, draft: Draft) -> HttpResponse:
    """Beside the grid it is redrawn after each save, so it simulates only when asked to."""
    snapshot = snapshot_of(draft)
    context = _verdicts(draft, snapshot) if "check" in request.GET else {}
    return render_fragment(
        request, draft, "shop/players/targets.html", context | {"has_targets": bool(snapshot[TARGETS])}
    )


@draft_view
def pacing_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    question = Question(
        request.GET,
        persona=persona_field(snapshot),
        percent=WholeField(1, 100, label=_("Share of players (%)"), initial=50),
        rounding=WholeField(1, 10_000, label=_("Round costs to"), initial=10),
    )
    typed = {row.step: request.GET.get(f"{_WANTED}{row.step}", "").strip() for row in steps_on_sale(snapshot)}
    context = _verdicts(draft, snapshot) | {
        "question": question,
        "has_targets": bool(snapshot[TARGETS]),
        "has_personas": bool(snapshot[PERSONAS]),
        "lines": [(row, typed[row.step], None) for row in steps_on_sale(snapshot)],
    }
    if context["has_personas"] and not context.setdefault("problems", question.problems()):
        try:
            anchors = {step: int(read_number(text, whole=True)) for step, text in typed.items() if text}
            proposal = seek_costs(snapshot, anchors=anchors, **question.cleaned_data)
        except (BadValue, CannotSimulate) as wrong:
            context["problems"] = [wrong.message]
        else:
            context["lines"] = [(each.row, typed[each.row.step], each) for each in proposal.steps]
            context |= _previewed(draft.game, snapshot, proposal) | {"asked": bool(anchors)}
    return render_page(
        request, draft, "shop/players/pacing.html", context, status=400 if context.get("problems") else 200
    )


def _previewed(game: Game, snapshot: Snapshot, proposal: Proposal) -> dict[str, Any]:
    after, steps = plan_edits(snapshot, proposal.edits).after, proposal.steps
    raised, _cleared = findings_changed(game, snapshot, after)

    def chart(title: Message, unit: Message, now: list[Any], proposed: list[Any]) -> Chart:
        series = [Series(Message("After"), proposed), Series(Message("Now"), now, dashed=True)]
        if not proposal.edits:
            series = [Series(Message("Now"), now)]
        return Chart(title, Message("Step"), unit, [each.row.step for each in steps], series)

    return {
        "changed": [each for each in steps if each.cost != each.row.cost],
        "off_curve": [each.row.step for each in steps if each.wanted and not each.met],
        "raised": raised[:_MOST_FINDINGS],
        "verdicts_after": check_targets(after) if proposal.edits else [],
        "charts": [
            chart(
                Message("Runs to each wallet step"),
                Message("Runs"),
                [each.runs_now for each in steps],
                [each.runs_after for each in steps],
            ),
            chart(Message("Cost"), Message("Ochl"), [each.row.cost for each in steps], [each.cost for each in steps]),
        ],
    }


@require_POST
@draft_view
def apply_costs(request: Request, draft: Draft) -> HttpResponseBase:
    """Saves exactly the previewed costs, unless one of those cells has changed since."""
    previewed = zip(*(request.POST.getlist(name) for name in ("row", "was", "cost")), strict=False)
    edits = [Update(WALLET_LADDER.name, uid, {"cost": cost}, seen={"cost": was}) for uid, was, cost in previewed]
    try:
        saved = apply_edits(draft, edits, author=request.user, door=Door.PAGE, reason=gettext("Goal seek"))
    except Refused as refusal:
        messages.error(request, gettext("Nothing was saved. %(why)s") % {"why": refusal.problems[0].message})
        return redirect(f"{draft.url('pacing')}?{request.GET.urlencode()}")
    if saved:
        messages.success(request, gettext("The proposed costs are saved as one change set, which History can revert."))
    return redirect(draft.url("pacing"))
