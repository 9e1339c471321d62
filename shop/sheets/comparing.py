"""A file's rows against the draft's: the edits that the file asks for."""

from dataclasses import dataclass, field
from itertools import count
from secrets import token_hex

from economy.columns import Column, Kind, Value, squash
from economy.editing import Add, Delete, Edit, Update
from economy.messages import Message, excerpt, in_files, listing
from economy.snapshot import Rows
from economy.tables import BOOKKEEPING, Key, Row
from economy.values import nearest, show_value
from economy.wording import quoted
from shop.sheets.headers import Header
from shop.sheets.problems import FileProblem
from shop.sheets.reading import Body, FileRow

_MOST_SUGGESTIONS = 5


@dataclass
class Comparison:
    edits: list[Edit] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    row_by_uid: dict[str, FileRow] = field(default_factory=dict)
    created: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    # Rows in which the draft's work since the export stays, though the workbook says otherwise.
    kept: set[str] = field(default_factory=set)


def compare(header: Header, body: Body, current: Rows[Row], exported: Rows[Row] | None, replace: bool) -> Comparison:
    """With the rows as they were `exported`, only what has been changed in the file applies."""
    comparer = _Comparer(header, current, exported)
    for row in body.rows:
        comparer.take(row)
    if replace:
        comparer.delete_the_rest(body)
    return comparer.result


