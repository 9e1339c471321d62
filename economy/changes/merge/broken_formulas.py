"""Formulas that each draft could work out and the merge cannot: a name is gone or taken, or they make a circle."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from economy.changes import Problem
from economy.changes.formula_integrity import changed_meanings, definition_of
from economy.changes.merge.attempt import Attempt
from economy.changes.merge.conflicts import Side, Spot
from economy.changes.merge.rows import INDEX
from economy.changes.reshaping import Reshaping
from economy.formulas.names import Named, TableColumn, column_called
from economy.formulas.order import calculation
from economy.formulas.rewriting import formula_holders, mentions_in
from economy.formulas.syntax import BadFormula
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.maths.graphs import reached_from
from economy.tables.snapshot import Snapshot


def broken_formulas(attempt: Attempt) -> Iterator[Problem]:
    after, merged = attempt.plan.after, attempt.tables[FORMULAS.name]
    sides = [(attempt.given.snapshots[index], merged.pairing.rows(FORMULAS.name)[index]) for index in INDEX.values()]
    for uid, fault in calculation(after).faults.items():
        identity = merged.identities[uid]
        if not any(identity in rows and rows[identity].uid in calculation(side).faults for side, rows in sides):
            yield Problem(FORMULAS.name, uid, None, fault)
    for side, _ in sides:
        yield from changed_meanings(Reshaping(side, after))


def remedies_for(attempt: Attempt, holder: str, identity: str) -> dict[Side, tuple[Spot, ...]]:
    """Siding with a draft gives the formula as it is there, and what it needs in order to mean the same."""
    circle = [(FORMULAS.name, each, None) for each in _circle(attempt, identity)] if holder == FORMULAS.name else []
    return {
        side: ((holder, identity, None), *circle, *_needed(attempt, holder, identity, index))
        for side, index in INDEX.items()
    }


def _named_by(snapshot: Snapshot, holder: str, row: Any) -> Iterator[Named]:
    for part in formula_holders(snapshot)[holder]:
        for text in part.formulas(row):
            yield from (mention.named for mention in mentions_in(snapshot, row.table, text))
    with suppress(BadFormula):
        if holder == FORMULAS.name:
            yield column_called(snapshot, row.table, row.column)


def _circle(attempt: Attempt, identity: str) -> list[str]:
    """The identities of the other formulas that this one reads and that read it."""
    after, merged = attempt.plan.after, attempt.tables[FORMULAS.name]
    at = {(row.table, row.column): merged.identities[row.uid] for row in after[FORMULAS]}
    reads = {
        merged.identities[row.uid]: [
            at[named.address]
            for named in _named_by(after, FORMULAS.name, row)
            if isinstance(named, TableColumn) and named.address in at
        ]
        for row in after[FORMULAS]
    }
    return [
        each for each in reached_from(reads, [identity]) if each != identity and identity in reached_from(reads, [each])
    ]


def _needed(attempt: Attempt, holder: str, identity: str, index: int) -> list[Spot]:
    """The definitions that only one of the side and the merge has. Failing those, the ones that differ."""
    side, after, merged = attempt.given.snapshots[index], attempt.plan.after, attempt.tables[holder]
    if (row := merged.pairing.rows(holder)[index].get(identity)) is None:
        return []
    own, result = side.by_uid(holder).get(row.uid), after.by_uid(holder)[merged.uids[identity]]
    there = (definition_of(side, named) for named in (_named_by(side, holder, own) if own else ()))
    here = (definition_of(after, named) for named in _named_by(after, holder, result))
    used = [(table, attempt.given.identity(index, table, each)) for table, each in filter(None, there)]
    used += [(table, attempt.tables[table].identities[each.uid]) for table, each in filter(None, here)]
    one_sided: list[Spot] = []
    differing: list[Spot] = []
    for table, each in dict.fromkeys(used):
        kept, theirs = attempt.tables[table].rows.get(each), attempt.given.comparable_rows(index, table).get(each)
        if (kept is None) != (theirs is None):
            one_sided.append((table, each, None))
        elif kept != theirs:
            differing.append((table, each, "name" if table == CONSTANTS.name else None))
    return one_sided or differing
