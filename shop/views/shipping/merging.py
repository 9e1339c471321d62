"""The merge of another draft into this one: its conflicts, its result and that result's findings, on one page."""

from itertools import islice
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext
from django_htmx.http import HttpResponseClientRefresh

from economy.changes.merge import Answer, Merged, Side, Typed
from shop.actions.hotfixes import left_behind
from shop.actions.merging import (
    OUT_OF_DATE,
    Conflicted,
    MergePreview,
    merge_draft,
    present_base,
    preview_merge,
)
from shop.lineage.overtaking import overtaking_merge
from shop.models import Draft
from shop.versions import find_game_draft, findings_changed, findings_so_far
from shop.views.base import Request, draft_view
from shop.views.picker import one_of
from shop.views.shipping.base import refusals_into, shipping_page
from shop.views.shipping.choices import draft_choices
from shop.views.shipping.differences import differences_context
from shop.views.shipping.impact import REPORT_ASKERS, render_impact

# Each takes two of the 1,000 fields that a form may hold. The rest are answered all at once.
_MOST_CONFLICTS = 400
# Each answer brings the next conflict into view.
_MOST_UNANSWERED = 100
_MOST_LEFT_BEHIND = 200
_SIDES = {side.value: side for side in Side}


@draft_view
def merge_page(request: Request, draft: Draft) -> HttpResponse:
    problems: list[object] = []
    answers, otherwise = _answers(request), _SIDES.get(request.POST.get("otherwise", ""))
    with_release = "with_release" in request.GET
    others = [choice for choice in draft_choices(draft.game) if choice[0] != draft.name]
    box = one_of([("", gettext("The draft to merge")), *others], draft.url("version_suggestions", only="drafts"))
    context: dict[str, Any] = {"problems": problems, "others": others and box}
    if name := request.GET.get("from"):
        with refusals_into(problems):
            source = find_game_draft(draft.game, name)
            if request.method == "POST" and not request.htmx and (done := _merge(request, source, draft, problems)):
                return done
            preview = preview_merge(source, draft, answers, otherwise, with_release=with_release)
            if request.htmx.trigger in REPORT_ASKERS and preview.merged.whole:
                return render_impact(request, draft, preview.merged.plan.before, preview.merged.plan.after)
            context |= {"source": source, "seen": preview.seen, "otherwise": otherwise}
            context |= _outcome(request, draft, preview.merged, answers)
            context |= _release_context(source, draft, preview, with_release)
            if (seen := request.POST.get("seen", preview.seen)) != preview.seen:
                overtaken = overtaking_merge(source, draft, seen, answers, otherwise, with_release=with_release)
                context["overtaken"] = overtaken
                problems[:] = [OUT_OF_DATE]
    if request.htmx.trigger in REPORT_ASKERS:
        # A draft has changed under the page, and there is no result to report on.
        return HttpResponseClientRefresh()
    return shipping_page(request, draft, "shop/shipping/merge.html", context, partial="preview")


def _merge(request: Request, source: Draft, into: Draft, problems: list[object]) -> HttpResponse | None:
    with refusals_into(problems):
        try:
            change_set = merge_draft(
                source,
                into,
                author=request.user,
                answers=_answers(request),
                otherwise=_SIDES.get(request.POST.get("otherwise", "")),
                seen=request.POST.get("seen", ""),
                reason=request.POST.get("reason", ""),
                with_release="with_release" in request.GET,
            )
        except Conflicted:
            problems.append(gettext("Nothing was merged. Settle each conflict first."))
            return None
        if change_set is None:
            messages.info(request, gettext("There was nothing new to merge."))
            return redirect(into.url("drafts"))
        notice = gettext("Merged %(source)s into %(into)s. Reverting this change set takes the merge back.")
        messages.success(request, notice % {"source": source.name, "into": into.name})
        return redirect(into.url("change_set", change_set.revision))
    return None


def _answers(request: Request) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    for field in request.POST:
        kind, _, name = field.partition(" ")
        if kind == "answer":
            answers[name] = _SIDES.get(request.POST.get(field, "")) or Typed(request.POST.get(f"typed {name}", ""))
    return answers


def _release_context(source: Draft, into: Draft, preview: MergePreview, with_release: bool) -> dict[str, Any]:
    """For a hotfix: the changes of its release that `into` lacks."""
    base = present_base(source, into) if with_release else preview.base
    lacking = left_behind(base, preview.merged.plan.before)
    return {"with_release": with_release, "left_behind": lacking[:_MOST_LEFT_BEHIND], "left_count": len(lacking)}


def _outcome(request: Request, draft: Draft, merged: Merged, answers: dict[str, Answer]) -> dict[str, Any]:
    plan = merged.plan
    waiting = {
        each.name for each in islice((each for each in merged.conflicts if each.name not in answers), _MOST_UNANSWERED)
    }
    shown = [each for each in merged.conflicts if each.name in answers or each.name in waiting][:_MOST_CONFLICTS]
    context = {
        "conflicts": [(each, answers.get(each.name)) for each in shown],
        "conflict_count": len(merged.conflicts),
        "conflicts_not_shown": len(merged.conflicts) - len(shown),
        "open_count": len(merged.open_conflicts),
    }
    if not merged.whole:
        return context
    context |= differences_context(request, plan.before, plan.after)
    # With a conflict open the result is not known yet, so neither is what it means.
    if merged.open_conflicts:
        return context
    result = findings_so_far(draft.game, plan.after)
    raised, cleared = findings_changed(draft.game, plan.before, plan.after)
    new = {each.name for each in raised}
    return {
        **context,
        "result": result,
        "new_findings": raised,
        "old_findings": [each for each in (*result.errors, *result.warnings) if each.name not in new],
        "mended_count": len(cleared),
    }


urlpatterns = [path("drafts/merge/", merge_page, name="merge")]
