"""How much an import adds, changes and deletes. A column or a category that it makes is not one of its rows."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

from django.db.models import BooleanField, ExpressionWrapper, Q

from economy.changes import Plan
from economy.modules import built_in_schema
from economy.text.messages import Message, Wording, joined, listing
from shop.models import ChangeSet


class Tally:
    def __init__(self, changes: Iterable[tuple[str, bool, bool]], imported_table: str | None) -> None:
        """Each change is its table, whether it adds a row, and whether it deletes one."""
        self._imported_table = imported_table
        self._counts = Counter(
            (table, "created" if added else "deleted" if deleted else "updated") for table, added, deleted in changes
        )

    @classmethod
    def of_plan(cls, plan: Plan, imported_table: str | None) -> Self:
        return cls(((each.table, each.before is None, each.after is None) for each in plan.changes), imported_table)

    @classmethod
    def of_change_set(cls, change_set: ChangeSet, imported_table: str | None) -> Self:
        lacks = (ExpressionWrapper(Q(**{f"{side}__isnull": True}), BooleanField()) for side in ("before", "after"))
        return cls(change_set.changes.values_list("table", *lacks), imported_table)

    def holds_rows(self, table: str) -> bool:
        return table not in built_in_schema().defining or table == self._imported_table

    @property
    def rows(self) -> dict[str, int]:
        tables = {table for table, _ in self._counts if self.holds_rows(table)}
        return {how: sum(self._counts[table, how] for table in tables) for how in ("created", "updated", "deleted")}

    @property
    def shaping(self) -> list[Wording]:
        """`Custom columns: 2 added`."""
        said = (
            (table, listing(self._said_of(table))) for table in built_in_schema().defining if not self.holds_rows(table)
        )
        return [joined(built_in_schema().tables[table].title, text, by=": ") for table, text in said if text]

    def _said_of(self, table: str) -> Iterator[Message]:
        if count := self._counts[table, "created"]:
            yield Message("{count:,} added", count=count)
        if count := self._counts[table, "updated"]:
            yield Message("{count:,} changed", count=count)
        if count := self._counts[table, "deleted"]:
            yield Message("{count:,} deleted", count=count)
