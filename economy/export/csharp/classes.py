"""Which classes, properties and enums a game's data has in C#, and what each is called."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from economy.export.constants import Constant
from economy.export.csharp.cells import Cell, cell_of, choices_in
from economy.export.csharp.spelling import INHERITED, Names, pascal
from economy.export.definitions import goes_along
from economy.export.field_names import field_name
from economy.export.left_out import LEFT_OUT_FUNCTIONS, left_out_constant
from economy.export.own.layout import layouts_of
from economy.export.rows import fields_of
from economy.export.target import Export
from economy.export.withheld_types import runtime_constants
from economy.tables import data_types as types
from economy.tables.columns import Column
from economy.tables.module import MODULE_SWITCHES
from economy.tables.table import Row, Table

ROOT = "ShopData"
# The members of ShopData that are written by hand, here or in a module.
_OF_ROOT = (
    "DataAt",
    "Edited",
    "EventsAt",
    "ReadCalendar",
    "Find",
    "IsOn",
    "Mismatches",
    "NextChange",
    "OnByDefault",
    "Parse",
    "Read",
)


@dataclass
class Property:
    json_name: str
    field: types.Field
    name: str
    column: Column | None
    # Of a choice: the enum's name, and that of the property with its text.
    enum: str = ""
    text: str = ""

    @property
    def stored(self) -> str:
        return self.text or self.name

    @cached_property
    def cell(self) -> Cell:
        return cell_of(self.field.type, self.json_name)


@dataclass
class RowClass:
    name: str
    names: Names
    table: Table[Row] | None
    # An expression that gives all of them, from `data`.
    rows: str
    properties: list[Property] = field(default_factory=list)


class Classes:
    def __init__(self, export: Export) -> None:
        snapshot = export.snapshot
        self._tables = {f"{each.row_type.__name__}Def": each for each in snapshot.tables.values() if not each.own}
        self._tables |= {layout.row_type_name: layout.table for layout in layouts_of(snapshot).values()}
        self._own_constants = {layout.constant for layout in layouts_of(snapshot).values()}
        self._type_names = Names(())
        self.constants = _constants(export)
        self.enums: dict[str, tuple[str, ...]] = {}
        self.all: list[RowClass] = []
        root = RowClass(ROOT, Names([ROOT, *INHERITED, *_OF_ROOT]), None, "data")
        self._fill(root, {constant.name: constant.field for constant in self.constants})

    def _fill(self, made: RowClass, fields: Mapping[str, types.Field]) -> None:
        self.all.append(made)
        # A nested table may have the name of a column that the game does not get.
        known = (
            (each for each in made.table.data_columns if not (each.custom and each.designers_only))
            if made.table
            else ()
        )
        columns = {field_name(column.name): column for column in known}
        # The modules' code reads what is built in, so that has the first claim to a name.
        named: dict[str, Property] = {}
        for teams in (False, True):
            group = [name for name, each in fields.items() if self._is_teams(made, name, each) == teams]
            for name in group:
                named[name] = Property(name, fields[name], made.names.claim(pascal(name)), columns.get(name))
            for name in group:
                self._name_choices(made, named[name])
        made.properties = [named[name] for name in fields]
        for each in made.properties:
            rows = made.rows + (f".{each.name}" if made.name == ROOT else f".Select(row => row.{each.name})")
            if (with_classes := self._with_classes(each.field.type, rows, made.name == ROOT)) is not each.field.type:
                each.field = replace(each.field, type=with_classes)

    def _is_teams(self, made: RowClass, name: str, given: types.Field) -> bool:
        return name in self._own_constants if made.name == ROOT else given.custom

    def _name_choices(self, made: RowClass, each: Property) -> None:
        if found := choices_in(each.field.type):
            name, words = found
            # Ending in Choice, it is the name of nothing in the runtime or in System.
            stem = "" if made.name == ROOT else made.name.removesuffix("Record").removesuffix("Def")
            each.enum = name if name in self.enums else self._type_names.claim(name or f"{stem}{each.name}Choice")
            each.text = made.names.claim(f"{each.name}Text")
            self.enums[each.enum] = words

    def _with_classes(self, data_type: types.DataType, rows: str, single: bool) -> types.DataType:
        """The same type, with each record under the name of its class."""
        match data_type:
            case types.Named(name, types.Record(fields) as record):
                class_name = self._type_names.claim(_class_name(name))
                self._fill(RowClass(class_name, Names([class_name, *INHERITED]), self._tables.get(name), rows), fields)
                return types.Named(class_name, record)
            case types.ListOf(entry):
                entries = rows if single else f"{rows}.SelectMany(all => all)"
                return types.ListOf(self._with_classes(entry, entries, False))
            case types.Lookup(key, value):
                values = rows + (".Values" if single else ".SelectMany(all => all.Values)")
                return types.Lookup(key, self._with_classes(value, values, False))
        return data_type


def _class_name(name: str) -> str:
    """A long name is cut before its ending, which keeps it apart from the runtime's names."""
    return pascal(name.removesuffix("Record")) + "Record" if name.endswith("Record") else name


def _constants(export: Export) -> list[Constant]:
    """Definitions are exported only while they have rows, and only in part. The classes must not depend on that."""
    settings = {each.name: each for each in _settings(export)}
    settings[LEFT_OUT_FUNCTIONS] = left_out_constant([])
    return [*(each for each in runtime_constants(export) if each.name not in settings), *settings.values()]


def _settings(export: Export) -> Iterator[Constant]:
    for table in export.snapshot.active_tables.values():
        if goes_along(table):
            record = types.Record(fields_of(export.snapshot, table, table.data_columns))
            rows = types.ListOf(types.Named(f"{table.row_type.__name__}Def", record))
            yield Constant(table.name.upper(), [], types.Field(rows, [], custom=table.name != MODULE_SWITCHES.name))
