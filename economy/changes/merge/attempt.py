"""One pass over all tables with the decisions so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from economy.changes import Plan
from economy.changes.diff import diff
from economy.changes.merge.rows import BASE, INDEX, Decisions, MergedTable, merge_table
from economy.changes.pairing import Pairing, Pointer
from economy.changes.reshaping import reshape_rows
from economy.tables.defined_columns import ColumnsOf
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row


@dataclass(frozen=True)
class Attempt:
    # Base, ours and theirs as they were given.
    given: Pairing
    tables: Mapping[str, MergedTable]
    plan: Plan


def attempt_merge(base: Snapshot, ours: Snapshot, theirs: Snapshot, decisions: Decisions) -> Attempt:
    # A team's columns come first: the rows of all three are then compared in the shape that they will have.
    given = Pairing(base, ours, theirs)
    definitions = {name: merge_table(given, ours.tables[name], decisions) for name in ours.declared.defining}
    shaped_base = _in_merged_shape(given, BASE, definitions)
    sides = [
        _with_kept_cells(_in_merged_shape(given, index, definitions), index, shaped_base, definitions)
        for index in INDEX.values()
    ]
    shaped = Pairing(shaped_base, *sides)
    tables = {
        name: definitions.get(name) or merge_table(shaped, table, decisions) for name, table in sides[0].tables.items()
    }
    after = ours.with_rows({name: _differences(ours.by_uid(name), _finished(tables, name)) for name in tables})
    return Attempt(given, tables, Plan(ours, after, diff(ours, after)))


def _in_merged_shape(given: Pairing, index: int, definitions: Mapping[str, MergedTable]) -> Snapshot:
    snapshot, replaced = given.snapshots[index], {}
    for name, merged in definitions.items():
        own = given.rows(name)[index]
        wanted = {each: _with_uid(own.get(each, row).uid, row) for each, row in merged.rows.items()}
        replaced[name] = _differences(own, wanted)
    return reshape_rows(snapshot, snapshot.with_rows(replaced))


def _with_kept_cells(side: Snapshot, index: int, base: Snapshot, definitions: Mapping[str, MergedTable]) -> Snapshot:
    """A side that deleted a column which the merge keeps has not thereby emptied each of its cells."""
    refilled = {}
    for name, merged in definitions.items():
        table, columns = merged.table, merged.pairing.rows(name)
        deleted = columns[BASE].keys() - columns[index].keys()
        kept = [table.key_text(row) for identity, row in merged.rows.items() if identity in deleted]
        if kept and isinstance(table.defines, ColumnsOf):
            old, own = Pairing(base, side).rows(table.defines.table)
            refilled[table.defines.table] = {
                row.uid: replace(row, extra={**row.extra, **cells})
                for identity, row in own.items()
                if identity in old
                and (cells := {each: old[identity].extra[each] for each in old[identity].extra.keys() & kept})
            }
    return side.with_rows(refilled)


def _finished(tables: Mapping[str, MergedTable], name: str) -> dict[str, Row]:
    """The merged rows by uid, with their references spelt out again."""
    merged, finished = tables[name], {}
    references = [(each, partial(_spelt, tables, each.refers_to)) for each in merged.table.columns if each.refers_to]
    for identity, uid in merged.uids.items():
        row = merged.rows[identity]
        cells = {
            column.name: column.type.map_entries(spelt, value)
            for column, spelt in references
            if (value := column.of(row)) is not None
        }
        finished[uid] = _with_uid(uid, merged.table.make_row(cells, base=row) if cells else row)
    return finished


def _spelt(tables: Mapping[str, MergedTable], target_name: str, entry: Any) -> Any:
    if not isinstance(entry, Pointer):
        return entry
    target = tables[target_name]
    if (row := target.rows.get(entry.identity)) is None:
        return entry.spelling
    key = target.table.key_columns[0]
    return _spelt(tables, key.refers_to, key.of(row)) if key.refers_to else key.of(row)


def _with_uid(uid: str, row: Row) -> Row:
    return row if row.uid == uid else replace(row, uid=uid)


def _differences(present: Mapping[str, Row], wanted: Mapping[str, Row]) -> dict[str, Row | None]:
    """By uid, what turns `present` into `wanted`. Both are keyed alike."""
    gone: dict[str, Row | None] = {row.uid: None for each, row in present.items() if each not in wanted}
    return gone | {row.uid: row for each, row in wanted.items() if not row.same_as(present.get(each))}
