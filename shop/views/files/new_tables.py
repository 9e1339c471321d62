"""The sheets that become tables: what the page shows of them, and the corrections that it sends back.

With 150 tables there is no room for a field each, so new-tables.js draws the controls of one table at a time and
sends every correction in one field, as JSON.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from openpyxl.utils import get_column_letter
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from economy.tables.column_types import TYPE_BY_NAME
from economy.tables.own_tables import OWN_COLUMNS
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, excerpt, listing
from shop.sheets.cells import Book, WrongOption
from shop.sheets.moving_in.proposed import ProposedColumn, ProposedTable
from shop.sheets.options import NewColumnCorrections, NewTableCorrections
from shop.sheets.proposal import Proposal
from shop.sheets.vocabulary import table_named, word_of
from shop.views.definable import referable_tables
from shop.views.files.corrections import row_number, rows_to_skip, skipped_runs

_LONGEST_SAMPLE = 30
_MOST_SKIPPED_RUNS = 50
_COLUMN_FIELDS = ("index", "header", "name", "type", "entry_type", "references", "suggested", "none_mark", "help")


class _Sent(BaseModel):
    skip: bool = False
    title: str = ""
    header_row: str = ""
    skip_rows: str = ""
    keep_comments: bool = False
    key: list[Annotated[int, Field(ge=0)]] | None = None
    columns: dict[int, NewColumnCorrections] = {}


_SENT = TypeAdapter(dict[str, _Sent])


def posted_new_tables(text: str, slips: list[Message]) -> dict[str, NewTableCorrections]:
    """By sheet. A slip in a row number is added to `slips`, and costs no other correction."""
    try:
        sent = _SENT.validate_json(text or "{}")
    except ValidationError:
        slips.append(Message("The corrections did not arrive whole. Reload the page."))
        return {}
    return {sheet: _corrections(sheet, each, slips) for sheet, each in sent.items()}


def _corrections(sheet: str, sent: _Sent, slips: list[Message]) -> NewTableCorrections:
    header_row, skip_rows = None, frozenset[int]()
    try:
        header_row = row_number(sent.header_row.strip() or None, least=0)
        skip_rows = rows_to_skip(sent.skip_rows)
    except WrongOption as wrong:
        slips.append(Message("{item}: {problem}", item=excerpt(sheet), problem=wrong.message))
    return NewTableCorrections(
        sent.skip, sent.title.strip() or None, header_row, skip_rows, sent.keep_comments, sent.key, sent.columns
    )


def is_mostly_new(book: Book, snapshot: Snapshot) -> bool:
    """Whether it is a team's own set of tables, and not one that is known with a few notes beside it."""
    own = {word_of(word) for table in snapshot.tables.values() if table.own for word in (table.name, table.title)}
    named = [table_named(name) or (word_of(name) in own) for name in book.visible]
    return not book.origin and OWN_COLUMNS.name not in named and named.count(False) > max(1, len(named) / 2)


@dataclass(frozen=True)
class Candidate:
    """A line in the list of new tables."""

    sheet: str
    # None for a sheet that is left out, or that could not be read.
    table: ProposedTable | None
    problems: int = 0
    left_out: bool = False

    @property
    def doubts(self) -> int:
        return len(self.table.doubts) + sum(bool(each.doubts) for each in self.table.columns) if self.table else 0

    @property
    def key(self) -> str:
        headers = {each.index: each.header or each.name for each in self.table.columns} if self.table else {}
        return " + ".join(headers[index] for index in self.table.key) if self.table else ""


def new_tables_preview(proposal: Proposal) -> dict[str, object]:
    """Call it after the proposal is planned, which completes its problems."""
    candidates = sorted(_candidates(proposal), key=lambda each: (not each.problems, not each.doubts))
    if not candidates:
        return {}
    titles = {table.name: table.title for table in proposal.new_tables if len(table.key) == 1}
    titles |= {table.name: str(table.title) for table in referable_tables(proposal.snapshot)}
    types = [
        {"name": name, "label": str(each.called.label), "reads": each.reads} for name, each in TYPE_BY_NAME.items()
    ]
    tables = [_table(table) for table in proposal.new_tables]
    return {
        "candidates": candidates,
        "doubtful_count": sum(bool(each.doubts) for each in candidates),
        "reference_count": sum(bool(each.references) for table in proposal.new_tables for each in table.columns),
        "proposed": {"tables": tables, "types": types, "targets": list(titles.items())},
    }


def _candidates(proposal: Proposal) -> Iterator[Candidate]:
    if not proposal.options.new_tables:
        return
    problems = Counter(problem.table for problem in proposal.problems)
    proposed = {table.sheet.name: table for table in proposal.new_tables}
    read = {part.sheet.name for part in proposal.parts}
    for sheet in proposal.book.visible:
        if table := proposed.get(sheet):
            yield Candidate(sheet, table, problems[table.name])
        elif proposal.options.new_table_corrections.get(sheet, NewTableCorrections()).skip:
            yield Candidate(sheet, None, left_out=True)
        elif sheet not in read and problems[sheet] and sheet not in proposal.snapshot.active_tables:
            yield Candidate(sheet, None, problems[sheet])


def _table(table: ProposedTable) -> Mapping[str, object]:
    runs = (f"{first}{f'–{last}' * (last != first)} ({why})" for first, last, why in skipped_runs(table.skipped))
    return {
        "sheet": table.sheet.name,
        "title": table.title,
        "name": table.name,
        "header_row": table.header_row,
        "key": list(table.key),
        "skipped": str(listing(runs, _MOST_SKIPPED_RUNS)),
        "notes": [str(note) for note in table.notes],
        "doubts": [str(doubt) for doubt in table.doubts],
        "columns": [_column(column) for column in table.columns],
    }


def _column(column: ProposedColumn) -> Mapping[str, object]:
    samples = " · ".join(excerpt(sample, _LONGEST_SAMPLE) for sample in column.samples)
    doubts = [str(each) for each in column.doubts]
    plain = {name: getattr(column, name) for name in _COLUMN_FIELDS}
    return plain | {"letter": get_column_letter(column.index + 1), "samples": samples, "doubts": doubts}
