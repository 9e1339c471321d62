"""Three snapshots -> one: the changes of both sides since their base, cell by cell."""

from economy.merge.conflicts import Answer, Conflict, ConflictKind, Side, Typed
from economy.merge.merging import Merged, merge

__all__ = ["Answer", "Conflict", "ConflictKind", "Merged", "Side", "Typed", "merge"]
