"""The import page, for the dashboard and the admin.

The browser keeps the file and sends it again with each correction and with the confirmation, so the server holds
nothing in between.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.utils.translation import gettext

from economy.editing import Refused
from economy.messages import Message
from economy.tables import new_uid
from shop.actions.guards import clean_reason
from shop.actions.importing import ImportRefused, PreviewOutdated, apply_import, propose_import
from shop.actions.mappings import remembered_mappings
from shop.actions.permissions import require_editor
from shop.models import ChangeSet, Door, Draft
from shop.sheets.cells import MEGABYTE, MOST_BYTES, Book, UnreadableFile, WrongOption
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, leave_for, render_page
from shop.views.files.corrections import SheetControls, posted_corrections, sheets_asked_for, spare_sheets
from shop.views.files.preview import changes_preview, problems_preview

_MAY_SLIP = re.compile(r":(header_row|skip_rows|sheet)$|^sheet_is:")

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp949": "CP949 (한국어)",
    "utf-16": "UTF-16",
    "cp1252": "CP1252 (Western)",
    "cp932": "CP932 (日本語)",
    "gb18030": "GB18030 (简体中文)",
    "cp950": "CP950 (繁體中文)",
    "cp1251": "CP1251 (Кириллица)",
    "mac-roman": "Mac Roman",
}


@draft_view
def import_page(request: Request, draft: Draft) -> HttpResponse:
    visit = ImportVisit(request, draft, request.POST.get("table", request.GET.get("table", "")), Door.IMPORT)
    if change_set := visit.run():
        one_table = visit.table in snapshot_of(draft).tables
        url = draft.url("table", visit.table) if one_table else draft.url("change_set", change_set.revision)
        return leave_for(request, url)
    return render_page(request, draft, "shop/files/import.html", visit.context, partial="preview")


def uploaded_book(upload: "UploadedFile[bytes]", encoding: str | None = None) -> Book:
    """Raises UnreadableFile."""
    return open_book(upload.name or "", upload.read(MOST_BYTES + 1), encoding)


class ImportVisit:
    """One request to an import page."""

    def __init__(self, request: Request, draft: Draft, table: str, door: Door) -> None:
        require_editor(request.user, draft)
        self._request, self._draft, self._door = request, draft, door
        # PostgreSQL stores no NUL, and no browser sends one.
        self._posted: Mapping[str, str] = {name: request.POST.get(name, "").replace("\0", "") for name in request.POST}
        tables = snapshot_of(draft).active_tables
        known = (*tables, WHOLE_GAME)
        # Once recognised, a table stays chosen however the headers are corrected.
        self.table = next((name for name in (table, self._posted.get("recognised")) if name in known), None)
        self.context: dict[str, Any] = {
            "draft": draft,
            "tables": tables.values(),
            "asked_table": table,
            "encodings": ENCODINGS,
            "most_bytes": MOST_BYTES,
            "most_megabytes": MOST_BYTES // MEGABYTE,
            "posted": self._posted,
        }

    def run(self) -> ChangeSet | None:
        """The change set, if this request confirmed the import. Otherwise `context` holds the preview."""
        if self._request.method != "POST":
            return None
        upload = self._request.FILES.get("import_file")
        if upload is None:
            self.context["refusal"] = Message("Choose a file.")
            return None
        try:
            proposal = self._propose(uploaded_book(upload, self._posted.get("encoding") or None))
        except UnreadableFile as unreadable:
            self.context["refusal"] = unreadable.message
            return None
        self.table = proposal.table
        if "confirm" in self._posted and "refusal" not in self.context:
            try:
                if change_set := self._confirm(proposal):
                    return change_set
            except PreviewOutdated as outdated:
                proposal, self.context["outdated"] = outdated.proposal, True
            except ImportRefused as refused:
                proposal = refused.proposal
            except Refused as refused:
                self.context["reason_problem"] = refused.problems[0].message
        self._preview(proposal)
        return None

    def _propose(self, book: Book) -> Proposal:
        """A slip in a row number or a sheet that is gone must not cost the designer the other corrections."""
        attempts = (self._posted, {name: value for name, value in self._posted.items() if not _MAY_SLIP.search(name)})
        for posted in attempts:
            try:
                return propose_import(self._draft, book, self._options(posted), self._request.user)
            except WrongOption as wrong:
                self.context["refusal"] = wrong.message
        raise UnreadableFile(self.context["refusal"])

    def _options(self, posted: Mapping[str, str]) -> ImportOptions:
        if self.table == WHOLE_GAME:
            posted = {**posted, **{f"{table}:sheet": sheet for table, sheet in sheets_asked_for(posted).items()}}
        corrections = {name: posted_corrections(posted, name) for name in snapshot_of(self._draft).tables}
        remembered = remembered_mappings(self._draft.game)
        return ImportOptions(self.table, "replace" in posted, "overwrite" in posted, corrections, remembered)

    def _confirm(self, proposal: Proposal) -> ChangeSet | None:
        _, change_set = apply_import(
            self._draft,
            proposal,
            author=self._request.user,
            door=self._door,
            reason=clean_reason(self._posted.get("reason", "")),
            token=self._posted.get("token", "")[:64],
            previewed=self._posted.get("fingerprint", ""),
        )
        if change_set:
            # From the change set, because the second of two clicks finds nothing left to do in the file.
            changes = change_set.changes
            added, deleted = changes.filter(before__isnull=True).count(), changes.filter(after__isnull=True).count()
            counts = {"added": added, "changed": changes.count() - added - deleted, "deleted": deleted}
            notice = gettext(
                "Imported as r%(revision)d: %(added)d added, %(changed)d changed, %(deleted)d deleted. "
                "Undo takes it back."
            )
            messages.success(self._request, notice % {"revision": change_set.revision, **counts})
        return change_set

    def _preview(self, proposal: Proposal) -> None:
        plan, page = proposal.plan(), self._posted.get("page")
        filled_first = sorted(proposal.parts, key=lambda part: not part.body.rows)
        self.context |= {
            "proposal": proposal,
            "whole_game": proposal.table == WHOLE_GAME,
            "sheets": [SheetControls(part, self._posted) for part in filled_first],
            "spare_sheets": list(spare_sheets(proposal)) if proposal.table == WHOLE_GAME else [],
            "troubled": {problem.table for problem in proposal.problems},
            "token": new_uid(),
            **(changes_preview(self._draft, proposal, plan, page) if plan else problems_preview(proposal, page)),
        }
