"""Conflicts across rows: what the write path would refuse in a merged snapshot, although no cell is in dispute."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from economy.changes import Problem
from economy.changes.definition_integrity import shaping_problems
from economy.changes.formula_integrity import computed_row_problems
from economy.changes.integrity import integrity_problems
from economy.changes.merge.attempt import Attempt
from economy.changes.merge.broken_formulas import broken_formulas, remedies_for
from economy.changes.merge.computed_cells import FOLLOWS, entered
from economy.changes.merge.conflicts import Conflict, ConflictKind, Side, Spot
from economy.changes.merge.definitions import owner_of
from economy.changes.merge.rows import INDEX, MergedTable
from economy.changes.pairing import Pointer
from economy.changes.reshaping import unfit_row_problems
from economy.changes.uniqueness import redefined_duplicates
from economy.formulas.order import computed_columns
from economy.formulas.rewriting import formula_holders
from economy.tables.definitions import ColumnDefinition
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt, listing


def faults_of(attempt: Attempt) -> Iterator[Conflict]:
    tables, after, changes = attempt.tables, attempt.plan.after, attempt.plan.changes
    dangling = [conflict for merged in tables.values() for conflict in _dangling(attempt, merged)]
    yield from dangling
    shaping = [change for change in changes if change.table in after.declared.defining]
    misshapen = list(shaping_problems(after, shaping))
    loose = {(conflict.table.name, conflict.identity) for conflict in dangling}
    for problem in misshapen:
        if problem.other_uid:
            yield _duplicate(attempt, problem)
        elif (problem.table, tables[problem.table].identities.get(problem.uid or "")) not in loose:
            yield _unfit_definition(attempt, problem)
    if misshapen:
        return  # Rows cannot be judged by definitions that are themselves in dispute.
    for problem in (
        *attempt.problems,
        *broken_formulas(attempt),
        *integrity_problems(after, changes, []),
        *redefined_duplicates(attempt.plan.before, after),
    ):
        if problem.other_uid:
            yield _duplicate(attempt, problem)
        elif problem.table in after.declared.defining:
            yield _unfit_definition(attempt, problem)
        elif problem.table in formula_holders(after):
            yield _unfit_formula(attempt, problem)
        elif not dangling:
            yield _unfit(attempt, problem)
    for snapshot in attempt.given.snapshots[1:]:
        yield from (_unfit(attempt, problem) for problem in unfit_row_problems(snapshot, after, []))
    if attempt.is_calculated:
        yield from (_unfit_results(attempt, problem) for problem in computed_row_problems(after, changes, []))
    for name, merged in tables.items():
        for identity in () if name in computed_columns(after) else merged.combined:
            for _, message in merged.rows[identity].problems():
                yield _fault(merged, ConflictKind.UNFIT, identity, None, message)


def _dangling(attempt: Attempt, merged: MergedTable) -> Iterator[Conflict]:
    """One for each cell, however many of a list's entries are gone."""
    if merged.table.own:
        return
    references = [(each, attempt.tables[each.refers_to]) for each in merged.table.columns if each.refers_to]
    for (column, target), (identity, row) in product(references, merged.rows.items()):
        gone = [each for each in column.entries(row) if isinstance(each, Pointer) and each.identity not in target.rows]
        if not gone or entered(column, row, merged.computed) is FOLLOWS:
            continue
        name, title = target.table.name, target.table.title
        keys = listing(each.spelling for each in dict.fromkeys(gone))
        message = Message("It refers to {table} › {key}, which the other draft deleted.", table=title, key=keys)
        conflict = _fault(merged, ConflictKind.DANGLING, identity, column.name, message)
        rows, needed = target.pairing.rows(name), tuple((name, each.identity, None) for each in gone)
        keepers = [side for side, index in INDEX.items() if all(each.identity in rows[index] for each in gone)]
        yield _or_restoring(conflict, needed, keepers, Message("Keep {table} › {key}", table=title, key=keys))


def _duplicate(attempt: Attempt, problem: Problem) -> Conflict:
    merged = attempt.tables[problem.table]
    table, rows = merged.table, merged.pairing.rows(problem.table)
    uids = (problem.uid, problem.other_uid)
    # A computed row may be neither side's.
    both = sorted(merged.identities[uid] for uid in uids if uid in merged.identities)
    column = table.column_by_name[problem.column or ""]
    if not column.key or (column.unique and len(table.key_columns) > 1):
        conflict = merged.conflict(ConflictKind.DUPLICATE, both[0], column.name, problem.message)
        cells = tuple((table.name, identity, column.name) for identity in both)
        return _or_redefining(attempt, replace(conflict, remedies=dict.fromkeys(Side, cells)), column.name)
    spots = tuple((table.name, identity, column.name) for identity in both for column in table.key_columns)
    message = Message("Each draft gave the key “{key}” to a different row.", key=problem.value)
    conflict = merged.conflict(ConflictKind.DUPLICATE, both[0], None, message)

    def holder(index: int) -> Row | None:
        held = (rows[index][each] for each in both if each in rows[index])
        return next((row for row in held if table.key_text(row).lower() == str(problem.value).lower()), None)

    holders = holder(0), holder(1), holder(2)
    conflict = replace(
        conflict,
        key=str(problem.value),
        rows=holders if any(holders) or not table.own else conflict.rows,
        remedies=dict.fromkeys(Side, spots),
    )
    return _or_rekeying(attempt, conflict, table.name)


