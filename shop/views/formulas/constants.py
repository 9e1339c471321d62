"""Trying other values for the constants. The address holds them, as ?try.NAME=VALUE, so a what-if can be sent on."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext
from django_htmx.http import replace_url

from economy.changes import Add, Problem, Refused, Update, plan_edits
from economy.formulas.order import calculation
from economy.formulas.tables import CONSTANTS, FormulaConstant
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt
from shop.actions.edit import apply_edits
from shop.actions.guards import refusal
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import findings_changed
from shop.views.base import Context, Request, draft_view, render_fragment, render_page
from shop.views.buttons import saving_button
from shop.views.formulas.moves import Moves
from shop.views.formulas.reach import reach_of_constant
from shop.views.paging import page_of
from shop.views.shipping.impact import render_impact

_TRIED = "try."
_A_PAGE = 30
_MOST_COLUMNS = 20
_MOST_CHARTS = 2
_EXAMPLES = 5
_MOST_MESSAGES = 8


@dataclass(frozen=True)
class Tried:
    constant: FormulaConstant
    value: str

    @property
    def edit(self) -> Update:
        return Update(CONSTANTS.name, self.constant.uid, {"value": self.value})


@draft_view
def constants_page(request: Request, draft: Draft) -> HttpResponse:
    """For htmx, only the part that it aims at: the list, or the answer beside it."""
    snapshot = snapshot_of(draft)
    tried, rows = _tried(snapshot, request.GET), list(snapshot[CONSTANTS])
    asked = snapshot[CONSTANTS].find(request.GET.get("name", "")) or (tried[0].constant if tried else None)
    page = page_of(request, rows, _A_PAGE, holding=rows.index(asked) if asked else 0)
    values = {each.constant.uid: each.value for each in tried}
    query = {_TRIED + each.constant.name: each.value for each in tried}
    # One that is being tried stays in the list, whatever page that is turned to.
    listed = [*page, *(each.constant for each in tried if each.constant not in page)]
    context: Context = {"page": page, "asked": asked, "query": urlencode(query)}
    part = {"constant-list": "list", "what-if": "answer"}.get(request.htmx.target or "")
    if part != "answer":
        context["constants"] = [
            (row, values.get(row.uid, row.value), reach_of_constant(snapshot, row)) for row in listed
        ]
    if part != "list":
        context |= _what_if(draft, snapshot, tried)
    response = render_page(request, draft, "shop/formulas/constants.html", context, partial=part)
    if part:
        replace_url(response, draft.url("constants", page=page.number if page.number > 1 else None, **query))
    return response


def _tried(snapshot: Snapshot, query: QueryDict) -> list[Tried]:
    asked = {name.removeprefix(_TRIED): query.get(name, "").strip() for name in query if name.startswith(_TRIED)}
    rows = (row for row in snapshot[CONSTANTS] if asked.get(row.name, row.value) != row.value)
    return [Tried(row, asked[row.name]) for row in rows]


def _what_if(draft: Draft, snapshot: Snapshot, tried: list[Tried]) -> Context:
    if not tried:
        return {}
    try:
        after = plan_edits(snapshot, [each.edit for each in tried]).after
    except Refused as refused:
        return {"tried": tried} | _first(refused.problems)
    moved = _moved(snapshot, after)
    raised, cleared = findings_changed(draft.game, snapshot, after)
    return {
        "tried": tried,
        "count": sum(len(each.changed) for each in moved),
        "moved": [(each, each.lines(min(_EXAMPLES, len(each.changed)))) for each in moved[:_MOST_CHARTS]],
        "moved_too": moved[_MOST_CHARTS:_MOST_COLUMNS],
        "raised": raised[:_MOST_MESSAGES],
        "raised_count": len(raised),
        "cleared": cleared[:_MOST_MESSAGES],
        "cleared_count": len(cleared),
    }


def _moved(before: Snapshot, after: Snapshot) -> list[Moves]:
    columns = (Moves(before, after, each.target) for step in calculation(after).steps for each in step.columns)
    return [each for each in columns if each.changed]


def _first(problems: Sequence[Problem]) -> Context:
    return {"problems": problems[:_MOST_MESSAGES], "more_problems": len(problems[_MOST_MESSAGES:])}


@draft_view
def impact(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    try:
        after = plan_edits(snapshot, [each.edit for each in _tried(snapshot, request.GET)]).after
    except Refused as refused:
        return render_fragment(request, draft, "shop/partials/problems.html", _first(refused.problems))
    above = _moved(snapshot, after)[:_MOST_CHARTS]
    return render_impact(request, draft, snapshot, after, lambda curve: any(each.draws(curve) for each in above))


@saving_button
def save(request: Request, draft: Draft) -> str:
    fields = zip(*map(request.POST.getlist, ("uid", "value", "seen")), strict=False)
    edits = [Update(CONSTANTS.name, uid, {"value": value}, {"value": seen}) for uid, value, seen in fields]
    saved = apply_edits(draft, edits, author=request.user, door=Door.PAGE, reason=request.POST.get("reason", ""))
    return gettext("Saved.") if saved else gettext("Nothing was changed")


@saving_button
def add(request: Request, draft: Draft) -> str:
    name, value = (request.POST.get(field, "").strip() for field in ("name", "value"))
    if snapshot_of(draft)[CONSTANTS].find(name):
        raise refusal(Message("There is a constant “{name}” already.", name=excerpt(name)))
    apply_edits(draft, [Add(CONSTANTS.name, {"name": name, "value": value})], author=request.user, door=Door.PAGE)
    return gettext("Saved.")
