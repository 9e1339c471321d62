"""What an export for the client leaves out: server-only tables and columns, and the functions that read them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from economy.export.constants import Constant, Constants
from economy.export.runtime_part import DataFunctions, Runtime
from economy.tables import data_types as types
from economy.tables.columns import Column
from economy.tables.module import ALWAYS
from economy.tables.schema import Schema
from economy.tables.server_only import as_the_client_has, is_for_designers
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

# Only the client's data has this constant, so that no code which needs the rest takes it for the whole.
LEFT_OUT_FUNCTIONS = "LEFT_OUT_FUNCTIONS"


@dataclass(frozen=True)
class FunctionReads:
    """A module's part: by the names of functions, the cells that their answers rest on. Both have spaces between.

    `tiers` is every column of that table, and `tiers.price` one of them. A function that no part names counts as
    reading all the tables of its module, and of those which that needs.
    """

    by_functions: Mapping[str, str]


@dataclass(frozen=True)
class LeftOut:
    tables: list[Table[Row]]
    # Of the other tables.
    columns: list[tuple[Table[Row], Column]]
    functions: list[str]

    def __bool__(self) -> bool:
        return bool(self.tables or self.columns)

    @property
    def column_names(self) -> list[str]:
        return [f"{table.name}.{column.name}" for table, column in self.columns]


def client_view(snapshot: Snapshot) -> Snapshot:
    """It keeps every cell, and only marks them. Where nothing is server-only, it is the snapshot itself."""
    if snapshot.schema.for_client or not left_out(snapshot):
        return snapshot
    view = Snapshot(snapshot.declared.client_view, snapshot.by_table, snapshot.recent_results)
    view.schema, view.modules = snapshot.schema.client_view, snapshot.modules
    return view


def left_out(snapshot: Snapshot) -> LeftOut:
    """For the client, whichever view the snapshot is."""
    all_tables = (snapshot.schema if snapshot.schema.for_client else snapshot.schema.client_view).tables.values()
    exported = [table for table in all_tables if table.module in snapshot.modules and (table.own or table.constant)]
    tables = [table for table in exported if table.withheld and not is_for_designers(table)]
    columns = [
        (table, column)
        for table in exported
        if table.ships
        for column in table.data_columns
        if column.server_only and not is_for_designers(column)
    ]
    cells = {(table.name, column.name) for table in tables for column in table.data_columns}
    cells |= {(table.name, column.name) for table, column in columns}
    return LeftOut(tables, columns, functions_reading(snapshot, cells) if cells else [])


def left_out_functions(snapshot: Snapshot) -> list[str]:
    """Of this very view."""
    return left_out(snapshot).functions if snapshot.schema.for_client else []


def cut_tables(snapshot: Snapshot) -> list[Table[Row]]:
    """The built-in ones of which this view lacks something that a runtime may name."""
    if not snapshot.schema.for_client:
        return []
    gone = left_out(snapshot)
    tables = [*gone.tables, *(table for table, column in gone.columns if not column.custom)]
    return [table for table in dict.fromkeys(tables) if not table.own]


def left_out_constant(functions: list[str]) -> Constant:
    return Constant(LEFT_OUT_FUNCTIONS, functions, types.Field(types.ListOf(types.Text()), [], custom=True))


def functions_reading(snapshot: Snapshot, cells: Iterable[tuple[str, str]]) -> list[str]:
    """`cells` are the names of tables and columns. No function reads a team's own."""
    schema = snapshot.declared
    known = ((table, column) for table, column in cells if table in schema.tables)
    asked = {
        word
        for table, column in known
        if column in schema.tables[table].column_by_name
        for word in (table, f"{table}.{column}")
    }
    return [name for name, reads in _reads_by_function(schema, snapshot.modules) if not asked.isdisjoint(reads)]


def _reads_by_function(schema: Schema, modules: frozenset[str]) -> Iterator[tuple[str, list[str]]]:
    parts = schema.parts(FunctionReads)
    told = {name: reads for part in parts for names, reads in part.by_functions.items() for name in names.split()}
    for module in (name for name in schema.modules if name in modules):
        tables = [table.name for table in schema.tables.values() if table.module in schema.with_needed([module])]
        for runtime in schema.parts(Runtime, [module]):
            yield from ((name, told[name].split() if name in told else tables) for name in runtime.functions.split())


def can_be_server_only(schema: Schema, table: Table[Row]) -> bool:
    """Of a built-in table. One that the game holds in another form than rows cannot be taken apart."""
    reshaped = {each.name for part in schema.parts(Constants) for each in part.instead_of}
    needed = {name for part in schema.parts(DataFunctions) for name in part.reads}
    return bool(table.constant) and table.module != ALWAYS and table.name not in reshaped | needed


def can_go_whole(schema: Schema, table: Table[Row]) -> bool:
    return all(can_be_server_only(schema, each) for each in going_with(schema, table))


def going_with(schema: Schema, table: Table[Row]) -> list[Table[Row]]:
    """A built-in table, and those that the client loses with it."""
    tables = {**schema.tables, table.name: replace(schema.tables[table.name], server_only=True)}
    return [each for each in as_the_client_has(tables) if each.withheld and (each.constant or each.name == table.name)]


def stand_in(column: Column) -> object:
    """What the client's code finds in a built-in cell that it lacks. No function that it has answers from it."""
    if not column.required:
        return column.default
    match column.type.data_type(lambda _: types.Text()):
        case types.Number(minimum):
            return int(minimum or 0)
        case types.OneOf(words):
            return words[0]
    return ""
