"""How a computed column would move, as the previews of a formula and of a constant show it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from heapq import nsmallest
from itertools import islice

from economy.formulas.names import TableColumn
from economy.formulas.order import calculation
from economy.formulas.recalculation import failures
from economy.tables.charts import Chart, Series
from economy.tables.columns import Column
from economy.tables.patches import changed_keys
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import Value, number_spellings, show_value
from economy.tables.wording import worded
from economy.text.messages import Message, Wording, joined
from economy.text.short_numbers import is_large

_MOST_POINTS = 400
# From here on, a rise reads better as a factor than as a percentage.
_LEAST_FACTOR = 100
# Beyond this ratio of the largest value to the smallest, a straight axis would show only the last few rows.
_WIDEST_STRAIGHT_AXIS = 10_000


@dataclass(frozen=True)
class Line:
    uid: str
    title: Wording
    inputs: list[Wording]
    before: Wording
    after: Wording
    is_changed: bool
    percent: str
    is_overridden: bool
    failure: Message | None


@dataclass
class Moves:
    before: Snapshot
    after: Snapshot
    target: TableColumn
    # Otherwise `after` has the new values of at most a few rows.
    is_worked_out: bool = True

    @cached_property
    def changed(self) -> set[str]:
        """Their uids."""
        old, new, value = self._old, self._new, self.target.column.of
        return {
            uid for uid in changed_keys(old, new) if uid in old and uid in new and value(old[uid]) != value(new[uid])
        }

    @cached_property
    def failed(self) -> Mapping[str, Message]:
        computed = calculation(self.after).by_address.get(self.target.address)
        return failures(self.after, computed) if computed and self.is_worked_out else {}

    @cached_property
    def overridden(self) -> int:
        return sum(self.target.column.name in row.overrides for row in self._new.values())

    @property
    def total(self) -> int:
        return len(self._new)

    def lines(self, most: int, inputs: list[Column] | None = None, chosen: str = "") -> list[Line]:
        """In the table's order. Where not all fit, they are the chosen row, then those that fail, then that change."""
        uids = [uid for uid in self.before[self.target.table].uids if uid in self._new]
        middle = uids.index(chosen) if chosen in self._old and chosen in self._new else 0

        def rank(at: int) -> tuple[bool, bool, bool, int]:
            return uids[at] != chosen, uids[at] not in self.failed, uids[at] not in self.changed, abs(at - middle)

        listed = (uids[at] for at in sorted(nsmallest(most, range(len(uids)), key=rank)))
        return [self._line(self._old[uid], self._new[uid], inputs or []) for uid in listed]

    @property
    def chart(self) -> Chart | None:
        table, column = self.target.table, self.target.column
        if not column.type.is_amount or self.total < 2:
            return None
        every = math.ceil(self.total / _MOST_POINTS)
        rows = [row for row in islice(self.before[table], 0, None, every) if row.uid in self._new]
        series = [Series(Message("Now"), [_height(column.of(row)) for row in rows], dashed=True)]
        if self.is_worked_out:
            heights = [None if row.uid in self.failed else _height(column.of(self._new[row.uid])) for row in rows]
            series.append(Series(Message("After"), heights))
        drawn = [height for each in series for height in each.values if isinstance(height, float)]
        return Chart(
            self._title,
            "",
            "",
            [table.key_text(row) for row in rows],
            series,
            caption=Message("One row in every {count:,} is drawn.", count=every) if every > 1 else "",
            logarithmic=bool(drawn) and 0 < min(drawn) * _WIDEST_STRAIGHT_AXIS < max(drawn),
        )

    def draws(self, curve: Chart) -> bool:
        """Whether its chart is that curve already: the same column, along the rows."""
        table = self.target.table
        along = (table.key_columns or table.columns)[0].label
        return str(curve.title) == str(self._title) and str(curve.x_title) in ("", str(along))

    @property
    def _title(self) -> Wording:
        return joined(self.target.table.title, self.target.column.label, by=" › ")

    @property
    def _old(self) -> Mapping[str, Row]:
        return self.before.by_uid(self.target.table.name)

    @property
    def _new(self) -> Mapping[str, Row]:
        return self.after.by_uid(self.target.table.name)

    def _line(self, old: Row, new: Row, inputs: list[Column]) -> Line:
        column = self.target.column
        return Line(
            old.uid,
            row_title(self.before, self.target.table, old),
            [as_in_grid(each, each.of(new)) for each in inputs],
            as_in_grid(column, column.of(old)),
            as_in_grid(column, column.of(new)),
            old.uid in self.changed,
            percent_change(column, column.of(old), column.of(new)) if old.uid in self.changed else "",
            column.name in new.overrides,
            self.failed.get(old.uid),
        )


def as_in_grid(column: Column, value: Value) -> Wording:
    if column.type.is_amount and isinstance(value, int | float):
        return column.type.worded(value) if column.type.any_size and is_large(value) else number_spellings(value)[0]
    return f"{Decimal(value):,f}" if column.type.in_digits and isinstance(value, str) else worded(value, column)


def percent_change(column: Column, before: Value, after: Value) -> str:
    if not column.type.is_amount or before is None or after is None:
        return ""
    old, new = Decimal(show_value(before)), Decimal(show_value(after))
    if old and new / old > _LEAST_FACTOR:
        return f"×{new / old:,.0f}" if new / old < 10**6 else f"×{new / old:.1e}"
    return f"{(new - old) / abs(old):+,.1%}" if old else ""


def _height(value: Value) -> float | None:
    """A big number can be beyond what a chart draws."""
    return height if value is not None and math.isfinite(height := float(show_value(value))) else None
