"""Trying weights without saving: the what-if, goal seek, and applying either as one change set."""

from collections.abc import Callable
from hashlib import sha256

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from economy.changes import Problem, Refused, plan_edits
from economy.checks import Severity
from economy.checks.validation import raised_and_cleared, validate
from economy.modules.academy.circle.comparison import Comparison
from economy.modules.academy.circle.goal import seek_goal
from economy.modules.academy.circle.offers import NoSuchShop, circle_of
from economy.modules.academy.circle.subjects import category_subjects, tier_subjects
from economy.modules.academy.circle.what_if import Dial, is_dial_name, slots_dial, turned_dials
from economy.modules.academy.tables import BIOME_WEIGHTS, FLOOR_WEIGHTS, TIERS, Biome
from economy.modules.items.tables import ITEMS, Item
from economy.tables import new_uid
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.proposals import apply_proposal
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.modules.academy.circle.forms import item_field, percent_field, place_fields, search_field
from shop.views.modules.academy.circle.lab import lab_page, page_of_items
from shop.views.modules.academy.circle.tried_values import tried_values
from shop.views.paging import page_of
from shop.views.questions import Question

_DIALS_A_PAGE = 50
_MOST_ERRORS = 5
_MOST_OTHERS = 15
_LONGEST_KEPT = 500
_PLACE_AND_ITEM = ("floor", "biome", "arcane", "item")


def _placed(snapshot: Snapshot, problem: Problem) -> Message:
    row = snapshot.rows(problem.table).by_uid.get(problem.uid or "") if problem.table else None
    if row is None:
        return problem.message
    table = snapshot.tables[problem.table]
    return Message(
        "{table} › {key}: {problem}", table=table.title, key=row_title(snapshot, table, row), problem=problem.message
    )


def _trial(snapshot: Snapshot, turned: list[tuple[Dial, str]], floor: int, biome: Biome, arcane: bool) -> Context:
    """Before and after, as the page shows them. A refused value leaves every figure as it is now."""
    try:
        after, refusals = plan_edits(snapshot, [dial.turned_to(typed) for dial, typed in turned]).after, []
    except Refused as refused:
        after, refusals = snapshot, [_placed(snapshot, problem) for problem in refused.problems]
    new_values = [(dial, dial.value_in(after)) for dial, _typed in turned]
    changes = [(dial, value) for dial, value in new_values if value != dial.value]
    after = after if changes else snapshot
    raised, _cleared = raised_and_cleared(validate(snapshot), validate(after))
    comparison = Comparison(snapshot, after, floor, biome, arcane)
    new_errors = [each for each in raised if each.severity is Severity.ERROR]
    errors = repr([(each.code, each.uid) for each in new_errors]).encode()
    return {
        "comparison": comparison,
        # Stands for the odds and the errors that the page shows for after the change.
        "promised": sha256(comparison.after.chances.tobytes() + errors).hexdigest(),
        "refusals": refusals,
        "changes": changes,
        "new_errors": new_errors[:_MOST_ERRORS],
        "group_shifts": [comparison.of_group(group) for group in (*tier_subjects(after), *category_subjects(after))],
        "token": new_uid(),
    }


@draft_view
def what_if_page(request: Request, draft: Draft) -> HttpResponse:
    def answer(snapshot: Snapshot, floor: int, biome: Biome, arcane: bool, q: str) -> Context:
        turned = turned_dials(snapshot, request.GET.dict())
        typed = {dial.name: text for dial, text in turned}
        trial, circle = _trial(snapshot, turned, floor, biome, arcane), circle_of(snapshot)
        comparison: Comparison = trial["comparison"]
        # An item of weight 0 is in no pool, but its weight is just what one may want to try.
        resting = [item for item in circle.items if not item.weight]
        items = list({item.uid: item for item in (*comparison.items, *resting)}.values())
        found = page_of_items(request, snapshot, items, q)
        dials = [
            slots_dial(snapshot),
            *(Dial(snapshot, FLOOR_WEIGHTS, row) for row in circle.band(floor).values()),
            *(Dial(snapshot, BIOME_WEIGHTS, row) for row in circle.biome_rows(biome)),
            *(Dial(snapshot, TIERS, row) for row in snapshot[TIERS] if arcane),
        ]
        item_dials = [
            (Dial(snapshot, ITEMS, snapshot[ITEMS].by_uid[item.uid]), comparison.of_item(item))
            for item in found["page"]
        ]
        dial_page = page_of(request, dials, _DIALS_A_PAGE, "dials")
        dials = list(dial_page)
        shown = {dial.name for dial in dials} | {dial.name for dial, _shift in item_dials}
        dials += [dial for dial, _text in turned if dial.name not in shown]
        return {
            **trial,
            **found,
            "dials": [(dial, typed.get(dial.name, "")) for dial in dials],
            "dial_page": dial_page,
            "item_rows": [(dial, typed.get(dial.name, ""), shift) for dial, shift in item_dials],
        }

    fields = place_fields(draft) | {"q": search_field()}
    return lab_page(request, draft, "odds_what_if", fields, answer)


