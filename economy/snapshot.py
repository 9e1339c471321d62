"""One immutable value holding all of a draft's tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, wraps
from typing import Any, Generic, TypeVar, cast

from economy.columns import Column, Value
from economy.modules import ALWAYS, chosen_modules, with_needed
from economy.schema import TABLES
from economy.schema.shop import ITEMS, SETTINGS
from economy.schema.team import ADDED_CHOICES, CUSTOM_COLUMNS, MODULE_SWITCHES, SHAPING_TABLES, customised_items
from economy.tables import Key, R, Row, Table, fold_key

T = TypeVar("T")


class Rows(Generic[R]):
    """A table's rows. They iterate in key order."""

    def __init__(self, table: Table[R], by_uid: Mapping[str, R]) -> None:
        self._table = table
        self.by_uid = by_uid

    @cached_property
    def by_key(self) -> Mapping[Key, R]:
        key_of = self._table.key_of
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
    def __init__(self, rows: Mapping[str, Rows[Row]]) -> None:
        self._rows = rows
        self._derived: dict[Callable[[Snapshot], Any], Any] = {}

    @classmethod
    def of(cls, rows: Mapping[str, Iterable[Row]]) -> "Snapshot":
        return cls({name: Rows(table, {row.uid: row for row in rows.get(name, ())}) for name, table in TABLES.items()})

    def __getitem__(self, table: Table[R]) -> Rows[R]:
        return cast(Rows[R], self._rows[table.name])

    def rows(self, table_name: str) -> Rows[Row]:
        return self._rows[table_name]

    @cached_property
    def tables(self) -> Mapping[str, Table[Row]]:
        """Every module's tables, with this draft's custom columns and choices. Ask here for a table's columns."""
        if not any(self._rows[name] for name in SHAPING_TABLES):
            return TABLES
        added = {column: [row.name for row in self[table]] for column, table in ADDED_CHOICES.items()}
        return TABLES | {ITEMS.name: customised_items(self[CUSTOM_COLUMNS], added)}

    @cached_property
    def modules(self) -> frozenset[str]:
        """The names of those that are on."""
        return with_needed(chosen_modules({row.module: row.on for row in self[MODULE_SWITCHES]})) | {ALWAYS}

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

    def setting(self, key: str) -> int:
        return self[SETTINGS].by_key[fold_key(key)].value

    def referring_columns(self, table_name: str) -> list[tuple[Table[Row], Column]]:
        return [
            (table, column)
            for table in self.tables.values()
            for column in table.columns
            if column.refers_to == table_name
        ]

    def with_rows(self, replacements: Mapping[str, Mapping[str, Row | None]]) -> "Snapshot":
        """A snapshot with these rows, by table and uid, put in or (None) taken out. Nothing is checked."""
        rows = dict(self._rows)
        for name, replaced in replacements.items():
            if replaced:
                merged = {**rows[name].by_uid, **replaced}
                rows[name] = Rows(TABLES[name], {uid: row for uid, row in merged.items() if row is not None})
        return Snapshot(rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Snapshot) and all(
            rows.by_uid == other._rows[name].by_uid for name, rows in self._rows.items()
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
