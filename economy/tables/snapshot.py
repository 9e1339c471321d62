"""One immutable value holding all of a draft's tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar, cast

from economy.tables.columns import Column
from economy.tables.module import ALWAYS, MODULE_SWITCHES
from economy.tables.schema import Part, Schema
from economy.tables.table import Key, R, Row, Table, fold_key
from economy.tables.values import Value

T = TypeVar("T")


class Rows(Generic[R]):
    """A table's rows. They iterate in key order."""

    def __init__(self, table: Table[R], by_uid: Mapping[str, R]) -> None:
        self.table = table
        self.by_uid = by_uid

    @cached_property
    def by_key(self) -> Mapping[Key, R]:
        key_of = self.table.key_of
        return {key_of(row): row for row in self.by_uid.values()}

    @cached_property
    def _ordered(self) -> tuple[R, ...]:
        by_key = self.by_key
        return tuple([by_key[key] for key in sorted(by_key)])

    def find(self, *key: Value) -> R | None:
        return self.by_key.get(fold_key(*key))

    def __iter__(self) -> Iterator[R]:
        return iter(self._ordered)

    def __len__(self) -> int:
        return len(self.by_uid)


class Snapshot:
    def __init__(self, declared: Schema, by_table: Mapping[str, Rows[Row]]) -> None:
        # What the modules declare, before the rows define more.
        self.declared = declared
        self.by_table = by_table
        self._derived: dict[Callable[[Snapshot], Any], Any] = {}

    @classmethod
    def of(cls, declared: Schema, rows: Mapping[str, Iterable[Row]] | None = None) -> "Snapshot":
        given = {name: {row.uid: row for row in own} for name, own in (rows or {}).items()}
        by_table = {name: Rows(table, given.pop(name, {})) for name, table in declared.tables.items()}
        return cls(declared, by_table).with_rows(given)

    def __getitem__(self, table: Table[R]) -> Rows[R]:
        return cast(Rows[R], self.rows(table.name))

    def rows(self, table_name: str) -> Rows[Row]:
        rows = self.by_table.get(table_name)
        return Rows(self.tables[table_name], {}) if rows is None else rows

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

    @cached_property
    def shipped(self) -> "Snapshot":
        """As players would get it: without the rows of modules that are off."""
        off = [table for table in self.tables.values() if table.module not in self.modules and not table.permanent_rows]
        hidden = {table.name: dict.fromkeys(self[table].by_uid) for table in off if self[table]}
        return self.with_rows(hidden) if hidden else self

    def referring_columns(self, table_name: str) -> list[tuple[Table[Row], Column]]:
        return [
            (table, column)
            for table in self.tables.values()
            for column in table.columns
            if column.refers_to == table_name
        ]

    def with_rows(self, replacements: Mapping[str, Mapping[str, Row | None]]) -> "Snapshot":
        """A snapshot with these rows, by table and uid, put in or (None) taken out. Nothing is checked."""
        if not any(replacements.values()):
            return self
        by_table = dict(self.by_table)
        after = Snapshot(self.declared, by_table)
        if "schema" in vars(self) and not any(map(replacements.get, self.declared.defining)):
            after.schema = self.schema
        # Last those that the other rows may have just defined.
        for name in sorted(replacements, key=lambda name: name not in by_table):
            if replacements[name]:
                old = after.rows(name)
                merged = {**old.by_uid, **replacements[name]}
                by_table[name] = Rows(old.table, {uid: row for uid, row in merged.items() if row is not None})
        return after

    def by_uid(self, table_name: str) -> Mapping[str, Row]:
        """Empty for a table that this snapshot lacks."""
        return self.by_table[table_name].by_uid if table_name in self.by_table else {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and all(
            self.by_uid(name) == other.by_uid(name) for name in {*self.by_table, *other.by_table}
        )

    __hash__ = None  # type: ignore[assignment]


def once_per_snapshot(compute: Callable[[Snapshot], T]) -> Callable[[Snapshot], T]:
    """Keep the result with the snapshot, which never changes. Callers must not mutate it."""

    @wraps(compute)
    def remembered(snapshot: Snapshot) -> T:
        if compute not in snapshot._derived:
            snapshot._derived[compute] = compute(snapshot)
        return cast(T, snapshot._derived[compute])

    return remembered
