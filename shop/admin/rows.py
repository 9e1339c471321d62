"""The admin of every table in the registry. It never saves a model: it hands edits to the write path."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from economy.changes import Delete, Edit, Refused, plan_edits
from economy.tables.row_titles import row_title
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Message, Wording
from shop.actions.edit import apply_edits
from shop.actions.rule_guard import require_role_for_rules
from shop.admin import lists
from shop.admin.drafts import DraftFilter, asked_draft, draft_of, drafts_of, is_editable, user_of
from shop.admin.forms import REASON, row_form
from shop.admin.sheets import SheetsMixin
from shop.models import Door, Draft, StoredRow
from shop.snapshots import snapshot_of
from shop.versions import draft_findings, findings_changed
from shop.views.base import Context

_MOST_MESSAGES = 5
_MOST_LISTED = 100


class RowAdmin(SheetsMixin, admin.ModelAdmin[Any]):
    change_list_template = "admin/shop/rows.html"
    change_form_template = "admin/shop/row.html"
    delete_selected_confirmation_template = "admin/shop/delete_rows.html"
    show_facets = admin.ShowFacets.NEVER

    def table_of(self, request: HttpRequest) -> Table[Row]:
        return snapshot_of(draft_of(request)).tables[self.model.declared.name]

    def table_query(self, request: HttpRequest) -> dict[str, str]:
        """What an address needs beside the model to name the table."""
        return {}

    def has_module_permission(self, request: HttpRequest) -> bool:
        """Whether the admin's index lists the table."""
        draft = asked_draft(request) if user_of(request).is_authenticated else None
        return draft is not None and self.model.declared.module in snapshot_of(draft).modules

    def has_view_permission(self, request: HttpRequest, obj: StoredRow | None = None) -> bool:
        return user_of(request).is_authenticated and bool(drafts_of(request))

    def has_change_permission(self, request: HttpRequest, obj: StoredRow | None = None) -> bool:
        return is_editable(request, asked_draft(request))

    def has_delete_permission(self, request: HttpRequest, obj: StoredRow | None = None) -> bool:
        return self.has_change_permission(request, obj) and not self.model.declared.permanent_rows

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_delete_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[StoredRow]:
        return super().get_queryset(request).filter(draft=draft_of(request))

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return lists.key_order(self.model.declared)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        draft = draft_of(request)
        return lists.list_columns(snapshot_of(draft), self.table_of(request), draft_findings(draft))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        table = self.table_of(request)
        return [DraftFilter, *lists.list_filters(table, list(snapshot_of(draft_of(request))[table]))]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["extra", *lists.searched_fields(self.model.declared)]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[StoredRow], search_term: str) -> Any:
        return super().get_search_results(request, queryset, unicodedata.normalize("NFC", search_term))

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        context = self._context(request) | {"title": self.table_of(request).title}
        try:
            return super().changelist_view(request, context | (extra_context or {}))
        except Refused as refusal:
            return self._refused(request, refusal)

    def get_form(self, request: HttpRequest, obj: StoredRow | None = None, change: bool = False, **_: Any) -> Any:
        return row_form(draft_of(request), self.table_of(request).name, user_of(request))

    def get_fieldsets(self, request: HttpRequest, obj: StoredRow | None = None) -> Any:
        data = [column.name for column in self.table_of(request).data_columns]
        return [(None, {"fields": data}), (None, {"fields": [*PROVENANCE, REASON]})]

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        stored = self.get_object(request, object_id) if object_id else None
        draft = draft_of(request)
        if stored and request.method == "GET" and not self.has_change_permission(request, stored):
            return redirect(draft.url("table", self.table_of(request).name, row=stored.uid))
        own = [finding for finding in draft_findings(draft) if stored and finding.uid == stored.uid]
        shown = {"own": own, "row_title": stored and self._title(request, stored)}
        return super().changeform_view(request, object_id, form_url, self._context(request) | shown)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> StoredRow:
        self._apply(request, form.draft, [form.edit], form.cleaned_data[REASON])
        return self.get_queryset(request).get(uid=form.edit.uid)

    def _leave_to_the_write_path(self, *args: Any, **options: Any) -> Any:
        """It has saved the row by now, and its change sets are the history."""

    save_model = save_related = _leave_to_the_write_path
    construct_change_message = log_addition = log_change = log_deletions = _leave_to_the_write_path

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        rows, draft = list(objs), draft_of(request)
        try:
            plan = plan_edits(snapshot_of(draft), self._deletions(request, rows))
            require_role_for_rules(draft, plan, user_of(request), Door.ADMIN)
        except Refused as refusal:
            return [], {}, set(), _first_of([problem.message for problem in refusal.problems])
        titles = _first_of([self._title(request, row) for row in rows])
        return titles, {self.table_of(request).title: f"{len(rows):,}"}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Context | None = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refused as refusal:
            return self._refused(request, refusal)

    def delete_model(self, request: HttpRequest, obj: StoredRow) -> None:
        self._apply(request, draft_of(request), self._deletions(request, [obj]))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[StoredRow]) -> None:
        self._apply(request, draft_of(request), self._deletions(request, queryset))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Context | None = None) -> HttpResponse:
        if (stored := self.get_object(request, object_id)) is None:
            raise Http404
        return redirect(draft_of(request).url("history", table=self.table_of(request).name, row=stored.uid))

    def _apply(self, request: HttpRequest, draft: Draft, edits: Sequence[Edit], reason: str = "") -> None:
        before = snapshot_of(draft)
        apply_edits(draft, edits, author=user_of(request), door=Door.ADMIN, reason=reason)
        raised, _cleared = findings_changed(draft.game, before, snapshot_of(draft))
        for finding in raised[:_MOST_MESSAGES]:
            self.message_user(request, finding.message, finding.severity.value)

    def _refused(self, request: HttpRequest, refusal: Refused) -> HttpResponse:
        """A colleague came to use the row between the question and the yes."""
        self.message_user(request, str(refusal.problems[0].message), messages.ERROR)
        return redirect(request.get_full_path())

    def _context(self, request: HttpRequest) -> Context:
        draft = draft_of(request)
        return {"draft": draft, "findings": draft_findings(draft), **self.table_context(request)}

    def _title(self, request: HttpRequest, stored: StoredRow) -> Wording:
        return row_title(snapshot_of(draft_of(request)), self.table_of(request), stored.as_row())

    def _deletions(self, request: HttpRequest, rows: Iterable[StoredRow]) -> list[Edit]:
        table = self.table_of(request)
        return [Delete(table.name, row.uid) for row in rows]


def _first_of(things: Sequence[object]) -> list[str]:
    more = [Message("And {count:,} more.", count=len(things) - _MOST_LISTED)] if len(things) > _MOST_LISTED else []
    return [str(each) for each in (*things[:_MOST_LISTED], *more)]
