"""Columns and tables that players must not read. The client's view has them as if they were for designers only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from economy.tables.columns import Column, text
from economy.tables.table import Row, Table
from economy.text.messages import Message

if TYPE_CHECKING:
    from economy.tables.schema import Schema


@dataclass(frozen=True, slots=True, kw_only=True)
class ServerOnly(Row):
    table: Annotated[str, text(Message("Table"), Message("A built-in table, such as loot_entries."), key=True)]
    column: Annotated[str, text(Message("Column"), Message("Empty means the whole table."), key=True)] = ""


class _Marks:
    def applied(self, schema: "Schema", rows: Iterable[ServerOnly]) -> "Schema":
        by_table = defaultdict(set)
        for row in rows:
            by_table[row.table.lower()].add(row.column.lower())
        return schema.with_tables(
            replace(
                table.with_columns(
                    tuple(replace(each, server_only=True) if each.name in names else each for each in table.columns)
                ),
                server_only="" in names,
            )
            for name, names in by_table.items()
            if (table := schema.tables.get(name))
        )


SERVER_ONLY = Table(
    "server_only",
    ServerOnly,
    Message("Server-only marks"),
    about=Message("Built-in columns and tables that the client does not get. Your own have a tick in their editors."),
    defines=_Marks(),
)


def as_the_client_has(tables: Mapping[str, Table[Row]]) -> Iterator[Table[Row]]:
    """Those that differ."""
    gone: set[str] = set()
    while more := {name for name, table in tables.items() if name not in gone and _goes(table, gone, tables)}:
        gone |= more
    for name, table in tables.items():
        if name in gone or any(column.server_only for column in table.columns):
            columns = tuple(replace(each, designers_only=True) if each.server_only else each for each in table.columns)
            yield replace(table.with_columns(columns), withheld=name in gone)


def _goes(table: Table[Row], gone: set[str], tables: Mapping[str, Table[Row]]) -> bool:
    """Beside the marked ones: a table whose rows belong to those of one that goes, or that would lose its shape."""
    if table.server_only:
        return True
    if (definition := table.definition) is None:
        return not table.defines and any(column.refers_to in gone for column in table.key_columns)
    lost = [column for column in table.data_columns if column.server_only and not is_for_designers(column)]
    if definition.shape == "nested" and (parent := tables.get(definition.parent or "")):
        linking = {column.name.lower() for column in parent.key_columns}
        return parent.name in gone or any(
            each.refers_to == parent.name or each.name.lower() in linking for each in lost
        )
    return any(definition.shape == "object" or (definition.shape == "by_key" and column.key) for column in lost)


def is_for_designers(defined: Table[Row] | Column) -> bool:
    """By the team's own mark. In the client's view, `designers_only` is set on server-only columns too."""
    return bool(defined.definition and defined.definition.designers_only)
