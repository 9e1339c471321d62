"""Applies the answers until the merged tables are whole, or only open conflicts are left."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from economy.changes import Plan
from economy.changes.diff import diff
from economy.changes.merge.attempt import attempt_merge
from economy.changes.merge.conflicts import Answer, Conflict, Side, Typed
from economy.changes.merge.faults import faults_of
from economy.changes.merge.lines import with_lines_apart
from economy.changes.merge.rows import Decisions, typed_value
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

# One answer can uncover the same fault once more, as when a restored row's key is taken too.
_MOST_TRIES = 3


@dataclass(frozen=True)
class Merged:
    # From ours to the result. With a conflict open, it holds our side of that conflict and may not be whole.
    plan: Plan
    # Answered ones too.
    conflicts: list[Conflict]
    # Whether every key is unique and every reference and value fits, so that the rules can run on the result.
    whole: bool

    @property
    def open_conflicts(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if conflict.answer is None]


def merge(
    base: Snapshot,
    ours: Snapshot,
    theirs: Snapshot,
    answers: Mapping[str, Answer] | None = None,
    otherwise: Side | None = None,
) -> Merged:
    """`answers` are by conflict name, and `otherwise` answers the rest."""
    # Where only they have moved, theirs is the result. A deleted row may have been entered again, which takes pairing.
    if ours is base:
        changes = diff(ours, theirs)
        if all(change.after for change in changes):
            return Merged(Plan(ours, theirs, changes), [], whole=True)
    theirs, decisions = with_lines_apart(base, ours, theirs), Decisions(answers or {}, otherwise)
    settled: dict[str, Conflict] = {}
    tries: Counter[str] = Counter()
    while True:
        attempt = attempt_merge(base, ours, theirs, decisions)
        faults = {conflict.name: decisions.answered(conflict) for conflict in faults_of(attempt)}
        answered = {name: each for name, each in faults.items() if each.answer and tries[name] < _MOST_TRIES}
        if not answered:
            break
        for conflict in answered.values():
            _force(decisions, conflict)
        tries.update(answered.keys())
        settled = answered | settled
    contradiction = Message("This answer contradicts another one. Change either of them.")
    left = {
        name: replace(each, answer=None, objection=contradiction) if each.answer else each
        for name, each in faults.items()
    }
    order = list(attempt.tables)
    conflicts = [each for merged in attempt.tables.values() for each in merged.conflicts]
    conflicts += (settled | left).values()
    conflicts.sort(key=lambda each: (order.index(each.table.name), each.key.lower(), each.column or ""))
    return Merged(attempt.plan, conflicts, whole=not faults)


def _force(decisions: Decisions, conflict: Conflict) -> None:
    if isinstance(conflict.answer, Typed):
        cells = decisions.forced.setdefault((conflict.table.name, conflict.identity), {})
        cells[conflict.column] = typed_value(conflict, conflict.answer)
    elif conflict.answer is not None:
        for table, identity, column in conflict.remedies[conflict.answer]:
            cells = decisions.forced.setdefault((table, identity), {})
            cells.pop(column, None)  # The latest decision is applied last.
            cells[column] = conflict.answer
