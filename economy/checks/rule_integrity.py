"""What no edit may leave behind: a check that cannot be worked out, a level of no rule, a fixed rule lowered."""

from collections.abc import Iterator, Mapping
from typing import Any

from economy.changes import Problem
from economy.changes.computed_rows import Computed
from economy.changes.reshaping import Reshaping
from economy.checks.finding import Severity
from economy.formulas.conditions import fault_of
from economy.formulas.tables import CONSTANTS
from economy.tables.later_names import later_name_fault
from economy.tables.patches import changed_keys
from economy.tables.rule_codes import RuleCode, rule_codes
from economy.tables.snapshot import Snapshot
from economy.tables.table import R, Table
from economy.tables.team_rules import CHECKS, RULE_LEVELS, RowCheck, RuleLevel
from economy.tables.values import nearest
from economy.text.messages import Message, excerpt


def refused_rules(before: Snapshot, after: Snapshot) -> Computed:
    levels, checks = _changed(before, after, RULE_LEVELS), _changed(before, after, CHECKS)
    known = rule_codes(after.declared) if levels or checks else {}
    names_stay = before.schema is after.schema and before[CONSTANTS] is after[CONSTANTS]
    return Computed(
        problems=[
            *(problem for level in levels for problem in _unfit_level(level, known)),
            *(problem for check in checks for problem in _taken_id(check, known)),
            *(each for check in (checks if names_stay else after[CHECKS]) for each in _broken(before, after, check)),
        ]
    )


def _changed(before: Snapshot, after: Snapshot, table: Table[R]) -> list[R]:
    rows = after[table].by_uid
    return [rows[uid] for uid in changed_keys(before[table].by_uid, rows) if uid in rows]


def _unfit_level(row: RuleLevel, known: Mapping[str, RuleCode]) -> Iterator[Problem]:
    if (rule := known.get(row.code.lower())) is None:
        message = Message("There is no built-in rule “{code}”.", code=excerpt(row.code))
        if guess := nearest(row.code, known):
            message = Message("{problem} Did you mean “{guess}”?", problem=message, guess=guess)
        yield Problem(RULE_LEVELS.name, row.uid, "code", message, row.code)
    elif rule.fixed_because and row.level != Severity.ERROR:
        message = Message("The rule {code} is always an error. {why}", code=row.code, why=rule.fixed_because)
        yield Problem(RULE_LEVELS.name, row.uid, "level", message, row.level)


def _taken_id(check: RowCheck, known: Mapping[str, RuleCode]) -> Iterator[Problem]:
    is_taken = check.id.lower() in known
    message = Message("“{id}” is the code of a built-in rule.", id=check.id) if is_taken else later_name_fault(check.id)
    if message:
        yield Problem(CHECKS.name, check.uid, "id", message, check.id)


def _broken(before: Snapshot, after: Snapshot, check: RowCheck) -> Iterator[Problem]:
    """A fault that was there already, as a new version's column can make one, is a finding and stops no other edit."""
    # A row that lacks these is refused for that.
    if not (check.table and check.condition) or (fault := fault_of(after, check)) is None:
        return
    was, entered = before[CHECKS].by_uid.get(check.uid), getattr(check, fault.column)
    carried: Any = was and Reshaping(before, after).renaming.carried(CHECKS.name, was)
    if not (was and carried) or getattr(carried, fault.column) != entered:
        yield Problem(CHECKS.name, check.uid, fault.column, fault.message, entered)
    elif carried.table != check.table or fault_of(before, was) is None:
        message = Message("The check “{id}” would break. {problem}", id=check.id, problem=fault.message)
        yield Problem(CHECKS.name, check.uid, fault.column, message, entered)
