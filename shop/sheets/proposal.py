"""What a file would do to a snapshot."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from operator import is_

from economy.changes import Add, Edit, Plan, Problem, Refused, Update, plan_edits
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt
from shop.sheets.back_at_download import BackAtDownload
from shop.sheets.cells import Book
from shop.sheets.live_formulas.offer import FormulaOffer
from shop.sheets.moving_in.edits import in_terms_of_the_sheet
from shop.sheets.moving_in.proposed import ProposedTable
from shop.sheets.options import ImportOptions
from shop.sheets.part import Part
from shop.sheets.past import Past
from shop.sheets.problems import FileProblem

_EDITS_HASHED_AT_ONCE = 1000


@dataclass
class Proposal:
    """What a file would do to `snapshot`. Until `plan` has run, `problems` lacks those across rows and tables."""

    snapshot: Snapshot
    book: Book
    options: ImportOptions
    # A table's name or WHOLE_GAME; None when the file does not tell.
    table: str | None
    # Set when the workbook came from this draft, so that only its own changes apply.
    exported: Snapshot | None
    past: Past = field(default_factory=Past)
    parts: list[Part] = field(default_factory=list)
    new_tables: list[ProposedTable] = field(default_factory=list)
    formula_offers: list[FormulaOffer] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    _refusals_added: bool = False
    # Once `plan` has run without a refusal.
    planned: Plan | None = None

    @property
    def table_names(self) -> list[str]:
        """Those that are read, and then those that are made."""
        return [*(part.table.name for part in self.parts), *(table.name for table in self.new_tables)]

    @property
    def ignored_sheets(self) -> list[str]:
        used = {part.sheet.name for part in self.parts}
        used |= {table.sheet.name for table in self.new_tables} | {problem.table or "" for problem in self.problems}
        return [name for name in self.book.visible if name not in used] if self.parts or self.new_tables else []

    @property
    def back_at_download(self) -> list[BackAtDownload]:
        return [back for part in self.parts for back in part.comparison.back_at_download]

    @property
    def origin_note(self) -> Message | None:
        if (origin := self.book.origin) is None:
            return None
        if self.exported is None:
            return Message(
                "Exported from {draft} at r{revision}, and read as an ordinary file: every cell that differs applies.",
                draft=excerpt(origin.draft),
                revision=origin.revision,
            )
        return Message(
            "Exported from this draft at r{revision}, so only the cells changed in the file apply.",
            revision=origin.revision,
        )

    @property
    def counts(self) -> dict[str, int]:
        """All 0 when the file is refused."""
        comparisons = [] if self.problems else [part.comparison for part in self.parts]
        names = ("created", "updated", "unchanged", "deleted")
        counts = {name: sum(getattr(comparison, name) for comparison in comparisons) for name in names}
        counts["created"] += 0 if self.problems else sum(len(table.rows) for table in self.new_tables)
        more = 0 if self.problems else sum(part.more_updated for part in self.parts)
        return counts | {"updated": counts["updated"] + more, "unchanged": counts["unchanged"] - more}

    @cached_property
    def fingerprint(self) -> str:
        """Of the edits and the rows that they touch: equal fingerprints mean equal previews."""

        def described(edit: Edit) -> object:
            row = self.snapshot.by_uid(edit.table).get(edit.uid)
            wanted = (dict(edit.values), edit.row_order, edit.overrides) if isinstance(edit, Add | Update) else None
            return edit.table, wanted, row and (row.uid, row.cells())

        digest = sha256()
        for start in range(0, len(self.edits), _EDITS_HASHED_AT_ONCE):
            edits = list(map(described, self.edits[start : start + _EDITS_HASHED_AT_ONCE]))
            # Sorted, because neither a form's fields nor PostgreSQL's JSON keep their order.
            digest.update(json.dumps(edits, sort_keys=True, default=repr, check_circular=False).encode())
        return digest.hexdigest()

    def may_start_from(self, earlier: "Proposal") -> bool:
        """Not for a download: how that is read also depends on the draft's history."""
        same_question = earlier.snapshot is self.snapshot and earlier.options.replace == self.options.replace
        return same_question and earlier.book is self.book and not self.book.origin and not earlier.problems

    def take_over_plan(self, earlier: "Proposal") -> None:
        if len(self.edits) == len(earlier.edits) and all(map(is_, self.edits, earlier.edits)):
            self.planned, self.fingerprint = earlier.planned, earlier.fingerprint

    def plan(self) -> Plan | None:
        """None when the file is refused; `problems` then has every reason."""
        if not (self._refusals_added or self.planned):
            try:
                self.planned = plan_edits(self.snapshot, self.edits)
            except Refused as refused:
                self.add_refusals(refused.problems)
        return None if self.problems else self.planned

    def add_refusals(self, refusals: Iterable[Problem]) -> None:
        self._refusals_added = True
        rows = {uid: row for part in self.parts for uid, row in part.comparison.row_by_uid.items()}
        # A column that is refused as a whole would otherwise be missed again in every new row.
        whole = {(problem.table, problem.column) for problem in self.problems if problem.row is None}
        whole |= {(part.table.name, h.near.name) for part in self.parts for h in part.header.headings if h.near}
        for refusal in refusals:
            if problem := in_terms_of_the_sheet(refusal, self.new_tables):
                self.problems.append(problem)
                continue
            row = rows.get(refusal.uid or "")
            if row and (refusal.column in row.bad or (refusal.table, refusal.column) in whole):
                continue
            number = row.number if row else None
            problem = FileProblem(refusal.message, refusal.table or None, number, refusal.column, refusal.value)
            self.problems.append(problem)
        order = {name: place for place, name in enumerate(self.table_names)}
        self.problems.sort(key=lambda problem: (order.get(problem.table or "", -1), problem.row or 0))
