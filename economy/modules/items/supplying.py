"""Keeps an item for each row of a supplying table. The two are tied by the id alone, so the tie survives any file."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from economy.changes import Problem
from economy.changes.computed_rows import Computed
from economy.changes.reshaping import Reshaping
from economy.modules.items.sources import ITEM_SOURCES, MAPPED, ItemSource
from economy.modules.items.tables import ITEMS
from economy.tables.columns import Column, read_value
from economy.tables.patches import changed_keys
from economy.tables.row_caching import Groups
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue


def supplied_items(before: Snapshot, after: Snapshot) -> Computed:
    return _Supplying(before, after).computed() if after[ITEM_SOURCES] else Computed()


def item_of(snapshot: Snapshot, table: Table[Row], row: Row) -> Row | None:
    source = snapshot[ITEM_SOURCES].find(table.name)
    item_id = _id_in(snapshot, row, source.id_column) if source else ()
    return snapshot[ITEMS].find(*item_id) if item_id else None


def supplier_of(snapshot: Snapshot, item_id: str) -> tuple[Table[Row], Row] | None:
    for source in snapshot[ITEM_SOURCES]:
        for row in _rows_with_id(snapshot, source, item_id):
            return snapshot.tables[source.table], row
    return None


def _id_in(snapshot: Snapshot, row: Row, column_name: str) -> tuple[str, ...]:
    return (text.lower(),) if (text := show_value(row.extra.get(column_name)).strip()) else ()


class _Supplying:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._before, self._after, self._items = before, after, after.tables[ITEMS.name]
        self._reshaping = Reshaping(before, after)
        self._written: dict[str, Row | None] = {}
        self._result = Computed()
        followed = [self._following_renames(source) for source in after[ITEM_SOURCES] if source.table in after.tables]
        self._sources = [source for source in followed if self._has_its_columns(source)]

    def computed(self) -> Computed:
        for source in self._sources:
            self._supply(source)
        self._restore_edited_items()
        renamed = {each.uid: each for each in self._sources if each is not self._after[ITEM_SOURCES].by_uid[each.uid]}
        return replace(self._result, rows={ITEMS.name: self._written, ITEM_SOURCES.name: renamed})

    def _following_renames(self, source: ItemSource) -> ItemSource:
        was = self._before[ITEM_SOURCES].by_uid.get(source.uid)
        if was is None or was.table not in self._reshaping.changed:
            return source
        columns = self._reshaping.columns(was.table)
        untouched = (field for field in MAPPED.values() if getattr(was, field) == getattr(source, field))
        names = {field: new.name for field in untouched if (new := columns.get(getattr(was, field)))}
        followed = ITEM_SOURCES.make_row(names, base=source)
        return source if followed == source else followed

    def _has_its_columns(self, source: ItemSource) -> bool:
        table = self._after.tables[source.table]
        known = ("", *(column.name for column in table.data_columns))
        lacking = {field: name for field in MAPPED.values() if (name := getattr(source, field)) not in known}
        for field, name in lacking.items():
            message = Message(
                "{table} supplies items, and needs a column “{name}” for that.", table=table.title, name=excerpt(name)
            )
            self._result.problems.append(Problem(ITEM_SOURCES.name, source.uid, field, message, name))
        return not lacking

    def _supply(self, source: ItemSource) -> None:
        before, rows = self._before, self._after.by_uid(source.table)
        was = before[ITEM_SOURCES].by_uid.get(source.uid)
        same_table = was and self._reshaping.tables.get(was.table) is self._after.tables[source.table]
        old_rows = before.by_uid(was.table) if was and same_table else {}
        same_mapping = was == source and before.tables[ITEMS.name] is self._items
        for uid in changed_keys(old_rows, rows) if same_mapping else {**old_rows, **rows}:
            old_id = _id_in(before, old_rows[uid], was.id_column) if was and uid in old_rows else ()
            item = before[ITEMS].find(*old_id)
            if uid in rows and _id_in(self._after, rows[uid], source.id_column):
                self._write(source, rows[uid], item and self._after[ITEMS].by_uid.get(item.uid))
            elif item and not any(self._suppliers(item.id)):
                self._written[item.uid] = None

    def _write(self, source: ItemSource, row: Row, item: Row | None) -> None:
        table = self._after.tables[source.table]
        if (values := self._values(source, table, row)) is None:
            return
        item_id = str(values["id"])
        for other, rival in self._suppliers(item_id):
            if rival is not row:
                title = self._after.tables[other.table].title
                message = Message("{table} already supplies the item “{id}”.", table=title, id=item_id)
                self._result.problems.append(Problem(table.name, row.uid, source.id_column, message, item_id))
                return
        holder = self._after[ITEMS].find(item_id)
        # An item that has the id already is taken over, unless it is about to be renamed or deleted itself.
        if item := item or (holder if holder and not self._was_supplied(holder) else None):
            written = self._items.make_row(values, base=item)
        else:
            uid = sha256(row.uid.encode()).hexdigest()[:16]
            written = self._items.make_row({"name": item_id, "category": source.other_category, **values, "uid": uid})
        if written != item:
            self._written[written.uid] = written

    def _was_supplied(self, item: Row) -> bool:
        """By a row that is still there, and so takes the item along to its new id."""
        old = self._before[ITEMS].by_uid.get(item.uid)
        return old is not None and any(
            row.uid in self._after.by_uid(source.table)
            for source in self._before[ITEM_SOURCES]
            for row in _rows_with_id(self._before, source, old.id)
        )

    def _values(self, source: ItemSource, table: Table[Row], row: Row) -> dict[str, Value] | None:
        values: dict[str, Value] = {}
        for name, field in MAPPED.items():
            if own := table.column_by_name.get(getattr(source, field)):
                try:
                    values[name] = _read(self._items.column_by_name[name], show_value(own.of(row)), source, values)
                except BadValue as bad:
                    message = Message("{item}: {problem}", item=table.key_text(row), problem=bad.message)
                    self._result.problems.append(Problem(table.name, row.uid, own.name, message, own.of(row)))
                    return None
        return values

    def _suppliers(self, item_id: str) -> Iterator[tuple[ItemSource, Row]]:
        return ((source, row) for source in self._sources for row in _rows_with_id(self._after, source, item_id))

    def _restore_edited_items(self) -> None:
        old, new = self._before[ITEMS].by_uid, self._after[ITEMS].by_uid
        for uid in changed_keys(old, new):
            if (was := old.get(uid)) is None or uid in self._written:
                continue
            for source, row in self._suppliers(was.id):
                table, item = self._after.tables[source.table], new.get(uid)
                holder = self._after[ITEMS].find(was.id)
                # Its row may have been given another item, as when two swap their ids.
                if holder and holder is not item:
                    continue
                values = self._values(source, table, row) or {}
                differing = [name for name, value in values.items() if item is None or getattr(item, name) != value]
                if differing:
                    message = Message("This item comes from {table}. Change it there.", table=table.title)
                    self._result.overruled.append(Problem(ITEMS.name, uid, differing[0] if item else None, message))
                    self._written[uid] = self._items.make_row(values, base=item or was)


def _rows_with_id(snapshot: Snapshot, source: ItemSource, item_id: str) -> Iterator[Row]:
    return iter(Groups(source.table, _id_in, (source.id_column,))(snapshot).get(item_id.lower(), ()))


def _read(column: Column, text: str, source: ItemSource, earlier: dict[str, Value]) -> Value:
    if column.name == "category":
        with suppress(BadValue):
            return read_value(column, text)
        return source.other_category
    return read_value(column, text if text.strip() or column.name != "name" else earlier["id"])
