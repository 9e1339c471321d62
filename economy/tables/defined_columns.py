"""From the definitions of columns to the columns of their tables."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from economy.tables.column_types import ColumnType, TextType
from economy.tables.columns import Column
from economy.tables.definitions import ColumnDefinition, reserved_names
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Wording
from economy.text.numbers import BadValue

if TYPE_CHECKING:
    from economy.tables.schema import Schema


@dataclass(frozen=True)
class ColumnsOf:
    """Each row is a `ColumnDefinition` of this table or, with None, of the table that the row names."""

    table: str | None

    def owner(self, row: Any) -> str:
        """The name of the table that this row gives a column."""
        return self.table or str(row.table)

    def applied(self, schema: "Schema", rows: Iterable[ColumnDefinition]) -> "Schema":
        by_table = defaultdict(list)
        for row in sorted(rows, key=lambda row: (row.position is None, row.position)):
            if (owner := self.owner(row)) in schema.tables:
                by_table[owner].append(row)
        return schema.with_tables(map(_ColumnMaker(schema, by_table).widened, by_table))


@dataclass(frozen=True)
class _ColumnMaker:
    """It never raises: the write path refuses unfit definitions, but a merge looks at them on its way."""

    schema: "Schema"
    definitions: Mapping[str, Sequence[ColumnDefinition]]

    def widened(self, name: str) -> Table[Row]:
        """A team's columns stand before source and note."""
        table = self.schema.tables[name]
        taken = {*reserved_names(table), *table.column_by_name}
        own = {each.name: self.column(table, each) for each in self.definitions[name] if each.name not in taken}
        return table.with_columns(tuple(sorted([*table.columns, *own.values()], key=lambda c: c.name in PROVENANCE)))

    def column(self, table: Table[Row], definition: ColumnDefinition) -> Column:
        own = self._type(table, definition)
        default = own.empty
        if not own.is_empty(definition.default):
            with suppress(BadValue):
                default = own.parse(definition.default, ".")
        is_key = table.own and definition.place_in_key is not None
        # An unticked box is an answer, and so is a default: such a cell is never missing.
        required = (definition.required or is_key) and own.empty is not False and default == own.empty
        return Column(
            own,
            definition.label.strip() or _unlabelled(definition.name, own),
            definition.help,
            key=is_key,
            custom=True,
            name=definition.name,
            required=required,
            default=default,
            unique=definition.unique,
            may_dangle=table.own,
            designers_only=definition.designers_only,
            server_only=definition.server_only,
            definition=definition,
        )

    def _type(self, table: Table[Row], definition: ColumnDefinition) -> ColumnType:
        asked = replace(definition.type_definition, zone=ZoneInfo(self.schema.time_zone), exact=table.own)
        if asked.single_type.is_list:
            return TextType()
        if (target := definition.target(table.name)) is None:
            return asked.column_type()
        if (key := self._key_type(target)) is None:
            return TextType()
        return replace(asked, references=target, whole_key=key.stored_as is int).column_type()

    def _key_type(self, table_name: str) -> ColumnType | None:
        """Of a key that is one column. A key that is a reference has the type of the key that it refers to."""
        met = set()
        while table_name in self.schema.tables and table_name not in met:
            met.add(table_name)
            table = self.schema.tables[table_name]
            defined = (each for each in self.definitions.get(table_name, ()) if each.place_in_key is not None)
            keys: Sequence[ColumnType | ColumnDefinition] = [column.type for column in table.key_columns] or list(
                defined
            )
            if len(keys) != 1:
                return None
            key = keys[0]
            if (onward := key.refers_to if isinstance(key, ColumnType) else key.target(table_name)) is None:
                return key if isinstance(key, ColumnType) else self._type(table, key)
            table_name = onward
        return None


def _unlabelled(name: str, column_type: ColumnType) -> Wording:
    """The column that dropped images get is named by us and not by the team, so it is called in the reader's words."""
    return column_type.called.label if column_type.is_image and name == column_type.called.value else name
