"""The Pacing page: goal seek for the ladder's costs, and saving what it proposes."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from economy.changes import Refused, Update, plan_edits
from economy.modules.academy.simulate.goal import LONGEST_CURVE, Goal, Proposal, seek_costs, ways_out
from economy.modules.academy.simulate.plan import CannotSimulate
from economy.modules.academy.simulate.tables import PERSONAS, TARGETS
from economy.modules.academy.simulate.targets import amount, check_targets
from economy.modules.academy.tables import WALLET_LADDER
from economy.modules.academy.wallet import steps_on_sale
from economy.tables.charts import Chart, Series
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.numbers import BadValue, read_number
from shop.actions.proposals import apply_proposal
from shop.models import Draft, Game
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.modules.academy.players.forms import persona_field, wanted_field_name
from shop.views.modules.academy.players.targets import checked_targets
from shop.views.questions import FlagField, Question, WholeField

_MOST_FINDINGS = 8
# Of more targets than this, the missed ones stand first.
_MOST_VERDICTS = 50


@draft_view
def pacing_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, query = snapshot_of(draft), request.GET.dict()
    context = checked_targets(request, draft, snapshot) | _answer(draft, snapshot, query)
    context |= {"has_targets": bool(snapshot[TARGETS]), "has_personas": bool(snapshot[PERSONAS])}
    context["most_runs"] = LONGEST_CURVE
    if (proposal := context.get("proposal")) and proposal.no_costs:
        others = ways_out(snapshot, context["goal"], proposal.no_costs)
        context["ways_out"] = [_way_out(draft, context["goal"], other) for other in others]
    filled = urlencode({name: text for name, text in query.items() if text})
    status = 400 if context.get("problems") else 200
    response = render_page(
        request, draft, "shop/modules/academy/players/pacing.html", context | {"query": filled}, status=status
    )
    return replace_url(response, f"{request.path}?{filled}") if request.htmx else response


def _answer(draft: Draft, snapshot: Snapshot, query: Mapping[str, str]) -> Context:
    question = Question(
        query,
        persona=persona_field(draft),
        percent=WholeField(1, 100, "percent", label=_("Share of players (%)"), initial=50),
        rounding=WholeField(1, 10_000, "ochl", label=_("Round costs to"), initial=10),
        allow_warnings=FlagField(label=_("Allow new warnings")),
    )
    typed = {row.step: query.get(wanted_field_name(row.step), "") for row in snapshot[WALLET_LADDER]}
    # A step that has been taken off sale keeps its box for as long as something stands in it.
    on_sale = steps_on_sale(snapshot)
    rows = [*on_sale, *(row for row in snapshot[WALLET_LADDER] if typed[row.step] and row not in on_sale)]
    unanswered = {"question": question, "lines": [(row, typed[row.step], None) for row in rows]}
    if not snapshot[PERSONAS]:
        return unanswered
    if problems := question.problems():
        return unanswered | {"problems": problems}
    try:
        wanted = {step: _runs(step, text) for step, text in typed.items() if text.strip()}
        proposal = seek_costs(snapshot, goal := Goal(wanted=wanted, **question.cleaned_data))
    except CannotSimulate as wrong:
        return unanswered | {"problems": [wrong.message]}
    return _previewed(draft.game, snapshot, proposal) | {
        "question": question,
        "lines": [(each.row, typed[each.row.step], each) for each in proposal.steps],
        "goal": goal,
        "proposal": proposal,
        "proposed": bool(wanted) and not proposal.no_costs,
    }


def _runs(step: int, text: str) -> int:
    try:
        return int(read_number(text, whole=True))
    except BadValue as bad:
        raise CannotSimulate(Message("Step {step}: {problem}", step=step, problem=bad.message)) from None


def _way_out(draft: Draft, asked: Goal, other: Goal) -> tuple[Message, str]:
    if other.wanted != asked.wanted:
        [(step, runs)] = other.wanted.items() - asked.wanted.items()
        label = Message("Ask for {runs} at step {step}", runs=amount(runs, "runs"), step=step)
    elif other.rounding != asked.rounding:
        label = Message("Round costs to {rounding:,}", rounding=other.rounding)
    else:
        label = Message("Allow new warnings")
    return label, draft.url(
        "pacing",
        persona=other.persona.id,
        percent=other.percent,
        rounding=other.rounding,
        allow_warnings=1 if other.allow_warnings else None,
        **{wanted_field_name(step): runs for step, runs in other.wanted.items()},
    )


def _previewed(game: Game, snapshot: Snapshot, proposal: Proposal) -> Context:
    after, steps = plan_edits(snapshot, proposal.edits).after, proposal.steps
    raised, _cleared = findings_changed(game, snapshot, after)
    verdicts = check_targets(after) if proposal.edits else []
    promised = (
        [(each.row.step, each.cost, each.runs_after) for each in steps],
        [(each.target.uid, each.measured, each.met) for each in verdicts],
        [each.name for each in raised],
    )

    def chart(title: Message, unit: Message, now: list[Any], proposed: list[Any]) -> Chart:
        series = [Series(Message("After"), proposed), Series(Message("Now"), now, dashed=True)]
        if not proposal.edits:
            series = [Series(Message("Now"), now)]
        return Chart(title, Message("Step"), unit, [each.row.step for each in steps], series)

    return {
        "changed": [each for each in steps if each.cost != each.row.cost],
        "raised": raised[:_MOST_FINDINGS],
        "verdicts_after": sorted(verdicts, key=lambda each: each.met)[:_MOST_VERDICTS]
        if verdicts[_MOST_VERDICTS:]
        else verdicts,
        # Stands for all that the page says of the ladder after the change.
        "promised": sha256(repr(promised).encode()).hexdigest(),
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
    """Saves exactly the previewed costs, unless the draft has changed so that the preview is no longer true."""
    previewed = zip(*(request.POST.getlist(name) for name in ("row", "was", "cost")), strict=False)
    edits = [Update(WALLET_LADDER.name, uid, {"cost": cost}, seen={"cost": was}) for uid, was, cost in previewed]

    def still_holds(now: Snapshot) -> bool:
        return _answer(draft, now, request.GET.dict()).get("promised") == request.POST.get("promised", "")

    try:
        saved = apply_proposal(
            draft,
            edits,
            made_for=request.POST.get("made_for", ""),
            still_holds=still_holds,
            author=request.user,
            reason=gettext("Goal seek"),
        )
    except Refused as refusal:
        messages.error(request, gettext("Nothing was saved. %(why)s") % {"why": refusal.problems[0].message})
        return redirect(f"{draft.url('pacing')}?{request.GET.urlencode()}")
    if saved:
        messages.success(request, gettext("The proposed costs are saved as one change set, which History can revert."))
    return redirect(draft.url("pacing", persona=request.GET.get("persona"), percent=request.GET.get("percent")))
