"""Only a publisher changes a rule's level, or removes or weakens a check. Every saved plan passes here."""

from economy.changes import Plan, Problem, Refused
from economy.checks.rule_changes import RuleChange, rule_changes
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.actions.permissions import Author, has_role
from shop.models import MAIN_DRAFT, Door, Draft, Role
from shop.snapshots import snapshot_of


def require_role_for_rules(draft: Draft, plan: Plan, author: Author, door: Door) -> None:
    if problems := problems_of_role(draft, plan, author, door):
        raise Refused(problems)


def problems_of_role(draft: Draft, plan: Plan, author: Author, door: Door) -> list[Problem]:
    changes = [change for change in rule_changes(plan.before, plan.after) if change.needs_publisher]
    if not changes or has_role(author, draft.game, Role.PUBLISHER):
        return []
    if door == Door.MERGE and draft.name != MAIN_DRAFT:
        # What main has was a publisher's doing. Without this, a designer's draft could never take main in again.
        main = snapshot_of(draft.game.drafts.get(name=MAIN_DRAFT))
        changes = [change for change in changes if not _is_as_in(main, plan, change)]
    return [
        Problem(
            change.table.name,
            change.row.uid,
            change.column,
            Message("Only a publisher can do this. {change}", change=change.sentence),
        )
        for change in changes
    ]


def _is_as_in(main: Snapshot, plan: Plan, change: RuleChange) -> bool:
    apart = (other for other in rule_changes(main, plan.after) if other.table is change.table)
    key_of = change.table.key_of
    return not any(
        (other.row.uid == change.row.uid or key_of(other.row) == key_of(change.row)) and other.needs_publisher
        for other in apart
    )