def _unfit(attempt: Attempt, problem: Problem) -> Conflict:
    merged, declared, uid = attempt.tables[problem.table], attempt.plan.after.declared, problem.uid or ""
    conflict = _fault(merged, ConflictKind.UNFIT, merged.identities.get(uid, uid), problem.column, problem.message)
    # The row that says what the cell may hold: its custom choice, or its column's definition.
    if not (choices := declared.custom_choices(problem.table).get(problem.column or "")):
        return _or_redefining(attempt, conflict, problem.column)
    for rows in (attempt.tables[choices.name].rows, *attempt.given.rows(choices.name)[1:]):
        for identity, row in rows.items():
            if choices.key_text(row) == problem.value:
                return _or_as_defined(attempt, conflict, choices, identity, str(problem.value))
    return conflict


def _unfit_formula(attempt: Attempt, problem: Problem) -> Conflict:
    message = Message("It would break in the merge. {problem}", problem=problem.message)
    conflict = _unfit(attempt, replace(problem, column=None, message=message))
    remedies = remedies_for(attempt, problem.table, conflict.identity)
    text = formula_holders(attempt.plan.after)[problem.table][0].column
    outcomes = {
        side: Message("{formula}, with what it needs", formula=excerpt(getattr(row, text), 80))
        for side, index in INDEX.items()
        if (row := conflict.rows[index]) and remedies[side][1:]
    }
    return replace(conflict, remedies=remedies, outcomes=outcomes)


def _unfit_results(attempt: Attempt, problem: Problem) -> Conflict:
    """The inputs may be anywhere. So siding with a draft keeps its row, with its results as overrides."""
    conflict = _unfit(attempt, replace(problem, column=None))
    columns = (None, *sorted(attempt.tables[problem.table].computed))
    return replace(
        conflict, remedies=dict.fromkeys(Side, tuple((problem.table, conflict.identity, each) for each in columns))
    )


def _unfit_definition(attempt: Attempt, problem: Problem) -> Conflict:
    """It may be a reference to a table whose key the other side has changed."""
    conflict = _unfit(attempt, replace(problem, column=None))
    row: Any = attempt.plan.after.by_uid(problem.table).get(problem.uid or "")
    if problem.column != "references" or not isinstance(row, ColumnDefinition):
        return conflict
    return _or_rekeying(attempt, conflict, row.references or getattr(row, "table", ""))


def _or_redefining(attempt: Attempt, conflict: Conflict, column_name: str | None) -> Conflict:
    after, name = attempt.plan.after, conflict.table.name
    column, holder = after.tables[name].column_by_name.get(column_name or ""), after.schema.column_definitions(name)
    if not (column and column.definition and holder):
        return conflict
    identity = attempt.tables[holder.name].identities[column.definition.uid]
    return _or_as_defined(attempt, conflict, holder, identity, holder.key_text(column.definition))


def _or_as_defined(attempt: Attempt, conflict: Conflict, table: Table[Row], identity: str, key: str) -> Conflict:
    merged = _data(table, attempt.tables[table.name].rows.get(identity))
    sides = {side: attempt.given.comparable_rows(index, table.name) for side, index in INDEX.items()}
    differing = [side for side, rows in sides.items() if _data(table, rows.get(identity)) != merged]
    outcome = Message("Have {table} › {key} as in this draft", table=table.title, key=key)
    return _or_restoring(conflict, ((table.name, identity, None),), differing, outcome)


def _or_rekeying(attempt: Attempt, conflict: Conflict, table_name: str) -> Conflict:
    """Siding with a draft that defines the own table's key otherwise brings that key back."""
    table = attempt.plan.after.tables.get(table_name)
    if not (table and table.definition):
        return conflict
    owner = attempt.tables[OWN_TABLES.name].identities[table.definition.uid]

    def key_parts(columns: Mapping[str, Any]) -> dict[str, object]:
        own = {each: row for each, row in columns.items() if owner_of(row) == owner and row.place_in_key is not None}
        return {each: (row.key_position, row.type, row.entry_type, row.references) for each, row in own.items()}

    merged = key_parts(attempt.tables[OWN_COLUMNS.name].rows)
    for side, index in INDEX.items():
        has_table = owner in attempt.given.rows(OWN_TABLES.name)[index]
        if has_table and (parts := key_parts(attempt.given.comparable_rows(index, OWN_COLUMNS.name))) != merged:
            spots = tuple((OWN_COLUMNS.name, each, None) for each in {**merged, **parts})
            outcome = Message("Have the key of {table} as in this draft", table=table.title)
            conflict = _or_restoring(conflict, spots, [side], outcome)
    return conflict


def _fault(merged: MergedTable, kind: ConflictKind, identity: str, column: str | None, message: Message) -> Conflict:
    remedies = dict.fromkeys(Side, ((merged.table.name, identity, column),))
    return replace(merged.conflict(kind, identity, column, message), remedies=remedies)


def _or_restoring(conflict: Conflict, needed: tuple[Spot, ...], sides: list[Side], outcome: Message) -> Conflict:
    """Siding with a draft that has the rows which the cell needs brings those rows back, and leaves the cell."""
    remedies = {**conflict.remedies, **dict.fromkeys(sides, needed)}
    return replace(conflict, remedies=remedies, outcomes={**conflict.outcomes, **dict.fromkeys(sides, outcome)})


def _data(table: Table[Row], row: Row | None) -> object:
    return row and table.data_of(row)
