"""The one reader: a file and a snapshot in, edits and problems out. Dashboard, admin and command all call it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from economy.changes import Add, Edit, Plan, Problem, Refused, Update, plan_edits
from economy.changes.planning import shaped_by
from economy.tables.snapshot import Rows, Snapshot
from economy.tables.table import Key, Row, Table
from economy.tables.wording import quoted
from economy.text.messages import Message, Plural, excerpt, listing
from shop.sheets.back_at_download import BackAtDownload
from shop.sheets.cautions import cautions, respelt_ids
from shop.sheets.cells import Book, Sheet, UnreadableFile
from shop.sheets.choosing import recognise_table, sheet_for, sheets_of_game
from shop.sheets.comparing import Comparer, Comparison
from shop.sheets.comparing_downloads import DownloadComparer
from shop.sheets.downloaded import Download, download_of
from shop.sheets.headers import Header, Heading, find_header
from shop.sheets.moving_in.proposed import ProposedTable
from shop.sheets.naming import column_name_for
from shop.sheets.options import WHOLE_GAME, Corrections, ImportOptions, headers_mark
from shop.sheets.past import Past
from shop.sheets.problems import FileProblem
from shop.sheets.reading import Body, read_body
from shop.sheets.recalling import recalled, with_present_columns, without_harmful_values
from shop.sheets.row_kinds import TYPES
from shop.sheets.shaping import Shaping, shaping_for
from shop.sheets.vocabulary import column_words, word_of


@dataclass
class Part:
    """One sheet, read as one table."""

    sheet: Sheet
    header: Header
    body: Body
    # The columns and choices that the sheet adds.
    shaping: Shaping
    # The table's rows before the import.
    stored: Rows[Row]
    comparison: Comparison
    past: Past
    # How the game's last file with these headers was read.
    last_time: Corrections | None

    @property
    def table(self) -> Table[Row]:
        return self.header.table

    @property
    def ignored(self) -> list[Heading]:
        """Columns with neither a header nor a value are not worth a mention."""
        unused = (heading for heading in self.header.headings if not heading.columns and not heading.near)
        return [heading for heading in unused if heading.named or self.body.cells_under(heading)]

    @property
    def unknown(self) -> list[Heading]:
        """The ignored headers that could become custom columns."""
        words = column_words(self.table)
        named = (heading for heading in self.ignored if heading.named and not heading.title.startswith("#"))
        return [heading for heading in named if column_name_for(heading.title) and not words.column(heading.title)]

    @cached_property
    def cautions(self) -> list[Message]:
        respelt = respelt_ids(self.header, self.body, self.stored)
        return [*self.shaping.notes, *cautions(self.sheet, self.header, self.body), *respelt]

    @property
    def notes(self) -> Iterator[Message]:
        if self.sheet.encoding not in (None, "utf-8"):
            # A few Western, Japanese and Chinese files are valid CP949 too. Only a reader can tell.
            yield Message(
                "Read as {encoding}: “{text}”. If that is garbled, choose another encoding.",
                encoding=self.sheet.encoding,
                text=self.sheet.telling_text,
            )
        if not self.body.rows and self.header.has_key:
            yield Message("There are no data rows under the header in row {row}.", row=self.header.row)
        for number in self.body.doubtful:
            yield Message(
                "Row {row} looks like types but is valid data, so it is read. If it is not, skip it.", row=number
            )
        yield from self.cautions
        if kept := len(self.comparison.kept):
            yield Message("Rows in which work done in the draft since the export stays: {count:,}.", count=kept)
        yield from self.warnings

    @cached_property
    def warnings(self) -> list[Message]:
        """The notes on what would be lost or assumed, which a page shows beside its button."""
        return [*self._former_columns(), *self._values_of_last_time()]

    def _former_columns(self) -> Iterator[Message]:
        if self.table.customisable:
            former = {word_of(name): each for name, each in self.past.former_columns.get(self.table.name, {}).items()}
            mapped = dict(self.last_time.columns) if self.last_time else {}
            for heading in self.ignored:
                name = mapped.get(heading.title) or column_name_for(heading.title)
                if not heading.chosen and word_of(name) in former:
                    yield former[word_of(name)].message

    def _values_of_last_time(self) -> Iterator[Message]:
        if self.last_time and self.comparison.created:
            for name, text in self.header.corrections.constants.items():
                if self.last_time.constants.get(name) == text and (column := self.table.column_by_name.get(name)):
                    yield Message(
                        "As last time, the new rows get “{value}” for {column}. Check that it is right for this file.",
                        value=quoted(text, column),
                        column=column.label,
                    )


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
    edits: list[Edit] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    _refusals_added: bool = False

    @property
    def ignored_sheets(self) -> list[str]:
        used = {part.sheet.name for part in self.parts}
        return [name for name in self.book.visible if name not in used] if self.parts else []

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
        return {name: sum(getattr(comparison, name) for comparison in comparisons) for name in names}

    @property
    def fingerprint(self) -> str:
        """Of the edits and the rows that they touch: equal fingerprints mean equal previews."""
        digest = sha256()
        for edit in self.edits:
            # Sorted, because neither a form's fields nor PostgreSQL's JSON keep their order.
            values = sorted(edit.values.items()) if isinstance(edit, Add | Update) else None
            row = self.snapshot.rows(edit.table).by_uid.get(edit.uid)
            digest.update(ascii((edit.table, values, row and (row.uid, sorted(row.cells().items())))).encode())
        return digest.hexdigest()

    def plan(self) -> Plan | None:
        """None when the file is refused; `problems` then has every reason."""
        if self._refusals_added:
            return None
        try:
            plan = plan_edits(self.snapshot, self.edits)
        except Refused as refused:
            self.add_refusals(refused.problems)
        return None if self.problems else plan

    def add_refusals(self, refusals: Iterable[Problem]) -> None:
        self._refusals_added = True
        rows = {uid: row for part in self.parts for uid, row in part.comparison.row_by_uid.items()}
        # A column that is refused as a whole would otherwise be missed again in every new row.
        whole = {(problem.table, problem.column) for problem in self.problems if problem.row is None}
        whole |= {(part.table.name, h.near.name) for part in self.parts for h in part.header.headings if h.near}
        for refusal in refusals:
            row = rows.get(refusal.uid or "")
            if row and (refusal.column in row.bad or (refusal.table, refusal.column) in whole):
                continue
            number = row.number if row else None
            problem = FileProblem(refusal.message, refusal.table or None, number, refusal.column, refusal.value)
            self.problems.append(problem)
        order = {part.table.name: place for place, part in enumerate(self.parts)}
        self.problems.sort(key=lambda problem: (order.get(problem.table or "", -1), problem.row or 0))


def propose(
    book: Book, snapshot: Snapshot, options: ImportOptions, exported: Snapshot | None = None, past: Past | None = None
) -> Proposal:
    """Raises WrongOption for a sheet, row or encoding that does not exist. All else is in the proposal's problems."""
    proposal = Proposal(snapshot, book, options, options.table, exported, past or Past())
    try:
        proposal.table = options.table or recognise_table(book, snapshot.active_tables, options)
        if proposal.table == WHOLE_GAME:
            sheets = sheets_of_game(book, snapshot.tables, options)
        else:
            sheets = {proposal.table: sheet_for(book, snapshot.tables[proposal.table], options)}
    except UnreadableFile as unreadable:
        proposal.problems.append(FileProblem.of(unreadable, proposal.table))
        return proposal
    reader = _Reader(proposal)
    # Columns before the items that fill them, and each table before those that refer to it.
    present = [name for name in snapshot.tables if name in sheets]
    for name in sorted(present, key=lambda name: not snapshot.tables[name].defines):
        try:
            reader.read(name, book.sheet(sheets[name]))
        except UnreadableFile as unreadable:
            proposal.problems.append(FileProblem.of(unreadable, name))
    return proposal


