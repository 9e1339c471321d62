"""The one reader: a file and a snapshot in, edits and problems out. Dashboard, admin and command all call it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from economy.changes import Add, Delete, Edit
from economy.changes.planning import shaped_by
from economy.export.constants import Constants
from economy.export.definitions import withheld_definitions
from economy.export.own.layout import keeps_row_order
from economy.formulas.order import why_not_computable
from economy.formulas.tables import FORMULAS
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Key, Row, Table
from economy.tables.team_rules import CHECKS
from economy.text.messages import Message, Plural, excerpt, listing
from shop.sheets.assigning import Assigning
from shop.sheets.cells import Book, Sheet, UnreadableFile, empty_file
from shop.sheets.choosing import no_sheet_is_a_table, only_sheet, recognise_table, sheet_for
from shop.sheets.comparing import Comparer, Comparison
from shop.sheets.comparing_downloads import DownloadComparer
from shop.sheets.comparing_in_order import KeylessComparer, put_in_order
from shop.sheets.downloaded import Download, download_of
from shop.sheets.exported_checks import without_unusable_checks
from shop.sheets.headers import Header, find_header
from shop.sheets.moving_in.edits import definition_edits, row_edits
from shop.sheets.moving_in.tables import propose_tables
from shop.sheets.options import WHOLE_GAME, Corrections, ImportOptions, NewTableCorrections, headers_mark
from shop.sheets.part import Part
from shop.sheets.past import Past
from shop.sheets.problems import FileProblem
from shop.sheets.proposal import Proposal
from shop.sheets.reading import Body, read_body
from shop.sheets.recalling import recalled, with_present_columns, without_harmful_values
from shop.sheets.row_kinds import TYPES
from shop.sheets.shaping import shaping_for
from shop.sheets.with_formulas import settle_formulas


def propose(
    book: Book,
    snapshot: Snapshot,
    options: ImportOptions,
    exported: Snapshot | None = None,
    past: Past | None = None,
    earlier: Proposal | None = None,
) -> Proposal:
    """Raises WrongOption for a sheet, row or encoding that does not exist. All else is in the proposal's problems.

    What an `earlier` proposal has worked out is taken over wherever it would come out the same.
    """
    proposal = Proposal(snapshot, book, options, options.table, exported, past or Past())
    earlier = earlier if earlier and proposal.may_start_from(earlier) else None
    reader = _Reader(proposal, earlier.parts if earlier else ())
    try:
        if options.new_tables and options.table not in (None, WHOLE_GAME):
            reader.read_new_table()
        else:
            given = options.table or (WHOLE_GAME if options.new_tables else None)
            proposal.table = given or recognise_table(book, snapshot.active_tables, options)
            if proposal.table == WHOLE_GAME:
                reader.read_game()
            else:
                reader.read_table(proposal.table)
    except UnreadableFile as unreadable:
        proposal.problems.append(FileProblem.of(unreadable, proposal.table))
    settle_formulas(proposal)
    if earlier:
        proposal.take_over_plan(earlier)
    return proposal


class _Reader:
    def __init__(self, proposal: Proposal, earlier: Sequence[Part]) -> None:
        # An earlier reading's next parts, for as long as this one has gone the same way.
        self._earlier = list(earlier)
        self._proposal, self._options = proposal, proposal.options
        # The draft with the file's own columns and choices.
        self._shaped = proposal.snapshot
        self._incoming: dict[str, set[Key | None]] = {}
        self._is_ours = bool(proposal.book.origin) or proposal.book.is_export

    def read_table(self, name: str) -> None:
        self._read_all({name: sheet_for(self._proposal.book, self._shaped.tables[name], self._options)})

    def read_game(self) -> None:
        proposal, book = self._proposal, self._proposal.book
        assigning = Assigning(book, proposal.snapshot, self._options)
        self._is_ours = assigning.is_ours
        # The definitions first, since the other sheets may fill the tables and columns that they make.
        defining = proposal.snapshot.schema.defining
        first = assigning.sheets_for(self._shaped.tables[name] for name in defining)
        self._read_all({name: first[name] for name in defining if name in first})
        rest = assigning.sheets_for((each for each in self._shaped.tables.values() if not each.defines), first.values())
        # The formulas say which cells are computed. Then each table before those that refer to it.
        self._read_all({name: rest[name] for name in (FORMULAS.name, *self._shaped.tables) if name in rest})
        if self._options.new_tables:
            given, taken = self._options.new_table_corrections, {*first.values(), *rest.values()}
            left_out = taken | {name for name, corrections in given.items() if corrections.skip}
            self._move_in(book, [name for name in book.visible if name not in left_out], given)
        elif not first and not rest:
            raise no_sheet_is_a_table(book)

    def read_new_table(self) -> None:
        """As a whole game of one sheet, which has the name that was asked for."""
        proposal, title = self._proposal, self._options.table or ""
        asked = self._options.corrections.get(title, Corrections()).sheet
        sheet = proposal.book.sheet(only_sheet(proposal.book, title, asked))
        if not sheet.lines:
            raise empty_file()
        book = Book(proposal.book.name, {title: lambda: sheet})
        assigning = Assigning(book, self._shaped, replace(self._options, corrections={}))
        if found := assigning.sheets_for(self._shaped.tables.values()):
            self._read(next(iter(found)), sheet)
        else:
            self._move_in(book, [title], self._options.new_table_corrections)
        proposal.table = next(iter(proposal.table_names), title)

    def _move_in(self, book: Book, sheets: Sequence[str], given: Mapping[str, NewTableCorrections]) -> None:
        proposal = self._proposal
        proposal.new_tables, problems = propose_tables(book, sheets, self._shaped, given)
        proposal.problems += problems
        for table in proposal.new_tables:
            edits, problems = row_edits(table)
            proposal.edits += (*definition_edits(table), *edits)
            proposal.problems += problems

    def _read_all(self, sheets: Mapping[str, str]) -> None:
        for name, sheet in sheets.items():
            try:
                self._read(name, self._proposal.book.sheet(sheet))
            except UnreadableFile as unreadable:
                self._proposal.problems.append(FileProblem.of(unreadable, name))

    def _read(self, name: str, sheet: Sheet) -> None:
        proposal, table = self._proposal, self._shaped.tables[name]
        if not sheet.lines:
            raise UnreadableFile(Message("“{sheet}” is empty: it has no header.", sheet=excerpt(sheet.name)))
        exported = proposal.exported
        was_exported = exported is not None and name in exported.tables
        download = download_of(name, exported, proposal.past, self._shaped) if exported and was_exported else None
        header, body = self._as_corrected(table, sheet, download)
        shaping = shaping_for(header, body, self._shaped, self._options, exported)
        if shaping.edits or shaping.corrections != header.corrections:
            self._reshape(shaping.edits)
            header, body = self._as_read(self._shaped.tables[name], sheet, shaping.corrections)
        if self._proposal.book.is_export and name == CHECKS.name:
            body = without_unusable_checks(body, self._shaped)
        last_time = self._options.remembered.get((name, headers_mark(header.cells)))
        part = Part(sheet, header, body, shaping, self._shaped.rows(name), Comparison(), proposal.past, last_time)
        proposal.parts.append(part)
        proposal.problems += header.problems()
        if not header.has_key:
            return
        if self._earlier and body is self._earlier[0].body:
            part.comparison = self._earlier.pop(0).comparison
        else:
            self._earlier.clear()
            part.comparison = self._compared(header, body, download)
        proposal.problems += [*body.problems, *_no_valid_row(part), *part.comparison.problems, *shaping.problems]
        self._incoming[name] = {row.key for row in body.rows}
        if name in proposal.snapshot.schema.defining:
            self._reshape(part.comparison.edits)
        else:
            proposal.edits += part.comparison.edits

    def _compared(self, header: Header, body: Body, download: Download | None) -> Comparison:
        snapshot, table, is_export = self._proposal.snapshot, header.table, self._proposal.book.is_export
        current = (snapshot if table.name in snapshot.schema.defining else self._shaped).rows(table.name)
        comparer = self._comparer(header, current, download)
        if is_export and table.defines:
            comparer.spare(withheld_definitions(snapshot, table))
        for part in snapshot.parts(Constants) if is_export else ():
            comparer.spare(current.by_uid.keys() & part.withheld(snapshot))
        comparison = comparer.run(body, self._options.replace)
        if table.own:
            put_in_order(comparison, body, current, moves=not download and (not is_export or keeps_row_order(table)))
        return comparison

    def _comparer(self, header: Header, current: Rows[Row], download: Download | None) -> Comparer:
        name, then = header.table.name, self._proposal.past.downloaded
        downloaded = download_of(name, then, Past(), self._shaped).exported if then and name in then.tables else None
        if not header.table.key_columns:
            return KeylessComparer(header, current, download, downloaded)
        if download:
            return DownloadComparer(header, current, download, self._options.put_back)
        return Comparer(header, current, downloaded)

    def _as_corrected(self, table: Table[Row], sheet: Sheet, download: Download | None) -> tuple[Header, Body]:
        former = self._proposal.past.former_columns.get(table.name, {})
        corrections = self._options.corrections_for(table, sheet)
        if corrections.remembered:
            corrections = recalled(corrections, table, sheet, former, is_download=bool(self._proposal.book.origin))
        elif corrections.reviewed:
            corrections = with_present_columns(corrections, table, former)
        if download:
            corrections = download.following_renames(corrections)
        header, body = self._as_read(table, sheet, replace(corrections, all_data=self._is_ours))
        if corrections.remembered:
            harmless = without_harmful_values(header, body, self._shaped.rows(table.name))
            if harmless != header.corrections:
                return self._as_read(table, sheet, harmless)
        return header, body

    def _as_read(self, table: Table[Row], sheet: Sheet, corrections: Corrections) -> tuple[Header, Body]:
        header = find_header(table, sheet, corrections, self._computed(table))
        for part in self._earlier[:1] if self._shaped is self._proposal.snapshot else ():
            if part.sheet is sheet and header.reads_as(part.header):
                return header, part.body
        return header, read_body(sheet, header, self._exists, self._shaped.rows(table.name))

    def _computed(self, table: Table[Row]) -> frozenset[str]:
        """With the formulas that the file itself adds and deletes."""
        edits = [
            edit for part in self._proposal.parts if part.table.name == FORMULAS.name for edit in part.comparison.edits
        ]
        gone = {edit.uid for edit in edits if isinstance(edit, Delete)}
        places = {(row.table, row.column) for row in self._shaped[FORMULAS] if row.uid not in gone}
        added = {(edit.values.get("table"), edit.values.get("column")) for edit in edits if isinstance(edit, Add)}
        named = (column for column in table.columns if (table.name, column.name) in places | added)
        return frozenset(column.name for column in named if not why_not_computable(table, column))

    def _reshape(self, edits: Iterable[Edit]) -> None:
        self._proposal.edits += edits
        self._shaped = shaped_by(self._proposal.snapshot, self._proposal.edits)

    def _exists(self, table: str, key: Key) -> bool:
        snapshots = (each for each in (self._shaped, self._proposal.exported) if each and table in each.tables)
        return key in self._incoming.get(table, ()) or any(key in each.rows(table).by_key for each in snapshots)


def _no_valid_row(part: Part) -> Iterator[FileProblem]:
    """A sheet that only describes its columns is refused as that, and not just cell by cell."""
    body = part.body
    rows = [row for row in body.rows if row.number not in body.doubtful]
    has_types = body.doubtful or TYPES in body.skipped.values()
    if has_types and all(row.bad for row in rows) and any(row.key is None for row in rows):
        message = Plural(
            "No row under the header is valid data. If row {rows} describes the columns, there is nothing to import.",
            "No row under the header is valid data. If rows {rows} describe the columns, there is nothing to import.",
            count=len(body.rows),
            rows=listing(row.number for row in body.rows),
        )
        yield FileProblem(message, part.table.name)
