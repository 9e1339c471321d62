"""Conflicts across rows: what the write path would refuse in a merged snapshot, although no cell is in dispute."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from economy.changes import Problem
from economy.changes.definition_integrity import shaping_problems
from economy.changes.integrity import integrity_problems
from economy.changes.merge.attempt import Attempt
from economy.changes.merge.conflicts import Conflict, ConflictKind, Side, Spot
from economy.changes.merge.rows import INDEX, MergedTable
from economy.changes.pairing import Pointer
from economy.changes.reshaping import unfit_row_problems
from economy.tables.table import Row, Table
from economy.text.messages import Message, listing


def faults_of(attempt: Attempt) -> Iterator[Conflict]:
    tables, after, changes = attempt.tables, attempt.plan.after, attempt.plan.changes
    dangling = [conflict for merged in tables.values() for conflict in _dangling(attempt, merged)]
    yield from dangling
    shaping = [change for change in changes if change.table in after.declared.defining]
    for problem in (*shaping_problems(after, shaping), *integrity_problems(after, changes, [])):
        if problem.other_uid:
            yield _duplicate(tables[problem.table], problem)
        elif problem.table in after.declared.defining:
            yield _unfit(attempt, replace(problem, column=None))
        elif not dangling:
            yield _unfit(attempt, problem)
    for snapshot in attempt.given.snapshots[1:]:
        yield from (_unfit(attempt, problem) for problem in unfit_row_problems(snapshot, after, []))
    for merged in tables.values():
        for identity in merged.combined:
            for _, message in merged.rows[identity].problems():
                yield _fault(merged, ConflictKind.UNFIT, identity, None, message)


def _dangling(attempt: Attempt, merged: MergedTable) -> Iterator[Conflict]:
    """One for each cell, however many of a list's entries are gone."""
    references = [(each, attempt.tables[each.refers_to]) for each in merged.table.columns if each.refers_to]
    for (column, target), (identity, row) in product(references, merged.rows.items()):
        gone = [each for each in column.entries(row) if isinstance(each, Pointer) and each.identity not in target.rows]
        if not gone:
            continue
        name, title = target.table.name, target.table.title
        keys = listing(each.spelling for each in dict.fromkeys(gone))
        message = Message("It refers to {table} › {key}, which the other draft deleted.", table=title, key=keys)
        conflict = _fault(merged, ConflictKind.DANGLING, identity, column.name, message)
        rows, needed = target.pairing.rows(name), tuple((name, each.identity, None) for each in gone)
        keepers = [side for side, index in INDEX.items() if all(each.identity in rows[index] for each in gone)]
        yield _or_restoring(conflict, needed, keepers, Message("Keep {table} › {key}", table=title, key=keys))


def _duplicate(merged: MergedTable, problem: Problem) -> Conflict:
    table, rows = merged.table, merged.pairing.rows(problem.table)
    both = sorted(merged.identities[uid or ""] for uid in (problem.uid, problem.other_uid))
    spots = tuple((table.name, identity, column.name) for identity in both for column in table.key_columns)
    message = Message("Each draft gave the key “{key}” to a different row.", key=problem.value)
    conflict = merged.conflict(ConflictKind.DUPLICATE, both[0], None, message)

    def holder(index: int) -> Row | None:
        held = (rows[index][each] for each in both if each in rows[index])
        return next((row for row in held if table.key_text(row).lower() == str(problem.value).lower()), None)

    holders = holder(0), holder(1), holder(2)
    return replace(conflict, key=str(problem.value), rows=holders, remedies=dict.fromkeys(Side, spots))


def _unfit(attempt: Attempt, problem: Problem) -> Conflict:
    merged, declared, uid = attempt.tables[problem.table], attempt.plan.after.declared, problem.uid or ""
    conflict = _fault(merged, ConflictKind.UNFIT, merged.identities.get(uid, uid), problem.column, problem.message)
    # The row that says what the cell may hold: its custom choice, or its custom column.
    choices = declared.custom_choices(problem.table).get(problem.column or "")
    table = choices or declared.custom_columns(problem.table)
    if table is None or problem.column is None:
        return conflict
    name = problem.value if choices else problem.column
    result, given = attempt.tables[table.name].rows, attempt.given.rows(table.name)
    for definition, row in (each for rows in (result, *given[1:]) for each in rows.items()):
        if table.key_text(row) == name:
            data = _data(table, result.get(definition))
            differing = [side for side, index in INDEX.items() if _data(table, given[index].get(definition)) != data]
            outcome = Message("Have {table} › {key} as in this draft", table=table.title, key=name)
            return _or_restoring(conflict, ((table.name, definition, None),), differing, outcome)
    return conflict


def _fault(merged: MergedTable, kind: ConflictKind, identity: str, column: str | None, message: Message) -> Conflict:
    remedies = dict.fromkeys(Side, ((merged.table.name, identity, column),))
    return replace(merged.conflict(kind, identity, column, message), remedies=remedies)


def _or_restoring(conflict: Conflict, needed: tuple[Spot, ...], sides: list[Side], outcome: Message) -> Conflict:
    """Siding with a draft that has the rows which the cell needs brings those rows back, and leaves the cell."""
    remedies = {**conflict.remedies, **dict.fromkeys(sides, needed)}
    return replace(conflict, remedies=remedies, outcomes=dict.fromkeys(sides, outcome))


def _data(table: Table[Row], row: Row | None) -> object:
    return row and table.data_of(row)
