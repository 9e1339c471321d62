"""Which draft an admin page is about. It is in the URL, as ?draft=, and never in the session."""

from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext_lazy

from shop.actions.permissions import may_edit, visible_drafts
from shop.models import Draft


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def drafts_of(request: HttpRequest) -> dict[str, Draft]:
    """The drafts that the user may see, by their value of ?draft=. The admin asks many times for each page."""
    if "drafts" not in vars(request):
        vars(request)["drafts"] = {str(draft.pk): draft for draft in visible_drafts(user_of(request))}
    return cast(dict[str, Draft], vars(request)["drafts"])


def asked_draft(request: HttpRequest) -> Draft | None:
    """The one that the URL names, or the list that led here; else the first."""
    asked = request.GET.get("draft") or QueryDict(request.GET.get("_changelist_filters")).get("draft")
    return drafts_of(request).get(asked) if asked else next(iter(drafts_of(request).values()), None)


def draft_of(request: HttpRequest) -> Draft:
    if (draft := asked_draft(request)) is None:
        raise Http404
    return draft


def is_editable(request: HttpRequest, draft: Draft | None) -> bool:
    known: dict[Draft | None, bool] = vars(request).setdefault("editable", {None: False})
    if draft and draft not in known:
        known[draft] = may_edit(user_of(request), draft)
    return known[draft]


class DraftChangeList(ChangeList):
    """One draft's rows, with links that stay in that draft."""

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        self._draft = draft_of(request)
        super().__init__(request, *args)

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Any]:
        self.root_queryset = self.root_queryset.filter(draft=self._draft)
        return super().get_queryset(request, exclude_parameters)

    def get_query_string(self, new_params: Any = None, remove: Any = None) -> str:
        return super().get_query_string({**(new_params or {}), "draft": self._draft.pk}, remove)


class DraftFilter(admin.SimpleListFilter):
    """Only the switch between drafts. It has no "All": rows of several drafts would look like duplicates."""

    title = gettext_lazy("draft")
    parameter_name = "draft"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self._current = str(draft_of(request).pk)
        return [(pk, f"{draft.game.name} / {draft.name}") for pk, draft in drafts_of(request).items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset

    def choices(self, changelist: Any) -> Iterator[Any]:
        for pk, title in self.lookup_choices:
            yield {"selected": pk == self._current, "query_string": f"?draft={pk}", "display": title}
