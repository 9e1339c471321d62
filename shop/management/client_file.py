"""The client's shop-data.json lacks what is server-only. The rules that need none of that can still run on it."""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from economy.checks import Rule, Rules
from economy.checks.validation import found_by
from economy.export.field_names import field_name
from economy.export.left_out import stand_in
from economy.modules import built_in_schema
from economy.tables.columns import Column
from economy.tables.read_tables import ReadTables
from economy.tables.server_only import SERVER_ONLY, ServerOnly
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table


def cut_tables(marks: list[dict[str, Any]]) -> list[Table[Row]]:
    """The built-in ones that the client lacks in whole or in part, by the entries of SERVER_ONLY."""
    rows = (
        ServerOnly(uid=str(place), table=str(mark.get("table")), column=str(mark.get("column") or ""))
        for place, mark in enumerate(marks)
    )
    tables = Snapshot.of(built_in_schema(), {SERVER_ONLY.name: rows}).schema.client_view.tables.values()
    return [each for each in tables if each.constant and (each.withheld or any(c.server_only for c in each.columns))]


def with_stand_ins(document: Mapping[str, Any], cut: Collection[Table[Row]]) -> dict[str, Any]:
    """So that it reads as a whole game."""
    filled = dict(document)
    for table in cut:
        entries = document.get(name := str(table.constant))
        if table.withheld:
            filled[name] = []
        elif isinstance(entries, list):
            lost = {field_name(each.name): _readable(each) for each in table.data_columns if each.server_only}
            filled[name] = [entry | lost if isinstance(entry, dict) else entry for entry in entries]
    return filled


def _readable(column: Column) -> object:
    if column.required and column.type.numeric:
        return math.ceil(getattr(column.type, "minimum", None) or 0)
    return (stand_in(column) or "?") if column.required else None


def lost_references(cut: Collection[Table[Row]]) -> list[str]:
    """Nothing can stand in for these, so a file whose rows need them does not read."""
    columns = (f"{table.name}.{c.name}" for table in cut for c in table.columns if c.server_only and c.refers_to)
    referred_to = {column.refers_to for table in built_in_schema().tables.values() for column in table.columns}
    return [*(table.name for table in cut if table.withheld and table.name in referred_to), *columns]


def without_rules_on(snapshot: Snapshot, cut: Collection[Table[Row]]) -> Snapshot:
    """A rule that reads one of these tables would judge the stand-ins."""
    if not (names := {table.name for table in cut}):
        return snapshot
    reading = ReadTables(snapshot)

    def can_run(rule: Rule) -> bool:
        return names.isdisjoint(reading.of(found_by, rule)[1])

    def kept(parts: tuple[object, ...]) -> Iterator[object]:
        for part in parts:
            yield replace(part, on_save=tuple(filter(can_run, part.on_save))) if isinstance(part, Rules) else part

    modules = {
        name: replace(module, parts=tuple(kept(module.parts))) if name in snapshot.modules else module
        for name, module in snapshot.declared.modules.items()
    }
    return Snapshot(replace(snapshot.declared, modules=modules), snapshot.by_table)
