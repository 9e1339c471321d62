"""One pass over all tables with the decisions so far."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from economy.changes import Plan, Problem
from economy.changes.computed_rows import with_computed_rows
from economy.changes.diff import diff, with_cells_of
from economy.changes.merge.rows import BASE, INDEX, Decisions, MergedTable, merge_table
from economy.changes.pairing import Pairing, Pointer
from economy.changes.reshaping import reshape_rows
from economy.tables.defined_columns import ColumnsOf
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

# The merged definitions by table and uid, with the names of tables spelt out.
_Finished = Mapping[str, Mapping[str, Row]]


@dataclass(frozen=True)
class Attempt:
    # Base, ours and theirs as they were given.
    given: Pairing
    tables: Mapping[str, MergedTable]
    plan: Plan
    # Cells from which the computed rows cannot be made.
    problems: list[Problem]


def attempt_merge(base: Snapshot, ours: Snapshot, theirs: Snapshot, decisions: Decisions) -> Attempt:
    # A team's tables and columns come first: the rows of all three are then compared in the shape that they will have.
    given = Pairing(base, ours, theirs)
    definitions: dict[str, MergedTable] = {}
    for name in ours.declared.defining:
        own_tables = definitions[OWN_TABLES.name].rows if OWN_TABLES.name in definitions else ()
        definitions[name] = merge_table(given, ours.tables[name], decisions, own_tables)
    finished = {name: _finished(definitions, name) for name in definitions}
    shaped_base, *sides = (_in_merged_shape(given, index, definitions, finished) for index in range(3))
    sides = [_with_kept_cells(sides[index - 1], index, shaped_base, definitions, finished) for index in INDEX.values()]
    shaped = Pairing(shaped_base, *sides)
    tables = {
        name: definitions.get(name) or merge_table(shaped, table, decisions) for name, table in sides[0].tables.items()
    }
    wanted = {name: finished.get(name) or _finished(tables, name) for name in tables}
    after = ours.with_rows(
        {name: _differences(ours.by_uid(name), wanted.get(name, {})) for name in {**ours.tables, **tables}}
    )
    # Either side may have computed rows from cells that the other has changed.
    for side in (theirs, ours):
        after, computed = with_computed_rows(side, after)
    problems = [problem for each in computed for problem in each.problems]
    return Attempt(given, tables, Plan(ours, after, diff(ours, after)), problems)


def _in_merged_shape(
    given: Pairing, index: int, definitions: Mapping[str, MergedTable], finished: _Finished
) -> Snapshot:
    snapshot, replaced = given.snapshots[index], {}
    for name, merged in definitions.items():
        own = given.rows(name)[index]
        rows = {identity: finished[name][uid] for identity, uid in merged.uids.items()}
        replaced[name] = _differences(own, {each: _with_uid(own.get(each, row).uid, row) for each, row in rows.items()})
    return reshape_rows(snapshot, snapshot.with_rows(replaced))


def _with_kept_cells(
    side: Snapshot, index: int, base: Snapshot, definitions: Mapping[str, MergedTable], finished: _Finished
) -> Snapshot:
    """A side that deleted a table or a column which the merge keeps has not thereby deleted each row or cell."""
    refilled: dict[str, Mapping[str, Row]] = {}
    kept: dict[str, set[str]] = defaultdict(set)
    for name, merged in definitions.items():
        given = merged.pairing.rows(name)
        for identity in (given[BASE].keys() - given[index].keys()) & merged.rows.keys():
            row: Any = finished[name][merged.uids[identity]]
            if name == OWN_TABLES.name:
                refilled[row.name] = base.by_uid(row.name)
            elif isinstance(merged.table.defines, ColumnsOf):
                kept[merged.table.defines.owner(row)].add(row.name)
    for name in kept.keys() - refilled.keys():
        old, own = Pairing(base, side).rows(name)
        refilled[name] = {
            row.uid: with_cells_of(old[each], row, kept[name]) for each, row in own.items() if each in old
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
