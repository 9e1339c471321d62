"""How much an import adds, changes and deletes. A column or a category that it makes is not one of its rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from django.db.models import BooleanField, ExpressionWrapper, Q

from economy.changes import Plan
from economy.changes.diff import RowChange
from economy.text.messages import Message, Wording, joined, listing
from shop.models import ChangeSet
from shop.sheets.proposal import Proposal


def is_only_retyped(change: RowChange) -> bool:
    """Its 45 has become 45.0 with the rest of a widened column, which nobody would call a change."""
    return change.before == change.after


class Tally:
    def __init__(self, changes: Iterable[tuple[str, bool, bool]], proposal: Proposal) -> None:
        """Each change is its table, whether it adds a row, and whether it deletes one."""
        schema = proposal.snapshot.schema
        self._shaping = {name: schema.tables[name].title for name in schema.defining if name != proposal.table}
        self._counts = Counter(
            (table, "created" if added else "deleted" if deleted else "updated") for table, added, deleted in changes
        )

    @classmethod
    def of_plan(cls, plan: Plan, proposal: Proposal) -> Self:
        changes = (each for each in plan.changes if not is_only_retyped(each))
        return cls(((each.table, each.before is None, each.after is None) for each in changes), proposal)

    @classmethod
    def of_change_set(cls, change_set: ChangeSet, proposal: Proposal) -> Self:
        if proposal.options.widen_types:
            stored = change_set.changes.values_list("table", "before", "after").iterator()
            return cls(((table, old is None, new is None) for table, old, new in stored if old != new), proposal)
        lacks = (ExpressionWrapper(Q(**{f"{side}__isnull": True}), BooleanField()) for side in ("before", "after"))
        return cls(change_set.changes.values_list("table", *lacks), proposal)

    def holds_rows(self, table: str) -> bool:
        return table not in self._shaping

    @property
    def rows(self) -> dict[str, int]:
        tables = {table for table, _ in self._counts if self.holds_rows(table)}
        return {how: sum(self._counts[table, how] for table in tables) for how in ("created", "updated", "deleted")}

    @property
    def shaping(self) -> list[Wording]:
        """`Custom columns: 2 added`."""
        said = ((title, listing(self._said_of(table))) for table, title in self._shaping.items())
        return [joined(title, text, by=": ") for title, text in said if text]

    def _said_of(self, table: str) -> Iterator[Message]:
        if count := self._counts[table, "created"]:
            yield Message("{count:,} added", count=count)
        if count := self._counts[table, "updated"]:
            yield Message("{count:,} changed", count=count)
        if count := self._counts[table, "deleted"]:
            yield Message("{count:,} deleted", count=count)
