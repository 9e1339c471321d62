"""One pass over all tables with the decisions so far."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from economy.changes import Plan, Problem
from economy.changes.computed_rows import with_computed_rows
from economy.changes.diff import diff, with_cells_of
from economy.changes.formula_integrity import ready_for_formulas
from economy.changes.merge.computed_cells import (
    TypedCell,
    computed_in_any,
    formulas_of,
    typed_without_formula,
    with_cells_overridden,
)
from economy.changes.merge.rows import BASE, INDEX, Decisions, MergedTable, merge_table
from economy.changes.overriding import without_needless_overrides
from economy.changes.pairing import Pairing, Pointer
from economy.changes.reshaping import reshape_rows
from economy.formulas.tables import CONSTANTS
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
    # Not while a cell is unfit for its column.
    is_calculated: bool = True


def attempt_merge(base: Snapshot, ours: Snapshot, theirs: Snapshot, decisions: Decisions) -> Attempt:
    # Tables, columns and constants come first: all three's rows are then compared in the shape that they will have.
    given = Pairing(base, ours, theirs)
    definitions: dict[str, MergedTable] = {}
    for name in (*ours.declared.defining, CONSTANTS.name):
        own_tables = definitions[OWN_TABLES.name].rows if OWN_TABLES.name in definitions else ()
        definitions[name] = merge_table(given, ours.tables[name], decisions, own_tables)
    finished = {name: _finished(definitions, name) for name in definitions}
    shaped_base, *sides = (_in_merged_shape(given, index, definitions, finished) for index in range(3))
    sides = [_with_kept_cells(sides[index - 1], index, shaped_base, definitions, finished) for index in INDEX.values()]
    formulas = computed_in_any(shaped_base, *sides)
    typed = [list(typed_without_formula(shaped_base, side, formulas)) for side in sides]
    shaped = Pairing(shaped_base, *map(with_cells_overridden, sides, typed))
    tables = {
        name: definitions.get(name) or merge_table(shaped, table, decisions, computed=formulas.get(name, frozenset()))
        for name, table in sides[0].tables.items()
    }
    wanted = {name: finished.get(name) or _finished(tables, name) for name in tables}
    after = ours.with_rows(
        {name: _differences(ours.by_uid(name), wanted.get(name, {})) for name in {**ours.tables, **tables}}
    )
    after, unfit = ready_for_formulas(after, ours, theirs)
    if unfit:
        return Attempt(given, tables, Plan(ours, after, diff(ours, after)), [], is_calculated=False)
    # Either side may have computed rows from cells that the other has changed.
    for side in (theirs, ours):
        after, computed = with_computed_rows(side, after, entered=False)
    after = without_needless_overrides(after, list(_new_overrides(tables, typed, decisions)))
    problems = [problem for each in computed for problem in each.problems]
    return Attempt(given, tables, Plan(ours, after, diff(ours, after)), problems)


def _new_overrides(
    tables: Mapping[str, MergedTable], typed: list[list[TypedCell]], decisions: Decisions
) -> Iterator[tuple[str, str, str]]:
    """(table, uid, column) of the cells that neither side had overridden."""
    cells = [
        (table, tables[table].pairing.identity(index, table, row), name)
        for index, own in zip(INDEX.values(), typed, strict=True)
        for table, row, name in own
    ]
    cells += [(*row, name) for row, names in decisions.forced.items() for name in names if name]
    for table, identity, name in cells:
        if table in tables and (uid := tables[table].uids.get(identity)):
            yield table, uid, name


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
    """A side that deleted a table or a column which the merge keeps has not thereby deleted what is in it."""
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
    restored = [*((name, None) for name in refilled), *((name, each) for name in kept for each in kept[name])]
    for name in kept.keys() - refilled.keys():
        old, own = Pairing(base, side).rows(name)
        refilled[name] = {
            row.uid: with_cells_of(old[each], row, kept[name]) for each, row in own.items() if each in old
        }
    for table, column in restored:
        for name, rows in formulas_of(base, table, column).items():
            refilled[name] = {**refilled.get(name, {}), **rows}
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
