"""The constants as the client's runtime reads them: its code names every built-in table and column."""

from collections.abc import Iterator
from dataclasses import replace

from economy.export.constants import Constant
from economy.export.field_names import field_name
from economy.export.left_out import cut_tables, stand_in
from economy.export.rows import fields_of
from economy.export.target import Export
from economy.tables import data_types as types
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def runtime_constants(export: Export) -> Iterator[Constant]:
    """The export's own, and with them the types of what is left out, as `withheld` fields with a default."""
    snapshot = export.snapshot
    cut = {table.constant: table for table in cut_tables(snapshot)}
    for constant in export.constants:
        table = cut.pop(constant.name, None)
        yield replace(constant, field=_whole_rows(snapshot, table)) if table else constant
    yield from (Constant(name, [], _whole_rows(snapshot, table), table.module) for name, table in cut.items())


def _whole_rows(snapshot: Snapshot, table: Table[Row]) -> types.Field:
    shipped = table.shipped_columns if table.ships else ()
    columns = [column for column in table.data_columns if not column.custom or column in shipped]
    fields = dict(fields_of(snapshot, table, columns))
    for column in (each for each in columns if each.server_only):
        name = field_name(column.name)
        fields[name] = replace(fields[name], default=stand_in(column), withheld=True)
    rows = types.ListOf(types.Named(f"{table.row_type.__name__}Def", types.Record(fields)))
    return types.Field(rows, [], withheld=not table.ships)
