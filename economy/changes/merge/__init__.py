"""Three snapshots -> one: the changes of both sides since their base, cell by cell."""

from economy.changes.merge.conflicts import Answer, Conflict, ConflictKind, Side, Typed
from economy.changes.merge.merging import Merged, merge

__all__ = ["Answer", "Conflict", "ConflictKind", "Merged", "Side", "Typed", "merge"]