class _Comparer:
    def __init__(self, header: Header, current: Rows[Row], exported: Rows[Row] | None) -> None:
        self.result = Comparison()
        self._table, self._current, self._exported = header.table, current, exported
        self._columns = [column for column in header.table.columns if not column.key and column not in header.missing]
        self._lacking = [column for column in header.missing if column.required]
        # A file that describes its rows means them as new. One such as `id,weight` more likely misspells a key.
        self._only_updates = not any(column.required for column in self._columns)
        self._reported = {heading.near.name for heading in header.headings if heading.near}
        self._reported |= header.corrections.constants.keys()
        self._first_rows: dict[Key | str, int] = {}
        # Uids in sequence keep the database's indexes local, so that a large import takes time in proportion.
        prefix = token_hex(6)
        self._uids = (f"{prefix}{number:05x}" for number in count())

    def take(self, row: FileRow) -> None:
        if row.key is not None:
            then, stored = self._counterparts(row.key)
            first = self._first_rows.setdefault(stored.uid if stored else row.key, row.number)
            if first != row.number:
                self._duplicate(row, first)
            elif stored is not None:
                self._update(row, stored, then)
            elif then is not None:
                self._deleted_since(row, then)
            else:
                self._add(row)
        for name, (raw, message) in row.bad.items():
            self._refuse(message, row, name, raw)

    def _counterparts(self, key: Key) -> tuple[Row | None, Row | None]:
        """The row as exported and as it is now, which a colleague may have renamed."""
        stored = self._current.by_key.get(key)
        if self._exported is None:
            return None, stored
        then = self._exported.by_key.get(key)
        if then is None:
            return stored and self._exported.by_uid.get(stored.uid), stored
        if then.uid in self._current.by_uid:
            return then, self._current.by_uid[then.uid]
        return then, None if stored and stored.uid in self._exported.by_uid else stored

    def _key_text(self, row: FileRow) -> str:
        return "/".join(show_value(row.values[column.name]) for column in self._table.key_columns)

    def _duplicate(self, row: FileRow, first: int) -> None:
        key = self._key_text(row)
        message = Message(
            "“{key}” stands in rows {first} and {second}.", key=excerpt(key), first=first, second=row.number
        )
        self._refuse(message, row, self._table.key_columns[-1].name, key)

    def _add(self, row: FileRow) -> None:
        uid = next(self._uids)
        self.result.edits.append(Add(self._table.name, row.values, uid))
        self.result.row_by_uid[uid] = row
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
        may_be_a_slip = self._only_updates and not self._table.key_columns[0].numeric
        worth_guessing = may_be_a_slip and self.result.created <= _MOST_SUGGESTIONS
        if worth_guessing and (guess := nearest(key, map(self._table.key_text, self._current.by_uid.values()))):
            return Message("{problem} Did you mean “{guess}”?", problem=message, guess=guess)
        return message

    def _update(self, row: FileRow, stored: Row, then: Row | None) -> None:
        changed = {}
        values = row.values
        if then is not None:
            self._forgive_untouched(row, then)
        for column in self._columns:
            if column.name not in values:
                continue
            value, now = values[column.name], column.of(stored)
            if value == now or _same(column, value, now):
                continue
            if self._exported is None:
                changed[column.name] = value
            elif then is not None and _same(column, value, column.of(then)):
                self.result.kept.add(stored.uid)
            elif (then is not None and _same(column, now, column.of(then))) or column.name in BOOKKEEPING:
                changed[column.name] = value
            else:
                row.bad[column.name] = value, _both_changed(column, value, now)
        if changed:
            self.result.edits.append(Update(self._table.name, stored.uid, changed))
            self.result.row_by_uid[stored.uid] = row
            self.result.updated += 1
        else:
            self.result.unchanged += 1

    def _forgive_untouched(self, row: FileRow, then: Row) -> None:
        """A cell as it was exported is not read, so a category renamed since then is no problem."""
        for name, (raw, _) in list(row.bad.items()):
            if show_value(raw) == show_value(self._table.column_by_name[name].of(then)):
                del row.bad[name]

    def _deleted_since(self, row: FileRow, then: Row) -> None:
        self._forgive_untouched(row, then)
        for column in self._columns:
            if column.name in row.values and not _same(column, row.values[column.name], column.of(then)):
                message = Message(
                    "The file changes this, but the row has been deleted in the draft since the export. "
                    "Skip the row, or overwrite."
                )
                row.bad[column.name] = row.values[column.name], message
        self.result.kept.add(then.uid)
        self.result.unchanged += 1

    def delete_the_rest(self, body: Body) -> None:
        spared = {stored.uid for key in body.spared if (stored := self._counterparts(key)[1])}
        lacking = [row for row in self._current if row.uid not in self._first_rows and row.uid not in spared]
        if self._exported is not None:
            self.result.kept.update(row.uid for row in lacking if row.uid not in self._exported.by_uid)
            lacking = [row for row in lacking if row.uid in self._exported.by_uid]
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
            if self._exported is None or not self._edited_since(self._exported.by_uid[row.uid], row):
                self.result.edits.append(Delete(self._table.name, row.uid))
                self.result.deleted += 1
                continue
            message = Message(
                "The file drops “{key}”, but it has been changed in the draft since the export. "
                "Put it back in the file, or overwrite.",
                key=excerpt(self._table.key_text(row)),
            )
            self._refuse(message, None, None, self._table.key_text(row))

    def _edited_since(self, then: Row, now: Row) -> bool:
        columns = (column for column in self._table.columns if column.name not in BOOKKEEPING)
        return not all(_same(column, column.of(then), column.of(now)) for column in columns)

    def _refuse(self, message: Message, row: FileRow | None, column: str | None, value: object) -> None:
        self.result.problems.append(FileProblem(message, self._table.name, row.number if row else None, column, value))


def _same(column: Column, first: Value, second: Value) -> bool:
    """As a spreadsheet shows them, so that a value is still itself after its column has changed type."""
    fold = str.lower if column.kind is Kind.REFERENCE else squash if column.name == "unconfirmed" else str
    return fold(show_value(first)) == fold(show_value(second))


def _both_changed(column: Column, value: Value, now: Value) -> Message:
    return Message(
        "Changed on both sides since the export: the file has “{value}” and the draft has “{now}”. "
        "Make them agree, or overwrite.",
        value=quoted(value, column),
        now=quoted(now, column),
    )
