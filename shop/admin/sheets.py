"""Import and export in the admin: django-import-export's pages, on our reader, resources and write path."""

from typing import Any, cast

from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext
from import_export.admin import ImportExportMixin
from import_export.forms import ExportForm
from tablib import Dataset

from shop.actions.importing import origin_of
from shop.admin.drafts import asked_draft, draft_of, is_editable
from shop.models import Door, StoredRow
from shop.sheets.exporting import TABLE_FORMATS
from shop.sheets.resources import TableResource
from shop.snapshots import snapshot_of
from shop.views.base import Request, leave_for
from shop.views.files.importing import ImportVisit


class SheetsMixin(ImportExportMixin):  # type: ignore[misc]
    import_export_change_list_template = "admin/shop/rows_with_sheets.html"
    import_template_name = "admin/shop/import.html"
    export_template_name = "admin/shop/export.html"
    export_form_class = ExportForm
    export_formats = list(TABLE_FORMATS.values())
    resource_classes = [TableResource]

    def has_import_permission(self, request: HttpRequest) -> bool:
        return is_editable(request, asked_draft(request))

    def has_export_permission(self, request: HttpRequest) -> bool:
        return asked_draft(request) is not None

    def import_action(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        """The dashboard's form. The library's keeps the upload on disk, and its preview writes under a lock."""
        signed_in = cast("Request", request)
        visit = ImportVisit(signed_in, draft_of(request), self.table_of(request).name, Door.ADMIN)
        if visit.run():
            return leave_for(signed_in, self._url(request, "changelist"))
        if signed_in.htmx:
            response = render(request, "shop/files/preview.html", visit.context)
        else:
            frame = self.admin_site.each_context(request) | self._frame(request, gettext("Import"))
            response = render(request, self.import_template_name, frame | visit.context)
        patch_vary_headers(response, ["HX-Request"])
        return response

    # The library's second address would otherwise import by itself.
    process_import = import_action

    def export_action(self, request: HttpRequest) -> HttpResponse:
        draft_of(request)  # Not found, rather than forbidden, for another team's draft.
        try:
            return cast("HttpResponse", super().export_action(request))
        except IncorrectLookupParameters:
            return redirect(self._url(request, "changelist"))

    def init_request_context_data(self, request: HttpRequest, form: ExportForm) -> dict[str, Any]:
        form.initial["format"] = 0
        context: dict[str, Any] = super().init_request_context_data(request, form)
        return context | self._frame(request, gettext("Export"))

    def get_export_queryset(self, request: HttpRequest) -> QuerySet[StoredRow]:
        """The very rows of the list. The library would build a list of its own."""
        return cast("QuerySet[StoredRow]", self.get_changelist_instance(request).queryset)

    def get_export_resource_kwargs(self, request: HttpRequest, **kwargs: Any) -> dict[str, Any]:
        draft = draft_of(request)
        return {"snapshot": snapshot_of(draft), "table": self.table_of(request).name, "origin": origin_of(draft)}

    def get_data_for_export(self, request: HttpRequest, queryset: QuerySet[StoredRow], **kwargs: Any) -> Dataset:
        """The list's search and filters choose the rows. Cells come from the revision that a workbook names."""
        resource = TableResource(**self.get_export_resource_kwargs(request))
        chosen = set(queryset.values_list("uid", flat=True))
        return resource.export([row for row in resource.get_queryset() if row.uid in chosen])

    def get_export_filename(self, request: HttpRequest, queryset: QuerySet[StoredRow], file_format: Any) -> str:
        return f"{self.table_of(request).name}.{file_format.get_extension()}"

    def table_context(self, request: HttpRequest) -> dict[str, Any]:
        urls = {"list_url": self._url(request, "changelist"), "import_url": self._url(request, "import")}
        return {"table": self.table_of(request), **urls}

    def _url(self, request: HttpRequest, page: str) -> str:
        return reverse("admin:{}_{}_{}".format(*self.get_model_info(), page), query=self.table_query(request))

    def _frame(self, request: HttpRequest, action: str) -> dict[str, Any]:
        draft = draft_of(request)
        title = f"{action}: {self.table_of(request).title} ({draft.game.name} / {draft.name})"
        return {"opts": self.model._meta, "title": title, "action": action, **self.table_context(request)}
