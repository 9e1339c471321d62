"""Which draft an admin page is about. It is in the address, as /admin/draft/NUMBER/, and never in the session."""

import re
from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, QueryDict
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy

from shop.actions.permissions import may_edit, visible_drafts
from shop.models import MAIN_DRAFT, Draft, StoredOwnRow, StoredRow

# Beside each game's main. An older draft's own pages lead to its admin.
_MOST_OFFERED = 20
LIST_QUERY = "_changelist_filters"
_START = re.compile("^/admin/(draft/[0-9]+/)?")


def user_of(request: HttpRequest) -> User:
    return cast("User", request.user)


def drafts_of(request: HttpRequest) -> dict[str, Draft]:
    """The drafts that the user may see, by their number. The admin asks many times for each page."""
    if "drafts" not in vars(request):
        vars(request)["drafts"] = {str(draft.pk): draft for draft in visible_drafts(user_of(request))}
    return cast("dict[str, Draft]", vars(request)["drafts"])


def asked_draft(request: HttpRequest) -> Draft | None:
    """The one that the address names, else the first. None for someone who is in no game."""
    if "draft" not in vars(request):
        drafts, named = drafts_of(request), _in_query(request) or _in_path(request)
        # One can sign out from the page of a draft that is gone.
        if named and named not in drafts and not request.path.endswith("/logout/"):
            raise Http404
        vars(request)["draft"] = _owner_of_row(request) or drafts.get(named) or next(iter(drafts.values()), None)
    return cast("Draft | None", vars(request)["draft"])


def draft_of(request: HttpRequest) -> Draft:
    if (draft := asked_draft(request)) is None:
        raise Http404
    return draft


def moved_address(request: HttpRequest, draft: Draft) -> str | None:
    """The address with the draft in its path, where it has one in its query, or another draft than its row's."""
    if not _in_query(request) and _in_path(request) in ("", str(draft.pk)):
        return None
    query = _without_draft(request.GET)
    if list_query := _without_draft(QueryDict(query.pop(LIST_QUERY, [""])[-1])):
        query[LIST_QUERY] = list_query.urlencode()
    page = reverse("admin:index", args=[draft.pk]) + escape_uri_path(_START.sub("", request.path))
    return f"{page}?{query.urlencode()}" if query else page


def is_editable(request: HttpRequest, draft: Draft | None) -> bool:
    known: dict[Draft | None, bool] = vars(request).setdefault("editable", {None: False})
    if draft and draft not in known:
        known[draft] = may_edit(user_of(request), draft)
    return known[draft]


def _in_path(request: HttpRequest) -> str:
    return str(request.resolver_match.kwargs.get("draft_id", "")) if request.resolver_match else ""


def _in_query(request: HttpRequest) -> str:
    """The switch between drafts names one so, and so do the addresses of version 1.0.0."""
    return request.GET.get("draft") or QueryDict(request.GET.get(LIST_QUERY)).get("draft") or ""


def _without_draft(query: QueryDict) -> QueryDict:
    rest = query.copy()
    rest.pop("draft", None)
    return rest


def row_asked_for(request: HttpRequest) -> StoredRow | StoredOwnRow | None:
    """The one whose number is in the address, in whichever draft it is."""
    if "row" not in vars(request):
        match = request.resolver_match
        model = getattr(getattr(match and match.func, "model_admin", None), "model", object)
        number = match.kwargs.get("object_id", "") if match else ""
        is_row = issubclass(model, StoredRow | StoredOwnRow) and re.fullmatch("[0-9]{1,18}", number)
        vars(request)["row"] = cast("Any", model).objects.filter(pk=number).first() if is_row else None
    return cast("StoredRow | StoredOwnRow | None", vars(request)["row"])


def _owner_of_row(request: HttpRequest) -> Draft | None:
    stored = row_asked_for(request)
    return drafts_of(request).get(str(stored.draft_id)) if stored else None


class DraftFilter(admin.SimpleListFilter):
    """Only the switch between drafts. It has no "All": rows of several drafts would look like duplicates."""

    title = gettext_lazy("draft")
    parameter_name = "draft"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self._current = str(draft_of(request).pk)
        self._table = model_admin.table_query(request)
        drafts = drafts_of(request)
        newest = sorted(drafts, key=int)[-_MOST_OFFERED:]
        return [
            (pk, f"{draft.game.name} / {draft.name}")
            for pk, draft in drafts.items()
            if pk in (self._current, *newest) or draft.name == MAIN_DRAFT
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset

    def choices(self, changelist: Any) -> Iterator[Any]:
        for pk, title in self.lookup_choices:
            yield {
                "selected": pk == self._current,
                "query_string": f"?{urlencode({**self._table, 'draft': pk})}",
                "display": title,
            }
