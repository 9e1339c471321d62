"""Who changed what, when and why; and taking a change set back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from economy.changes import Problem, Refused
from economy.tables.snapshot import Snapshot
from shop import history
from shop.actions.undo import revert, revert_cell
from shop.models import Change, ChangeSet, Door, Draft
from shop.past_definitions import deleted_tables
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, render_page
from shop.views.paging import page_of
from shop.views.picker import one_of

_CHANGE_SETS_PER_PAGE = 30
_ROWS_PER_CHANGE_SET = 8
_ROWS_PER_PAGE = 200
_MOST_PROBLEMS = 30
# No user name can hold a space, so this cannot be one.
_COMMAND_LINE = "command line"


def _select() -> forms.Select:
    return forms.Select(attrs={"class": "form-select form-select-sm"})


def _date() -> forms.DateInput:
    return forms.DateInput(attrs={"type": "date", "class": "form-control form-control-sm"})


def people_in(draft: Draft) -> list[tuple[str, str]]:
    """Those who have changed it, as the filter names and shows them."""
    names = draft.change_sets.order_by("author_name").values_list("author_name", flat=True).distinct()
    return [(name or _COMMAND_LINE, name or gettext("Command line")) for name in names]


class HistoryFilter(forms.Form):
    table = forms.ChoiceField(label=gettext_lazy("Table"), required=False, widget=_select())
    person = forms.ChoiceField(label=gettext_lazy("Person"), required=False)
    door = forms.ChoiceField(label=gettext_lazy("Made in"), required=False, widget=_select())
    since = forms.DateField(label=gettext_lazy("First day"), required=False, widget=_date())
    until = forms.DateField(label=gettext_lazy("Last day"), required=False, widget=_date())
    row = forms.CharField(required=False, widget=forms.HiddenInput)
    column = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, request: Request, draft: Draft, snapshot: Snapshot) -> None:
        super().__init__(request.GET)
        people = people_in(draft)
        self.fields["person"].widget = one_of([("", gettext("All")), *people], draft.url("people_suggestions"))
        choices: dict[str, Any] = {
            "table": [
                *((name, str(table.title)) for name, table in snapshot.active_tables.items()),
                *deleted_tables(draft, snapshot).items(),
            ],
            "person": people,
            "door": Door.choices,
        }
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = [("", gettext("All")), *choices[name]]

    def scope(self) -> history.Scope:
        return history.Scope(*(self.cleaned_data.get(name, "") for name in ("table", "row", "column")))

    def change_sets(self, draft: Draft) -> QuerySet[ChangeSet]:
        if not self.is_valid():
            return draft.change_sets.none()
        lookups = {
            "person": "author_name",
            "door": "door",
            "since": "created_at__date__gte",
            "until": "created_at__date__lte",
        }
        wanted = {lookup: value for name, lookup in lookups.items() if (value := self.cleaned_data[name])}
        if wanted.get("author_name") == _COMMAND_LINE:
            wanted["author_name"] = ""
        return self.scope().change_sets(draft).filter(**wanted)


@draft_view
def history_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    form = HistoryFilter(request, draft, snapshot)
    page: Page[ChangeSet] = page_of(request, form.change_sets(draft), _CHANGE_SETS_PER_PAGE)
    scope = form.scope()
    entries = history.entries(snapshot, page, scope, _ROWS_PER_CHANGE_SET)
    about = next((line for entry in entries for line in entry.lines), None) if scope.uid else None
    context = {"form": form, "page": page, "entries": entries, "scope": scope, "about": about}
    return render_page(request, draft, "shop/history.html", context, partial="entries")


@draft_view
def change_set_page(request: Request, draft: Draft, revision: int) -> HttpResponse:
    return _show_change_set(request, draft, get_object_or_404(draft.change_sets, revision=revision), [])


@require_POST
@draft_view
def revert_change_set(request: Request, draft: Draft, revision: int) -> HttpResponse:
    change_set = get_object_or_404(draft.change_sets, revision=revision)
    reason = request.POST.get("reason", "")
    try:
        if cell := request.POST.get("cell"):
            table, uid, column, *_ = f"{cell}//".replace("\0", "").split("/")
            change = get_object_or_404(change_set.changes, table=table, uid=uid)
            done = revert_cell(draft, change, column, author=request.user, reason=reason)
        else:
            done = revert(draft, change_set, author=request.user, reason=reason)
    except Refused as refusal:
        return _show_change_set(request, draft, change_set, list(refusal.problems))
    if done:
        messages.success(request, gettext("Reverted: %(what)s") % {"what": history.headline(snapshot_of(draft), done)})
    else:
        messages.info(request, gettext("Nothing to revert: these cells have their old values already."))
    return redirect(draft.url("history"))


def _show_change_set(request: Request, draft: Draft, change_set: ChangeSet, problems: list[Problem]) -> HttpResponse:
    page: Page[Change] = page_of(request, history.shown_changes(change_set), _ROWS_PER_PAGE)
    context = {
        "entry": history.Entry(change_set, list(history.lines(snapshot_of(draft), change_set, page)), 0),
        "page": page,
        "problems": problems[:_MOST_PROBLEMS],
        "more_problems": len(problems[_MOST_PROBLEMS:]),
    }
    return render_page(request, draft, "shop/change_set.html", context, status=409 if problems else 200)


urlpatterns = [
    path("history/", history_page, name="history"),
    path("history/<int:revision>/", change_set_page, name="change_set"),
    path("history/<int:revision>/revert/", revert_change_set, name="revert"),
]
