"""One immutable value holding all of a draft's tables."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, cast
from zoneinfo import ZoneInfo

from economy.tables.columns import Column
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.patches import flattened, patched
from economy.tables.results import RecentResults, Result, Source
from economy.tables.schema import Part, Schema
from economy.tables.table import Key, R, Row, Table, fold_key
from economy.tables.values import Value


class Rows(Generic[R]):
    """A table's rows. They iterate in key order or, in an own table, in the order that they were given."""

    def __init__(self, table: Table[R], by_uid: Mapping[str, R]) -> None:
        self.table = table
        self.by_uid = by_uid

    @cached_property
    def by_key(self) -> Mapping[Key, R]:
        key_of = self.table.key_of
        return {key_of(row): row for row in self.by_uid.values()}

    @cached_property
    def uids(self) -> tuple[str, ...]:
        """In order."""
        if self.table.own:
            return tuple([row.uid for row in sorted(self.by_uid.values(), key=self.table.order_of)])
        by_key = flattened(self.by_key)
        return tuple([by_key[key].uid for key in sorted(by_key)])

    @cached_property
    def _ordered(self) -> tuple[R, ...]:
        return tuple(map(flattened(self.by_uid).__getitem__, self.uids))

    @cached_property
    def emptied(self) -> "Rows[R]":
        return Rows(self.table, {})

    def with_rows(self, replacements: Mapping[str, Any]) -> "Rows[R]":
        """With these rows, by uid, put in or (None) taken out. The keys and the order are carried over."""
        after = Rows(self.table, patched(self.by_uid, replacements))
        # Which of two rows holds a key that they share depends on all the rows.
        if "by_key" in vars(self) and len(self.by_key) == len(self) and len(replacements) <= len(self):
            key_of = self.table.key_of
            old_keys = {uid: key_of(row) for uid in replacements if (row := self.by_uid.get(uid))}
            new_keys = {uid: key_of(row) for uid, row in replacements.items() if row}
            changes = dict.fromkeys(old_keys.values()) | {key: replacements[uid] for uid, key in new_keys.items()}
            if len(by_key := patched(self.by_key, changes)) == len(after):
                after.by_key = by_key
        if "uids" in vars(self) and self._keeps_order(replacements):
            after.uids = self.uids
        return after

    def _keeps_order(self, replacements: Mapping[str, Any]) -> bool:
        order_of = self.table.order_of
        return len(self.uids) == len(self) and all(
            row and (old := self.by_uid.get(uid)) and order_of(old) == order_of(row)
            for uid, row in replacements.items()
        )

    def find(self, *key: Value) -> R | None:
        return self.by_key.get(fold_key(*key))

    def __iter__(self) -> Iterator[R]:
        return iter(self._ordered)

    def __len__(self) -> int:
        return len(self.by_uid)


