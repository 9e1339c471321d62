"""Which tables there are, and their columns: what the modules declare, and what a draft's own rows define."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar, cast
from zoneinfo import ZoneInfo

from economy.tables.columns import Column
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import ChoicesOf, ColumnDefinition
from economy.tables.module import ALWAYS, MODULE_SWITCHES, Module
from economy.tables.server_only import as_the_client_has
from economy.tables.table import Row, Table
from economy.tables.values import Choice

Part = TypeVar("Part")


@dataclass(frozen=True, eq=False)
class Schema:
    """Modules that are off are in it too: they keep their rows, and their references stay whole."""

    modules: Mapping[str, Module]
    tables: Mapping[str, Table[Row]]
    # The game's own, or else the one that the site hands in.
    time_zone: str = "UTC"
    # Only where the tables are the exported part of others: by name, what was worked out from the rest.
    worked_out: Mapping[str, object] = field(default_factory=dict)
    for_client: bool = False

    @classmethod
    def of(cls, modules: Iterable[Module]) -> Self:
        """The game's data stands before the tables that set the game up."""
        by_name = {module.name: module for module in modules}
        declared = [table for module in by_name.values() for table in module.tables]
        declared.sort(key=lambda table: bool(table.defines) or table.module == ALWAYS)
        names = (Choice(name, each.title, each.aliases) for name, each in by_name.items() if name != ALWAYS)
        switches = MODULE_SWITCHES.with_choices("module", names)
        tables = {table.name: table for table in (*declared, switches)}
        return cls(by_name, tables)

    def defined_by(self, rows_of: Callable[[str], Iterable[Row]], earlier: "Schema | None" = None) -> "Schema":
        """A table that is defined as it was in `earlier` stays the same object, with all that is cached by it."""
        schema: Schema = self
        for name in self.defining:
            if (definition := self.tables[name].defines) and (rows := list(rows_of(name))):
                schema = definition.applied(schema, rows)
        zone = ZoneInfo(schema.time_zone)
        schema = schema.with_tables(schema.tables[name].in_zone(zone) for name in self._with_times)
        schema = schema.client_view if self.for_client else schema
        kept = earlier.tables.values() if earlier else ()
        return schema.with_tables(
            table for table in kept if table.name in schema.tables and table.is_defined_as(schema.tables[table.name])
        )

    def with_tables(self, tables: Iterable[Table[Row]]) -> Self:
        return replace(self, tables={**self.tables, **{table.name: table for table in tables}})

    @cached_property
    def _with_times(self) -> tuple[str, ...]:
        return tuple(name for name, table in self.tables.items() if any(c.type.takes_dates for c in table.columns))

    @cached_property
    def client_view(self) -> Self:
        return replace(self.with_tables(as_the_client_has(self.tables)), for_client=True)

    @cached_property
    def defining(self) -> tuple[str, ...]:
        """The tables whose rows define others. Own tables come first, since a module's columns may refer to them."""
        found = (table for table in self.tables.values() if table.defines)
        return tuple(table.name for table in sorted(found, key=lambda table: table.module != ALWAYS))

    def column_definitions(self, table_name: str) -> Table[ColumnDefinition] | None:
        """The table in which a team defines columns for this one. None for the tables that set the game up."""
        holders = self._column_holders
        return (holders.get(table_name) or holders.get(None)) if self.tables[table_name].customisable else None

    @cached_property
    def _column_holders(self) -> dict[str | None, Table[ColumnDefinition]]:
        tables = cast("Iterable[Table[ColumnDefinition]]", self.tables.values())
        return {table.defines.table: table for table in tables if isinstance(table.defines, ColumnsOf)}

    def custom_choices(self, table_name: str) -> dict[str, Table[Row]]:
        """By column, the table in which a team adds to its choices."""
        return {
            table.defines.column: table
            for table in map(self.tables.__getitem__, self.defining)
            if isinstance(table.defines, ChoicesOf) and table.defines.table == table_name
        }

    @cached_property
    def referring(self) -> Mapping[str, Sequence[tuple[Table[Row], Column]]]:
        """The columns that refer to each table, by its name."""
        found: dict[str, list[tuple[Table[Row], Column]]] = {}
        for table in self.tables.values():
            for column in table.columns:
                if column.refers_to:
                    found.setdefault(column.refers_to, []).append((table, column))
        return found

    @cached_property
    def switchable(self) -> Mapping[str, Module]:
        return {name: module for name, module in self.modules.items() if name != ALWAYS}

    def with_needed(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(needed for name in names for needed in (name, *self.with_needed(self.modules[name].needs)))

    def parts(self, kind: type[Part], among: Container[str] | None = None) -> list[Part]:
        """Those of every module, or of the modules named in `among`."""
        modules = (module for name, module in self.modules.items() if among is None or name in among)
        return [part for module in modules for part in module.parts if isinstance(part, kind)]
