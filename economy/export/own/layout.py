"""Under which name, in which shape and with which columns each own table reaches the game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from economy.export.constants import Constants
from economy.export.field_names import capital, field_name
from economy.export.left_out import LEFT_OUT_FUNCTIONS
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.own_tables import OwnTable
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.tables.table import Key, Row, Table, fold_key
from economy.text.messages import Message, listing

LIST, BY_KEY, NESTED, OBJECT = "list", "by_key", "nested", "object"
_DEEPEST = 10


@dataclass(frozen=True)
class Layout:
    table: Table[Row]
    # A table that does not fit the shape that was asked for is a list, and `misfit` says why.
    shape: str
    constant: str
    # The start of its types' names.
    stem: str
    misfit: Message | None = None
    # Of a nested table: the parent's name, the columns that hold a parent's key, and its field in the parent's rows.
    parent: str = ""
    link: tuple[Column, ...] = ()
    field_in_parent: str = ""
    # The names of the tables that are nested in this one.
    children: list[str] = field(default_factory=list)

    @cached_property
    def key(self) -> tuple[Column, ...]:
        return shipped_key(self.table)

    @property
    def key_fields(self) -> list[str]:
        return [field_name(column.name) for column in self.key]

    @property
    def finder(self) -> str:
        """The name of the function that finds a row by its key. Empty where there is no key, or there are no rows."""
        return field_name(self.table.name) if self.key and self.shape != OBJECT else ""

    @property
    def row_type_name(self) -> str:
        return f"{self.stem}Record"

    @property
    def value_column(self) -> Column:
        """Of an object."""
        return next(column for column in self.table.shipped_columns if not column.key)

    def parent_key(self, row: Row) -> Key:
        return fold_key(*(column.of(row) for column in self.link))


def shipped_key(table: Table[Row]) -> tuple[Column, ...]:
    """None where the game lacks a part of it."""
    return () if any(column.designers_only for column in table.key_columns) else table.key_columns


def keeps_row_order(table: Table[Row]) -> bool:
    """Nested rows stand in their parents' order, and JavaScript sorts an object's members that are numbers."""
    return _definition(table).shape == LIST


@cached
def layouts_of(snapshot: Snapshot) -> Mapping[str, Layout]:
    """By table, without those that are for designers only."""
    tables = {name: table for name, table in snapshot.tables.items() if table.own and table.ships}
    constants, stems = _built_in_constants(snapshot.declared), set[str]()
    layouts = {}
    # `own_modules` has the first claim to OWN_MODULES, before `modules` falls back on it.
    for name, table in sorted(tables.items(), key=lambda each: not each[0].startswith("own_")):
        word = "".join(letter if f"a{letter}".isidentifier() else "_" for letter in name)
        constant = _first_free(("OWN_" * times + word.upper() for times in count()), constants)
        stem = _first_free(((capital(field_name(word)) or "Own") + "_" * times for times in count()), stems)
        misfit = _misfit(table, tables)
        layouts[name] = Layout(table, LIST if misfit else _definition(table).shape, constant, stem, misfit)
    for name in [name for name in tables if layouts[name].shape == NESTED]:
        parent = layouts[_definition(tables[name]).parent or ""]
        taken = {field_name(column.name) for column in parent.table.shipped_columns}
        taken |= {layouts[child].field_in_parent for child in parent.children}
        member = _first_free((field_name(name) + "Rows" * times for times in count()), taken)
        link = _link(tables[name], parent.table)
        layouts[name] = replace(layouts[name], parent=parent.table.name, link=link, field_in_parent=member)
        parent.children.append(name)
    return {name: layouts[name] for name in tables}


def _definition(table: Table[Row]) -> OwnTable:
    assert table.definition
    return table.definition


def _built_in_constants(declared: Schema) -> set[str]:
    """Those of modules that are off too, so that switching one on renames nothing."""
    of_tables = (name for table in declared.tables.values() for name in (table.constant, table.name.upper()))
    return {
        "SHOP_DATA",
        LEFT_OUT_FUNCTIONS,
        *of_tables,
        *(name for part in declared.parts(Constants) for name in part.readers),
    }


def _first_free(names: Iterable[str], taken: set[str]) -> str:
    taken.add(name := next(name for name in names if name not in taken))
    return name


def _link(child: Table[Row], parent: Table[Row]) -> tuple[Column, ...]:
    """The first reference to the parent, or else the columns that are named as its key's are."""
    single = {column.name.lower(): column for column in child.shipped_columns if not column.type.is_list}
    if reference := next((column for column in single.values() if column.refers_to == parent.name), None):
        return (reference,)
    names = [column.name.lower() for column in parent.key_columns]
    return tuple(single[name] for name in names) if single.keys() >= set(names) else ()


def _ancestors(table: Table[Row], tables: Mapping[str, Table[Row]]) -> Iterator[Table[Row]]:
    for _ in tables:
        definition = _definition(table)
        if definition.shape != NESTED or not (parent := tables.get(definition.parent or "")):
            return
        yield (table := parent)


def _misfit(table: Table[Row], tables: Mapping[str, Table[Row]]) -> Message | None:
    shape, key = _definition(table).shape, shipped_key(table)
    if shape in (BY_KEY, OBJECT) and (not key or any(column.type.is_list for column in key)):
        return Message("It has no key that the game can look up.")
    values = [column.label for column in table.shipped_columns if not column.key]
    if shape == OBJECT and len(values) != 1:
        return Message("It needs one column beside its key, and has: {columns}.", columns=listing(values) or "—")
    if shape != NESTED:
        return None
    ancestors = list(_ancestors(table, tables))
    if not ancestors:
        return Message("It has no parent that the game gets.")
    if table in ancestors or len(ancestors) > _DEEPEST:
        return Message("It would be nested in itself, or more than {limit} deep.", limit=_DEEPEST)
    if _definition(ancestors[0]).shape == OBJECT:
        return Message("Its parent {table} is one object, and has no rows.", table=ancestors[0].title)
    if not _link(table, ancestors[0]):
        return Message("It has no column that refers to its parent {table}.", table=ancestors[0].title)
    return None
