"""A file's rows against the draft's: the edits that the file asks for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from secrets import token_hex

from economy.changes import Add, Delete, Edit, Update
from economy.tables.columns import Column, squash
from economy.tables.snapshot import Rows
from economy.tables.table import Key, Row
from economy.tables.values import Value, nearest, show_value
from economy.text.messages import Message, excerpt, in_files, listing
from shop.sheets.back_at_download import BackAtDownload
from shop.sheets.computed_cells import ComputedCells, EnteredRow, overrides_after
from shop.sheets.headers import Header
from shop.sheets.problems import FileProblem
from shop.sheets.reading import Body
from shop.sheets.row_reading import FileRow

_MOST_SUGGESTIONS = 5


@dataclass
class Comparison:
    edits: list[Edit] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    row_by_uid: dict[str, FileRow] = field(default_factory=dict)
    # By row number, for every row of the file.
    uid_by_number: dict[int, str] = field(default_factory=dict)
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    # Rows in which the draft's work since the export stays, though the workbook says otherwise.
    kept: set[str] = field(default_factory=set)
    back_at_download: list[BackAtDownload] = field(default_factory=list)
    # (uid, column) of the cells whose new value replaces that of the importer's earlier import.
    imported_again: set[tuple[str, str]] = field(default_factory=set)
    # In a table with formulas, the numbers of the rows of which it is known how they were downloaded.
    remembered: set[int] = field(default_factory=set)


class Comparer:
    """For an ordinary file, of which every cell that differs applies."""

    def __init__(self, header: Header, current: Rows[Row], downloaded: Rows[Row] | None = None) -> None:
        self.result = Comparison()
        self._table, self._current, self._downloaded = header.table, current, downloaded
        self._computed, self._computed_cells = header.computed, ComputedCells(header)
        unread = [column for column in header.missing if not (header.overrides and column.name in header.computed)]
        self._columns = [column for column in header.table.columns if not column.key and column not in unread]
        self._lacking = [column for column in header.missing if column.required and column.name not in header.computed]
        # A file that describes its rows means them as new. One such as `id,weight` more likely misspells a key.
        self._only_updates = not any(column.required for column in self._columns)
        self._reported = {heading.near.name for heading in header.headings if heading.near}
        self._reported |= header.corrections.constants.keys()
        self._first_rows: dict[Key | str, int] = {}
        self._spared: set[str] = set()
        # Uids in sequence keep the database's indexes local, so that a large import takes time in proportion.
        prefix = token_hex(6)
        self._uids = (f"{prefix}{number:05x}" for number in count())

    def spare(self, uids: Iterable[str]) -> None:
        """Rows that the file could not have held, which replacing therefore keeps."""
        self._spared.update(uids)

    def run(self, body: Body, replace: bool) -> Comparison:
        for row in body.rows:
            self._take(row)
        if replace:
            self._delete_the_rest(body)
        return self.result

    def _take(self, row: FileRow) -> None:
        stored = None if row.key is None else self._stored(row.key)
        row = self._entered(row, stored)
        if row.key is not None:
            first = self._first_rows.setdefault(stored.uid if stored else row.key, row.number)
            if first != row.number:
                self._duplicate(row, first)
            else:
                self._place(row, row.key, stored)
        for name, (raw, message) in row.bad.items():
            self._refuse(message, row, name, raw)

    def _entered(self, row: FileRow, stored: Row | None) -> FileRow:
        if not self._computed:
            return row
        if exported := self._as_exported(row, stored):
            self.result.remembered.add(row.number)
        return self._computed_cells.entered(row, stored, exported)

    def _as_exported(self, row: FileRow, stored: Row | None) -> Row | None:
        if not self._downloaded:
            return None
        if row.key:
            return self._downloaded.by_key.get(row.key)
        return self._downloaded.by_uid.get(stored.uid) if stored else None

    def _in_draft(self, stored: Row) -> Row:
        return stored

    def _held(self, row: Row, column: Column) -> Value:
        """What was entered in the cell. A formula's result was not, so its moving is nobody's change."""
        return None if column.name in self._computed and column.name not in row.overrides else column.of(row)

    def _holds(self, row: Row | None, column: Column, value: Value) -> bool:
        if row is not None and column.name in self._computed and column.name not in row.overrides:
            return value is None
        return holds(row, column, value)

    def _place(self, row: FileRow, key: Key, stored: Row | None) -> None:
        if stored:
            self.result.uid_by_number[row.number] = stored.uid
        self._compare(row, key, stored)

    def _delete_the_rest(self, body: Body) -> None:
        spared = self._spared | {stored.uid for key in body.spared if (stored := self._stored(key))}
        lacking = [row for row in self._current if row.uid not in self._first_rows and row.uid not in spared]
        lacking = [row for row in lacking if self._is_dropped(row)]
        if lacking and not body.rows:
            message = Message(
                "The file has no data rows, so replacing would delete all {count:,} of {table}: {keys}.",
                count=len(lacking),
                table=self._table.title,
                keys=listing(map(self._table.key_text, lacking)),
            )
            self._refuse(message, None, None, None)
            return
        for row in lacking:
            self._delete(row)

    def _stored(self, key: Key) -> Row | None:
        return self._current.by_key.get(key)

    def _compare(self, row: FileRow, key: Key, stored: Row | None) -> None:
        if stored is None:
            self._add(row, next(self._uids))
        else:
            self._update(row, stored, self._differing(row, stored))

    def _is_dropped(self, lacking: Row) -> bool:
        return True

    def _differing(self, row: FileRow, other: Row) -> dict[str, Value]:
        values = row.values
        return {
            column.name: values[column.name]
            for column in self._columns
            if column.name in values and not self._holds(other, column, values[column.name])
        }

    def _key_text(self, row: FileRow) -> str:
        return "/".join(show_value(row.values[column.name]) for column in self._table.key_columns)

    def _duplicate(self, row: FileRow, first: int) -> None:
        key = self._key_text(row)
        message = Message(
            "“{key}” stands in rows {first} and {second}.", key=excerpt(key), first=first, second=row.number
        )
        self._refuse(message, row, self._table.key_columns[-1].name, key)

    def _add(self, row: FileRow, uid: str) -> None:
        # Where a formula fails, its cell keeps the file's value.
        values = row.in_file if isinstance(row, EnteredRow) else row.values
        overrides = self._overrides(row, None, row.values)
        self.result.edits.append(Add(self._table.name, values, uid, read_by=self._table.columns, overrides=overrides))
        self.result.row_by_uid[uid], self.result.uid_by_number[row.number] = row, uid
        self.result.created += 1
        for column in self._lacking:
            if column.name not in self._reported:
                row.bad[column.name] = None, self._needs(row, column)

    def _needs(self, row: FileRow, column: Column) -> Message:
        key = self._key_text(row)
        message = Message(
            "“{key}” is new and needs “{column}”, which the file lacks. Map a header to it, or set one value for all.",
            key=excerpt(key),
            column=in_files(column.label, column.name),
        )
        may_be_a_slip = self._only_updates and any(not column.numeric for column in self._table.key_columns[:1])
        worth_guessing = may_be_a_slip and self.result.created <= _MOST_SUGGESTIONS
        if worth_guessing and (guess := nearest(key, map(self._table.key_text, self._current.by_uid.values()))):
            return Message("{problem} Did you mean “{guess}”?", problem=message, guess=guess)
        return message

    def _update(self, row: FileRow, stored: Row, changed: dict[str, Value]) -> None:
        if changed:
            overrides = self._overrides(row, self._in_draft(stored), changed)
            self.result.edits.append(Update(self._table.name, stored.uid, changed, overrides=overrides))
            self.result.row_by_uid[stored.uid] = row
            self.result.updated += 1
        else:
            self.result.unchanged += 1

    def _overrides(self, row: FileRow, held: Row | None, values: dict[str, Value]) -> list[str] | None:
        return overrides_after(row, held, {name: values[name] for name in self._computed if name in values})

    def _delete(self, row: Row) -> None:
        self.result.edits.append(Delete(self._table.name, row.uid))
        self.result.deleted += 1

    def _refuse(self, message: Message, row: FileRow | None, column: str | None, value: object) -> None:
        self.result.problems.append(FileProblem(message, self._table.name, row.number if row else None, column, value))


def holds(row: Row | None, column: Column, value: Value) -> bool:
    return row is not None and (value == (held := column.of(row)) or is_same(column, value, held))


def is_same(column: Column, first: Value, second: Value) -> bool:
    """As a spreadsheet shows them, so that a value is still itself after its column has changed type."""
    fold = squash if column.name == "unconfirmed" else column.type.folded
    return fold(show_value(first)) == fold(show_value(second))
