"""Which tables there are, and their columns: what the modules declare, and what a draft's own rows define."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypeVar, cast

from economy.tables.definitions import ChoicesOf, ColumnsOf, CustomColumn
from economy.tables.module import ALWAYS, MODULE_SWITCHES, Module
from economy.tables.table import Row, Table
from economy.tables.values import Choice

Part = TypeVar("Part")


@dataclass(frozen=True, eq=False)
class Schema:
    """Modules that are off are in it too: they keep their rows, and their references stay whole."""

    modules: Mapping[str, Module]
    tables: Mapping[str, Table[Row]]

    @classmethod
    def of(cls, modules: Iterable[Module]) -> Self:
        """The game's data stands before the tables that set the game up."""
        by_name = {module.name: module for module in modules}
        declared = [table for module in by_name.values() for table in module.tables]
        declared.sort(key=lambda table: bool(table.defines) or table.module == ALWAYS)
        names = (Choice(name, each.title, each.aliases) for name, each in by_name.items() if name != ALWAYS)
        switches = MODULE_SWITCHES.with_choices("module", names)
        tables = {table.name: table for table in (*declared, switches)}
        for name in (table.defines.table for table in declared if isinstance(table.defines, ColumnsOf)):
            tables[name] = replace(tables[name], customisable=True)
        return cls(by_name, tables)

    def defined_by(self, rows_of: Callable[[str], Iterable[Row]]) -> Self:
        tables = dict(self.tables)
        for name in self.defining:
            if (definition := self.tables[name].defines) and (rows := list(rows_of(name))):
                tables |= {table.name: table for table in definition.applied(tables, rows)}
        return replace(self, tables=tables)

    @cached_property
    def defining(self) -> tuple[str, ...]:
        """The tables whose rows define others."""
        return tuple(name for name, table in self.tables.items() if table.defines)

    def custom_columns(self, table_name: str) -> Table[CustomColumn] | None:
        """The table in which a team defines columns of its own for this one."""
        found = (table for table in self.tables.values() if table.defines == ColumnsOf(table_name))
        return cast(Table[CustomColumn] | None, next(found, None))

    def custom_choices(self, table_name: str) -> dict[str, Table[Row]]:
        """By column, the table in which a team adds to its choices."""
        return {
            table.defines.column: table
            for table in self.tables.values()
            if isinstance(table.defines, ChoicesOf) and table.defines.table == table_name
        }

    @cached_property
    def switchable(self) -> Mapping[str, Module]:
        return {name: module for name, module in self.modules.items() if name != ALWAYS}

    def with_needed(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(needed for name in names for needed in (name, *self.with_needed(self.modules[name].needs)))

    def parts(self, kind: type[Part], among: Container[str] | None = None) -> list[Part]:
        """Those of every module, or of the modules named in `among`."""
        modules = (module for name, module in self.modules.items() if among is None or name in among)
        return [part for module in modules for part in module.parts if isinstance(part, kind)]
