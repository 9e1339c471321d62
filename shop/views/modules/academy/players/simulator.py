"""The simulator. Its answer is streamed: progress first, then the outcome. It holds no lock and keeps nothing."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.simulate.obstacles import obstacles
from economy.modules.academy.simulate.outcome import PERCENTILES, Milestone, Outcome
from economy.modules.academy.simulate.plan import CannotSimulate
from economy.modules.academy.simulate.report import FLOW_LABELS, balance_charts, pace_chart, sheet_rows
from economy.modules.academy.simulate.running import MOST_PLAYER_RUNS, Simulation
from economy.modules.academy.simulate.tables import PERSONAS
from economy.modules.academy.simulate.targets import TARGET_PLAYERS, TARGET_SEED
from economy.text.messages import Message, Wording, names_cut_to
from shop.models import Draft
from shop.sheets.writing import CSV_TYPE, csv_bytes
from shop.snapshots import snapshot_of
from shop.views.base import LONGEST_NAME_SHOWN, Request, attachment, draft_view, render_page
from shop.views.modules.academy.players.forms import persona_field
from shop.views.questions import Question, WholeField

_TEMPLATE = "shop/modules/academy/players/simulator.html"
_SECONDS_BETWEEN_REPORTS = 0.15
_MOST_LINES = 100
_MOST_BANDS = 3


def _question(request: Request, draft: Draft) -> Question:
    return Question(
        request.GET,
        persona=persona_field(draft),
        players=WholeField(1, MOST_PLAYER_RUNS, label=_("How many players"), initial=TARGET_PLAYERS),
        runs=WholeField(1, MOST_PLAYER_RUNS, label=_("Runs each"), initial=600),
        seed=WholeField(0, LARGEST_SEED, label=_("Seed"), initial=TARGET_SEED),
    )


def _simulation(request: Request, draft: Draft) -> Simulation | list[str]:
    """Or what is wrong with the question."""
    question = _question(request, draft)
    try:
        return question.problems() or Simulation(snapshot_of(draft), **question.cleaned_data)
    except CannotSimulate as refusal:
        return [str(refusal.message)]


@draft_view
def simulator_page(request: Request, draft: Draft) -> HttpResponse:
    return _page(request, draft)


def _page(request: Request, draft: Draft, status: int = 200) -> HttpResponse:
    snapshot = snapshot_of(draft)
    context = {"question": _question(request, draft), "has_personas": bool(snapshot[PERSONAS])}
    return render_page(request, draft, _TEMPLATE, context, status=status)


@draft_view
def stream(request: Request, draft: Draft) -> HttpResponseBase:
    """One JSON document a line: {"done": 0.4} any number of times, then {"html": …}."""
    simulation, language = _simulation(request, draft), translation.get_language()
    if isinstance(simulation, list):
        html = render_to_string("shop/partials/problems.html", {"problems": simulation})
        return HttpResponse(_line(html=html), "application/x-ndjson", status=400)

    def lines() -> Iterator[str]:
        reported = 0.0
        for done in _considerately(simulation):
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                yield _line(done=done)
        context = _shown(simulation.outcome) | {"draft": draft, "query": request.GET.urlencode()}
        with translation.override(language), names_cut_to(LONGEST_NAME_SHOWN):
            html = render_to_string("shop/modules/academy/players/outcome.html", context)
        yield _line(html=html)

    # The second header asks nginx not to hold the lines back.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(lines(), "application/x-ndjson", headers=headers)


def _line(**document: object) -> str:
    return json.dumps(document) + "\n"


def _considerately(simulation: Simulation) -> Iterator[float]:
    for done in simulation.play():
        # Hands the interpreter to any thread that is saving a colleague's edit.
        time.sleep(0)
        yield done


@draft_view
def download(request: Request, draft: Draft) -> HttpResponse:
    simulation = _simulation(request, draft)
    if isinstance(simulation, list):
        return _page(request, draft, status=400)
    for _done in _considerately(simulation):
        pass
    name = f"{draft.game.slug}-{draft.name}-{simulation.outcome.plan.persona.id}.csv"
    return attachment(csv_bytes(sheet_rows(simulation.outcome)), name, CSV_TYPE)


@dataclass(frozen=True)
class Reach:
    """A milestone as a table's line shows it. Runs and days are at the three percentiles."""

    percent: str
    runs: list[int | None]
    days: list[int | None]


def _reach(outcome: Outcome, milestone: Milestone) -> Reach:
    runs = [milestone.runs(percent) for percent in PERCENTILES]
    return Reach(_share(milestone.reached), runs, [outcome.day_of(run) for run in runs])


def _share(share: float) -> str:
    """Only nobody is 0% and only everybody is 100%."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _shown(outcome: Outcome) -> dict[str, Any]:
    plan = outcome.plan
    return {
        "outcome": outcome,
        "persona": plan.persona,
        "headlines": [(title, _reach(outcome, milestone)) for title, milestone in _headlines(outcome)],
        "steps": [(row, _reach(outcome, outcome.steps[row.step])) for row in plan.steps_on_sale[:_MOST_LINES]],
        "basics": [
            (item, price, _reach(outcome, outcome.affordable[item.id]), _reach(outcome, outcome.owned[item.id]))
            for item, price in plan.basics[:_MOST_LINES]
        ],
        "obstacles": [(each, "" if each.share is None else _share(each.share)) for each in obstacles(outcome)],
        "pace_chart": pace_chart(outcome),
        "balance_charts": balance_charts(outcome),
        "currencies": [(Message("Ochl"), _ledger(outcome, "ochl")), (Message("Gold"), _ledger(outcome, "gold"))],
    }


def _headlines(outcome: Outcome) -> Iterator[tuple[Wording, Milestone]]:
    steps = outcome.plan.steps_on_sale
    if steps:
        yield Message("Wallet step {step}", step=steps[0].step), outcome.steps[steps[0].step]
    band_ends = [list(rows)[-1] for _, rows in groupby(steps[1:], lambda row: row.band)]
    for row in band_ends[-_MOST_BANDS:]:
        yield (
            Message("All of band {band} (step {step})", step=row.step, band=row.band or "—"),
            outcome.steps[row.step],
        )
    if owned := list(outcome.owned.values()):
        yield Message("The first basic"), owned[0]
        yield Message("Every basic"), owned[-1]


def _ledger(outcome: Outcome, currency: str) -> dict[str, Any]:
    """(label, the average player's amount, the percentage of all that came in) for sources, sinks and the rest."""
    sources, sinks = (outcome.flows()[f"{currency}_{side}"] for side in ("source", "sink"))
    income = sum(sources.values())

    def line(label: Wording, amount: int) -> tuple[Wording, int, int]:
        return label, round(amount / outcome.players), round(100 * amount / income) if income else 0

    return {
        "sources": [line(FLOW_LABELS[name], amount) for name, amount in sources.items()],
        "sinks": [
            *(line(FLOW_LABELS[name], amount) for name, amount in sinks.items()),
            line(Message("Left in hand"), income - sum(sinks.values())),
        ],
    }
