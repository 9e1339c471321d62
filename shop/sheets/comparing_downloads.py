"""A workbook that was downloaded from this draft: only what has been changed in the file applies."""

from collections.abc import Collection

from economy.tables.columns import Column, read_value
from economy.tables.snapshot import Rows
from economy.tables.table import BOOKKEEPING, Key, Row
from economy.tables.values import Value, show_value
from economy.tables.wording import quoted
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue
from shop.sheets.back_at_download import BackAtDownload
from shop.sheets.comparing import Comparer, is_same
from shop.sheets.downloaded import Download
from shop.sheets.headers import Header
from shop.sheets.row_reading import FileRow


class DownloadComparer(Comparer):
    def __init__(self, header: Header, current: Rows[Row], download: Download, put_back: Collection[str]) -> None:
        super().__init__(header, current)
        self._exported, self._last_read, self._own = download.exported, download.last_read, download.own
        self._put_back = frozenset(put_back)
        headings = ((column, header.heading(column.name)) for column in download.deleted)
        self._deleted_columns = [(column, h.index) for column, h in headings if h and not (h.chosen or h.columns)]

    def _known(self, key: Key) -> Row | None:
        return self._last_read.by_key.get(key) or self._exported.by_key.get(key)

    def _stored(self, key: Key) -> Row | None:
        """The row as it is now, which a colleague may have renamed."""
        stored, known = self._current.by_key.get(key), self._known(key)
        if known is None:
            return stored
        if known.uid in self._current.by_uid:
            return self._current.by_uid[known.uid]
        return None if stored and stored.uid in self._last_read.by_uid else stored

    def _as_exported(self, row: FileRow, stored: Row | None) -> Row | None:
        known = (row.key is not None and self._known(row.key)) or stored
        return self._exported.by_uid.get(known.uid) if known else None

    def _compare(self, row: FileRow, key: Key, stored: Row | None) -> None:
        known = self._known(key) or (stored and self._last_read.by_uid.get(stored.uid))
        exported = known and self._exported.by_uid.get(known.uid)
        earlier = [each for each in (known, exported) if each]
        self._forgive_untouched(row, earlier)
        self._check_deleted_columns(row, earlier)
        if stored is not None:
            differing = self._differing(row, stored)
            changed = {name: differing[name] for name in differing if self._applies(row, name, stored, known, exported)}
            self._update(row, stored, changed)
        elif known is not None:
            self._deleted_since(row, known, exported)
        else:
            self._add(row, next(self._uids))

    def _applies(self, row: FileRow, name: str, stored: Row, known: Row | None, exported: Row | None) -> bool:
        """For a cell in which the file and the draft differ."""
        column, own = self._table.column_by_name[name], self._own.by_uid.get(stored.uid)
        value, now = row.values[name], self._held(stored, column)
        if (
            own
            and self._holds(exported, column, value)
            and not self._holds(own, column, value)
            and name not in BOOKKEEPING
        ):
            return self._is_chosen(
                stored, column, column.of(stored), value, changed_since=not self._holds(own, column, now)
            )
        if self._holds(known, column, value) or self._holds(exported, column, value):
            # An import settles its row's doubts, and that is nobody else's work.
            if name not in BOOKKEEPING or own is exported:
                self.result.kept.add(stored.uid)
            return False
        if not (self._holds(own, column, now) or self._holds(known, column, now) or name in BOOKKEEPING):
            row.bad[name] = value, _both_changed(column, value, column.of(stored))
            return False
        if not self._holds(exported, column, now):
            self.result.imported_again.add((stored.uid, name))
        return True

    def _is_chosen(self, row: Row, column: Column | None, now: Value, value: Value, *, changed_since: bool) -> bool:
        back = BackAtDownload(self._table, self._table.key_text(row), column, now, value, changed_since)
        self.result.back_at_download.append(back)
        return back.is_among(self._put_back)

    def _forgive_untouched(self, row: FileRow, earlier: list[Row]) -> None:
        """A cell as it was exported is not read, so a category renamed since then is no problem."""
        for name, (raw, _) in list(row.bad.items()):
            column = self._table.column_by_name.get(name)
            if column and any(show_value(raw) == show_value(column.of(each)) for each in earlier):
                del row.bad[name]

    def _check_deleted_columns(self, row: FileRow, earlier: list[Row]) -> None:
        for column, index in self._deleted_columns:
            raw = row.cells[index]
            if not any(_reads_as(column, raw, value) for value in [*map(column.of, earlier)] or [column.default]):
                message = Message(
                    "The file changes this, but the column has been deleted in the draft since the export. "
                    "Bring the column back, or ignore it."
                )
                self._refuse(message, row, column.name, raw)

    def _deleted_since(self, row: FileRow, known: Row, exported: Row | None) -> None:
        edited = self._differing(row, known) if exported is None or self._differing(row, exported) else {}
        if known.uid not in self._own.by_uid:
            # The importer's own import deleted it. Under its old uid it keeps its history.
            if edited or self._is_chosen(known, None, False, True, changed_since=False):
                self._add(row, known.uid)
                return
        else:
            message = Message(
                "The file changes this, but the row has been deleted in the draft since the export. "
                "Skip the row, or overwrite."
            )
            row.bad |= {name: (value, message) for name, value in edited.items()}
            self.result.kept.add(known.uid)
        self.result.unchanged += 1

    def _is_dropped(self, lacking: Row) -> bool:
        uid = lacking.uid
        if uid in self._own.by_uid and uid not in self._exported.by_uid:
            return self._is_chosen(lacking, None, True, False, changed_since=self._edited_since(lacking))
        if uid in self._exported.by_uid and uid in self._last_read.by_uid:
            return True
        self.result.kept.add(uid)
        return False

    def _delete(self, row: Row) -> None:
        if row.uid in self._exported.by_uid and self._edited_since(row):
            message = Message(
                "The file drops “{key}”, but it has been changed in the draft since the export. "
                "Put it back in the file, or overwrite.",
                key=excerpt(self._table.key_text(row)),
            )
            self._refuse(message, None, None, self._table.key_text(row))
        else:
            super()._delete(row)

    def _edited_since(self, now: Row) -> bool:
        """Other than by the importer's own imports."""
        own = self._own.by_uid.get(now.uid)
        columns = (column for column in self._table.columns if column.name not in BOOKKEEPING)
        return not all(self._holds(own, column, self._held(now, column)) for column in columns)


def _reads_as(column: Column, raw: object, value: Value) -> bool:
    try:
        return show_value(raw) == show_value(value) or is_same(column, read_value(column, raw), value)
    except BadValue:
        return False


def _both_changed(column: Column, value: Value, now: Value) -> Message:
    return Message(
        "Changed on both sides since the export: the file has “{value}” and the draft has “{now}”. "
        "Make them agree, or overwrite.",
        value=quoted(value, column),
        now=quoted(now, column),
    )