class Snapshot:
    def __init__(
        self, declared: Schema, by_table: Mapping[str, Rows[Row]], recent: RecentResults | None = None
    ) -> None:
        # What the modules declare, before the rows define more.
        self.declared = declared
        self.by_table = by_table
        self.results: dict[Source, Result] = {}
        self.recent_results = recent or RecentResults()

    @classmethod
    def of(cls, declared: Schema, rows: Mapping[str, Iterable[Row]] | None = None) -> "Snapshot":
        given = {name: {row.uid: row for row in own} for name, own in (rows or {}).items()}
        by_table = {name: Rows(table, given.pop(name, {})) for name, table in declared.tables.items()}
        return cls(declared, by_table).with_rows(given)

    def __getitem__(self, table: Table[R]) -> Rows[R]:
        return cast("Rows[R]", self.rows(table.name))

    def rows(self, table_name: str) -> Rows[Row]:
        rows = self.stored_rows(table_name)
        return Rows(self.tables[table_name], {}) if rows is None else rows

    def stored_rows(self, table_name: str) -> Rows[Row] | None:
        return self.by_table.get(table_name)

    def read(self, source: Source) -> Any:
        """While a cached result is worked out, a `Recorder` stands in for the snapshot and notes these."""
        return source(self)

    @cached_property
    def schema(self) -> Schema:
        return self.declared.defined_by(self.by_table.__getitem__)

    @property
    def tables(self) -> Mapping[str, Table[Row]]:
        """With this draft's custom columns and choices. Ask here for a table's columns."""
        return self.schema.tables

    @cached_property
    def modules(self) -> frozenset[str]:
        """The names of those that are on."""
        switches = {row.module: row.on for row in self[MODULE_SWITCHES]}
        chosen = (name for name, module in self.declared.modules.items() if switches.get(name, module.on_by_default))
        return self.declared.with_needed(chosen) | {ALWAYS}

    def parts(self, kind: type[Part]) -> list[Part]:
        """Those of the modules that are on."""
        return self.declared.parts(kind, self.modules)

    @cached_property
    def active_tables(self) -> Mapping[str, Table[Row]]:
        """Those to show, check and export. The others keep their rows, and their references stay whole."""
        return {name: table for name, table in self.tables.items() if table.module in self.modules}

    @property
    def shipped(self) -> "Snapshot":
        """As players would get it: without the rows of modules that are off."""
        return self._without_modules_off or self

    @cached_property
    def _without_modules_off(self) -> "Snapshot | None":
        off = [table for table in self.tables.values() if table.module not in self.modules and not table.permanent_rows]
        hidden = {table.name: self[table].emptied for table in off if self[table]}
        return self._with_tables(hidden) if hidden else None

    @property
    def time_zone(self) -> ZoneInfo:
        return ZoneInfo(self.schema.time_zone)

    def referring_columns(self, table_name: str) -> Sequence[tuple[Table[Row], Column]]:
        return self.schema.referring.get(table_name, ())

    def with_rows(self, replacements: Mapping[str, Mapping[str, Row | None]]) -> "Snapshot":
        """A snapshot with these rows, by table and uid, put in or (None) taken out. Nothing is checked."""
        changed = {name: rows for name, rows in replacements.items() if rows}
        if not changed:
            return self
        stored = self.by_table
        after = self._with_tables({name: stored[name].with_rows(changed[name]) for name in changed if name in stored})
        # Last those that the other rows may have just defined. Rows of no table at all are left out.
        new = (name for name in changed if name not in stored and name in after.tables)
        return after._with_tables({name: after.rows(name).with_rows(changed[name]) for name in new})

    def without_rows(self, table: Table[Row]) -> "Snapshot":
        return self._with_tables({table.name: self[table].emptied})

    def _with_tables(self, tables: Mapping[str, Rows[Row]]) -> "Snapshot":
        if not tables:
            return self
        after = Snapshot(self.declared, {**self.by_table, **tables}, self.recent_results)
        # The very same objects, so that the results which read them stand.
        if MODULE_SWITCHES.name not in tables:
            after.modules = self.modules
        if tables.keys().isdisjoint(self.declared.defining):
            after.schema = self.schema
            if after.modules is self.modules:
                after.active_tables = self.active_tables
        else:
            after.schema = self.declared.defined_by(after.by_table.__getitem__, self.schema)
        if after.schema is not self.schema or not tables.keys() <= after.tables.keys():
            after.by_table = _bound(after.by_table, after.schema)
        return after

    def apart(self) -> "Snapshot":
        """The same tables, for a draft that goes its own way: the two will not push each other's results out."""
        twin = Snapshot(self.declared, self.by_table, self.recent_results.copy())
        twin.schema, twin.modules, twin.active_tables = self.schema, self.modules, self.active_tables
        return twin

    def forget_results(self) -> None:
        self.results.clear()
        vars(self).pop("_without_modules_off", None)

    def by_uid(self, table_name: str) -> Mapping[str, Row]:
        """Empty for a table that this snapshot lacks."""
        rows = self.stored_rows(table_name)
        return {} if rows is None else rows.by_uid

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and all(
            self.by_uid(name) == other.by_uid(name) for name in {*self.by_table, *other.by_table}
        )

    __hash__ = None  # type: ignore[assignment]


def _bound(by_table: Mapping[str, Rows[Row]], schema: Schema) -> dict[str, Rows[Row]]:
    """Each own table's rows under its present definition. Those of one that is gone wait to be moved or deleted."""
    bound = {name: rows for name, rows in by_table.items() if rows or name in schema.tables}
    for name, table in schema.tables.items():
        if table.own and (name not in bound or bound[name].table is not table):
            bound[name] = Rows(table, bound[name].by_uid if name in bound else {})
    return bound
