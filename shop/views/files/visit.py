"""What the pages that take a file share: reading it as corrected, and the preview before anything is written.

The browser keeps the file and sends it again with each correction and with the confirmation, so the server need
hold nothing in between.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from economy.changes import Plan
from economy.tables import new_uid
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt, listing
from shop.actions.importing import ImportRefused, PreviewOutdated
from shop.sheets.cells import MEGABYTE, MOST_BYTES, Book, UnreadableFile, WrongOption
from shop.sheets.options import WHOLE_GAME, ImportOptions
from shop.sheets.proposal import Proposal
from shop.views.base import Request
from shop.views.files.corrections import posted_corrections, sheet_controls, sheets_asked_for, spare_sheets
from shop.views.files.formulas import formulas_preview, posted_formula_choices
from shop.views.files.last_preview import keep_preview, take_preview, upload_mark
from shop.views.files.new_tables import is_mostly_new, new_tables_preview, posted_new_tables
from shop.views.files.preview import back_at_download_preview, problems_preview
from shop.views.files.uploads import uploaded_book

_MAY_SLIP = re.compile(r":(header_row|skip_rows|sheet)$|^sheet_is:")

# In place of a table's name: each sheet becomes one.
_NEW_TABLES = "+"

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
        self._earlier: Proposal | None = None
        # PostgreSQL stores no NUL, and no browser sends one.
        self._posted: Mapping[str, str] = {name: request.POST.get(name, "").replace("\0", "") for name in request.POST}
        known = (*snapshot.active_tables, WHOLE_GAME)
        self._asks_for_new_tables = table == _NEW_TABLES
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
        uploads = self._request.FILES.getlist("import_file")
        mark = self._request.user.pk, self._request.path, upload_mark(uploads, self._posted)
        self._earlier = take_preview(self._snapshot, mark)
        try:
            book = self._earlier.book if self._earlier else uploaded_book(uploads, self._posted)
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
        if proposal.snapshot is self._snapshot:
            keep_preview(proposal, mark)
        return None

    def _as_corrected(self, book: Book) -> Proposal:
        """A slip in a row number or a sheet that is gone must not cost the designer the other corrections."""
        attempts = (self._posted, {name: value for name, value in self._posted.items() if not _MAY_SLIP.search(name)})
        for posted in attempts:
            try:
                return self._with_or_without_new_tables(book, self._options(posted))
            except WrongOption as wrong:
                self.context["refusal"] = wrong.message
        raise UnreadableFile(self.context["refusal"])

    def _with_or_without_new_tables(self, book: Book, options: ImportOptions) -> Proposal:
        """Until the designer has said which, tables are proposed where little or nothing else would be read."""
        moving_in = replace(options, table=WHOLE_GAME, new_tables=True)
        if self._table not in (None, WHOLE_GAME):
            return self._propose(book, options)
        if "new_tables" in self._posted:
            return self._propose(book, moving_in if self._posted["new_tables"] else options)
        if self._asks_for_new_tables or is_mostly_new(book, self._snapshot):
            return self._propose(book, moving_in)
        proposal = self._propose(book, options)
        if proposal.parts or any(problem.table in self._snapshot.tables for problem in proposal.problems):
            return proposal
        self.context["unrecognised"] = self._table is None
        return self._propose(book, moving_in)

    def _options(self, posted: Mapping[str, str]) -> ImportOptions:
        if self._table == WHOLE_GAME:
            posted = {**posted, **{f"{table}:sheet": sheet for table, sheet in sheets_asked_for(posted).items()}}
        corrections = {name: posted_corrections(posted, name) for name in self._snapshot.tables}
        slips: list[Message] = []
        new_table_corrections = posted_new_tables(posted.get("new_table_corrections", ""), slips)
        if slips:
            self.context["refusal"] = slips[0]
        return ImportOptions(
            self._table,
            "replace" in posted,
            "overwrite" in posted,
            corrections,
            put_back=frozenset(self._request.POST.getlist("put_back")),
            new_table_corrections=new_table_corrections,
            new_columns="new_columns" in posted,
            widen_types="widen_types" in posted,
            formulas=True,
            formula_choices=posted_formula_choices(self._request.POST),
        )

    def _preview(self, proposal: Proposal) -> None:
        plan, page = proposal.plan(), self._posted.get("page")
        unknown = (
            (part.table, heading) for part in proposal.parts if part.table.customisable for heading in part.unknown
        )
        offers_sheets = proposal.table == WHOLE_GAME and not proposal.options.new_tables
        self.context |= {
            "proposal": proposal,
            "whole_game": proposal.table == WHOLE_GAME,
            "sheets": list(sheet_controls(proposal, self._posted)),
            "spare_sheets": list(spare_sheets(proposal)) if offers_sheets else [],
            "new_headers": listing((f"{table.title} › {excerpt(heading.title, 30)}" for table, heading in unknown), 10),
            "left_out": listing((f"{excerpt(path, 80)} ({why})" for path, why in proposal.book.left_out.items()), 200),
            "troubled": {problem.table for problem in proposal.problems},
            "could_widen": any(problem.option == "--widen-types" for problem in proposal.problems),
            "token": new_uid(),
            **new_tables_preview(proposal),
            **formulas_preview(proposal),
            **back_at_download_preview(proposal),
            **(self._changes(proposal, plan, page) if plan else problems_preview(proposal, page)),
        }