class _Reader:
    def __init__(self, proposal: Proposal) -> None:
        self._proposal, self._options = proposal, proposal.options
        # The draft with the file's own columns and choices.
        self._shaped = proposal.snapshot
        self._incoming: dict[str, set[Key | None]] = {}

    def read(self, name: str, sheet: Sheet) -> None:
        proposal, table = self._proposal, self._shaped.tables[name]
        if not sheet.lines:
            raise UnreadableFile(Message("“{sheet}” is empty: it has no header.", sheet=excerpt(sheet.name)))
        exported = proposal.exported
        download = None if exported is None else download_of(name, exported, proposal.past, self._shaped)
        header, body = self._as_corrected(table, sheet, download)
        shaping = shaping_for(header, body, self._shaped, exported)
        if shaping.edits or shaping.corrections != header.corrections:
            self._reshape(shaping.edits)
            header = find_header(self._shaped.tables[name], sheet, shaping.corrections)
            body = read_body(sheet, header, self._exists)
        last_time = self._options.remembered.get((name, headers_mark(header.cells)))
        part = Part(sheet, header, body, shaping, self._shaped.rows(name), Comparison(), proposal.past, last_time)
        proposal.parts.append(part)
        proposal.problems += header.problems()
        if not header.has_key:
            return
        current = (proposal.snapshot if name in proposal.snapshot.schema.defining else self._shaped).rows(name)
        put_back = self._options.put_back
        comparer = DownloadComparer(header, current, download, put_back) if download else Comparer(header, current)
        part.comparison = comparer.run(body, self._options.replace)
        proposal.problems += [*body.problems, *_no_valid_row(part), *part.comparison.problems]
        self._incoming[name] = {row.key for row in body.rows}
        if name in proposal.snapshot.schema.defining:
            self._reshape(part.comparison.edits)
        else:
            proposal.edits += part.comparison.edits

    def _as_corrected(self, table: Table[Row], sheet: Sheet, download: Download | None) -> tuple[Header, Body]:
        former = self._proposal.past.former_columns.get(table.name, {})
        corrections = self._options.corrections_for(table, sheet)
        if corrections.remembered:
            corrections = recalled(corrections, table, sheet, former, is_download=bool(self._proposal.book.origin))
        elif corrections.reviewed:
            corrections = with_present_columns(corrections, table, former)
        if download:
            corrections = download.following_renames(corrections)
        header = find_header(table, sheet, corrections)
        body = read_body(sheet, header, self._exists)
        if corrections.remembered:
            harmless = without_harmful_values(header, body, self._shaped.rows(table.name))
            if harmless != corrections:
                header = find_header(table, sheet, harmless)
                body = read_body(sheet, header, self._exists)
        return header, body

    def _reshape(self, edits: Iterable[Edit]) -> None:
        self._proposal.edits += edits
        self._shaped = shaped_by(self._proposal.snapshot, self._proposal.edits)

    def _exists(self, table: str, key: Key) -> bool:
        snapshots = filter(None, (self._shaped, self._proposal.exported))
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
