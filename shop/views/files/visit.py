"""What the pages that take a file share: reading it as corrected, and the preview before anything is written.

The browser keeps the file and sends it again with each correction and with the confirmation, so the server holds
nothing in between.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from economy.changes import Plan
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.importing import ImportRefused, PreviewOutdated
from shop.sheets.cells import MEGABYTE, MOST_BYTES, Book, UnreadableFile, WrongOption
from shop.sheets.opening import open_book
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal
from shop.views.base import Request
from shop.views.files.corrections import SheetControls, posted_corrections, sheets_asked_for, spare_sheets
from shop.views.files.preview import back_at_download_preview, problems_preview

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


class FileVisit(ABC):
    """One request to such a page."""

    def __init__(self, request: Request, snapshot: Snapshot, table: str) -> None:
        self._request, self._snapshot = request, snapshot
        # PostgreSQL stores no NUL, and no browser sends one.
        self._posted: Mapping[str, str] = {name: request.POST.get(name, "").replace("\0", "") for name in request.POST}
        known = (*snapshot.active_tables, WHOLE_GAME)
        # Once recognised, a table stays chosen however the headers are corrected.
        self._table = next((name for name in (table, self._posted.get("recognised")) if name in known), None)
        self.context: dict[str, Any] = {
            "tables": snapshot.active_tables.values(),
            "asked_table": table,
            "encodings": ENCODINGS,
            "most_bytes": MOST_BYTES,
            "most_megabytes": MOST_BYTES // MEGABYTE,
            "posted": self._posted,
        }

    @abstractmethod
    def _propose(self, book: Book, options: ImportOptions) -> Proposal: ...

    @abstractmethod
    def _confirm(self, proposal: Proposal) -> str | None:
        """The address of what it wrote, if it did. Raises PreviewOutdated or ImportRefused."""

    @abstractmethod
    def _changes(self, proposal: Proposal, plan: Plan, page: str | None) -> dict[str, object]: ...

    def run(self) -> str | None:
        """The address of what was written, if this request confirmed it. Otherwise `context` holds the preview."""
        if self._request.method != "POST":
            return None
        upload = self._request.FILES.get("import_file")
        if upload is None:
            self.context["refusal"] = Message("Choose a file.")
            return None
        try:
            book = open_book(upload.name or "", upload.read(MOST_BYTES + 1), self._posted.get("encoding") or None)
            proposal = self._as_corrected(book)
        except UnreadableFile as unreadable:
            self.context["refusal"] = unreadable.message
            return None
        if "confirm" in self._posted and "refusal" not in self.context:
            try:
                if address := self._confirm(proposal):
                    return address
            except PreviewOutdated as outdated:
                proposal, self.context["outdated"] = outdated.proposal, True
            except ImportRefused as refused:
                proposal = refused.proposal
        self._preview(proposal)
        return None

    def _as_corrected(self, book: Book) -> Proposal:
        """A slip in a row number or a sheet that is gone must not cost the designer the other corrections."""
        attempts = (self._posted, {name: value for name, value in self._posted.items() if not _MAY_SLIP.search(name)})
        for posted in attempts:
            try:
                return self._propose(book, self._options(posted))
            except WrongOption as wrong:
                self.context["refusal"] = wrong.message
        raise UnreadableFile(self.context["refusal"])

    def _options(self, posted: Mapping[str, str]) -> ImportOptions:
        if self._table == WHOLE_GAME:
            posted = {**posted, **{f"{table}:sheet": sheet for table, sheet in sheets_asked_for(posted).items()}}
        corrections = {name: posted_corrections(posted, name) for name in self._snapshot.tables}
        put_back = frozenset(self._request.POST.getlist("put_back"))
        return ImportOptions(self._table, "replace" in posted, "overwrite" in posted, corrections, put_back=put_back)

    def _preview(self, proposal: Proposal) -> None:
        plan, page = proposal.plan(), self._posted.get("page")
        filled_first = sorted(proposal.parts, key=lambda part: not part.body.rows)
        self.context |= {
            "proposal": proposal,
            "whole_game": proposal.table == WHOLE_GAME,
            "sheets": [SheetControls(part, self._posted, self._snapshot.declared) for part in filled_first],
            "spare_sheets": list(spare_sheets(proposal)) if proposal.table == WHOLE_GAME else [],
            "troubled": {problem.table for problem in proposal.problems},
            "token": new_uid(),
            **back_at_download_preview(proposal),
            **(self._changes(proposal, plan, page) if plan else problems_preview(proposal, page)),
        }
