"""How much an import adds, changes and deletes. A column or a category that it makes is not one of its rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Self

from django.db.models import BooleanField, Count, ExpressionWrapper, Q

from economy.changes import Plan
from economy.changes.diff import RowChange
from economy.text.messages import Message, Wording, joined, listing
from shop.models import ChangeSet
from shop.sheets.proposal import Proposal


def is_only_retyped(change: RowChange) -> bool:
    """Its 45 has become 45.0 with the rest of a widened column, which nobody would call a change."""
    return change.before == change.after


class Tally:
    def __init__(self, changes: Mapping[tuple[str, bool, bool], int], proposal: Proposal) -> None:
        """The changes are counted by their table, whether they add a row, and whether they delete one."""
        schema = proposal.snapshot.schema
        self._shaping = {name: schema.tables[name].title for name in schema.defining if name != proposal.table}
        self._counts: Counter[tuple[str, str]] = Counter()
        for (table, added, deleted), count in changes.items():
            self._counts[table, "created" if added else "deleted" if deleted else "updated"] += count

    @classmethod
    def of_plan(cls, plan: Plan, proposal: Proposal) -> Self:
        changes = (each for each in plan.changes if not is_only_retyped(each))
        return cls(Counter((each.table, each.before is None, each.after is None) for each in changes), proposal)

    @classmethod
    def of_change_set(cls, change_set: ChangeSet, proposal: Proposal) -> Self:
        if proposal.options.widen_types:
            stored = change_set.changes.values_list("table", "before", "after").iterator()
            return cls(Counter((table, old is None, new is None) for table, old, new in stored if old != new), proposal)
        lacks = (ExpressionWrapper(Q(**{f"{side}__isnull": True}), BooleanField()) for side in ("before", "after"))
        counted = change_set.changes.order_by().values_list("table", *lacks).annotate(count=Count("pk"))
        return cls({(table, added, deleted): count for table, added, deleted, count in counted}, proposal)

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