@draft_view
def goal_page(request: Request, draft: Draft) -> HttpResponse:
    return lab_page(request, draft, "odds_goal", _goal_fields(draft), _goal)


def _goal_fields(draft: Draft) -> dict[str, forms.Field]:
    return {"item": item_field(draft), "percent": percent_field()} | place_fields(draft)


def _goal(snapshot: Snapshot, item: Item | None, percent: float, floor: int, biome: Biome, arcane: bool) -> Context:
    if item is None:
        return {"needs_item": True}
    goal, dial = seek_goal(snapshot, item, floor, biome, arcane, percent), Dial(snapshot, ITEMS, item)
    if goal.weight is None:
        return {"goal": goal}
    trial = _trial(snapshot, [(dial, str(goal.weight))], floor, biome, arcane)
    comparison: Comparison = trial["comparison"]
    others = [comparison.of_item(other) for other in comparison.items if other.uid != item.uid]
    return trial | {
        "goal": goal,
        "achieved": comparison.of_item(item),
        "others": sorted(others, key=lambda shift: -abs(shift.change))[:_MOST_OTHERS],
        "more_others": len(others[_MOST_OTHERS:]),
        "dial": dial,
    }


@require_POST
@draft_view
def apply_what_if(request: Request, draft: Draft) -> HttpResponse:
    """After a refusal the typed values stay, beside the odds that they give now."""
    posted = request.POST.dict()

    def answer(snapshot: Snapshot, floor: int, biome: Biome, arcane: bool) -> Context:
        return _trial(snapshot, turned_dials(snapshot, posted), floor, biome, arcane)

    applied = _apply(request, draft, place_fields(draft), answer)
    kept = [] if applied else ["reason", *(name for name in posted if is_dial_name(name))]
    return _back_to(request, draft, "odds_what_if", kept)


@require_POST
@draft_view
def apply_goal(request: Request, draft: Draft) -> HttpResponse:
    """After a refusal the goal is sought again. The old weight is not offered a second time."""
    applied = _apply(request, draft, _goal_fields(draft), _goal)
    tried = {name: typed for name, typed in tried_values(request.GET).items() if not (applied and name in request.POST)}
    return _back_to(request, draft, "odds_goal", ["percent"] if applied else ["percent", "reason"], **tried)


def _back_to(request: Request, draft: Draft, view: str, kept: list[str], **tried: str) -> HttpResponse:
    query = {name: request.POST.get(name, "")[:_LONGEST_KEPT] or None for name in (*_PLACE_AND_ITEM, *kept)}
    return redirect(draft.url(view, **query, **tried))


def _apply(request: Request, draft: Draft, fields: dict[str, forms.Field], answer: Callable[..., Context]) -> bool:
    """Saves the posted dials if `answer` still comes to them, and to the odds that the page promised."""
    snapshot, posted = snapshot_of(draft), request.POST.dict()

    def still_holds(now: Snapshot) -> bool:
        question = Question(posted, **fields)
        renewed = answer(now, **question.cleaned_data) if question.is_valid() else {}
        values = {dial.name: str(value) for dial, value in renewed.get("changes", ())}
        sent = {name: value for name, value in posted.items() if is_dial_name(name)}
        return values == sent and renewed.get("promised") == posted.get("promised")

    try:
        turned = turned_dials(snapshot, posted)
        change_set = apply_proposal(
            draft,
            [dial.turned_to(typed, seen=posted.get(f"seen:{dial.name}", "")) for dial, typed in turned],
            made_for=posted.get("made_for", ""),
            still_holds=still_holds,
            author=request.user,
            reason=posted.get("reason", ""),
            # Hashed, so that any text fits. A second click finds the change set of the first.
            token=sha256(posted["token"].encode()).hexdigest()[:32] if posted.get("token") else "",
        )
    except NoSuchShop as wrong:
        messages.error(request, str(wrong.message))
        return False
    except Refused as refused:
        for problem in refused.problems[:_MOST_ERRORS]:
            messages.error(request, f"{gettext('Nothing was changed')}: {_placed(snapshot, problem)}")
        return False
    if change_set:
        messages.success(request, gettext("Applied as revision %(revision)s.") % {"revision": change_set.revision})
    return True
