from collections.abc import Mapping

from economy.changes import Add, Delete, Edit, Update
from economy.tables.snapshot import Snapshot
from economy.tables.team_rules import RULE_LEVELS
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import Author
from shop.models import ChangeSet, Door, Draft


def set_rule_levels(draft: Draft, levels: Mapping[str, str], *, author: Author, reason: str = "") -> ChangeSet | None:
    """By code. An empty level goes back to the rule's own."""
    with locked(draft) as snapshot:
        edits = [edit for code, level in levels.items() if (edit := _setting(snapshot, code, level))]
        return apply_edits(draft, edits, author=author, door=Door.PAGE, reason=reason)


def _setting(snapshot: Snapshot, code: str, level: str) -> Edit | None:
    if row := snapshot[RULE_LEVELS].find(code):
        return Update(RULE_LEVELS.name, row.uid, {"level": level}) if level else Delete(RULE_LEVELS.name, row.uid)
    return Add(RULE_LEVELS.name, {"code": code, "level": level}) if level else None
