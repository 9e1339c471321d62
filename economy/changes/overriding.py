"""What an edit means for a cell that a formula works out: it overrides the result, or follows it again."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from economy.changes.edits import Add, Update
from economy.formulas.order import calculation, computed_columns
from economy.formulas.recalculation import Outcome, outcome
from economy.formulas.tables import FORMULAS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording


class Overriding:
    """For one batch of edits. `snapshot` has the formulas that the batch leaves."""

    def __init__(self, before: Snapshot, snapshot: Snapshot) -> None:
        self.columns = computed_columns(snapshot)
        known = {(row.table, row.column) for row in before[FORMULAS]}
        # A new formula takes over its column, also from values that come with it.
        self._new = {(row.table, row.column) for row in snapshot[FORMULAS]} - known
        # (table, uid, column) of the cells that override only if the result turns out to be another.
        self.typed: list[tuple[str, str, str]] = []

    def entered(self, table: Table[Row], edit: Add | Update) -> Mapping[str, object]:
        """The edit's values without those that only say to follow the formula."""
        if not (computed := self.columns.get(table.name)):
            return edit.values

        def counts(name: str, raw: object) -> bool:
            if edit.overrides is not None and name in edit.overrides:
                return True
            # In a new row it is what the cell holds if the formula fails.
            is_heard = edit.overrides is None or isinstance(edit, Add)
            return is_heard and not table.column_by_name[name].type.is_empty(raw)

        return {name: raw for name, raw in edit.values.items() if name not in computed or counts(name, raw)}

    def marked(self, table: Table[Row], edit: Add | Update, row: Row, changed: Collection[str]) -> Row:
        """With its overrides. A form sends every cell, so a value that the cell had already overrides nothing."""
        if not (computed := self.columns.get(table.name)):
            return row
        if edit.overrides is not None:
            return with_overrides(row, computed.intersection(edit.overrides))
        names = set(row.overrides)
        for name in computed.intersection(edit.values):
            if table.column_by_name[name].type.is_empty(edit.values[name]) or (table.name, name) in self._new:
                names.discard(name)
            elif name in changed or name in names or (isinstance(edit, Update) and edit.insists):
                names.add(name)
                self.typed.append((table.name, row.uid, name))
        return with_overrides(row, names)


def without_needless_overrides(after: Snapshot, typed: Sequence[tuple[str, str, str]]) -> Snapshot:
    """A typed value that is the formula's result follows the formula. No value changes by that."""
    rows: dict[str, dict[str, Row]] = defaultdict(dict)
    by_address = calculation(after).by_address if typed else {}
    for table, uid, name in typed:
        row, computed = rows[table].get(uid) or after.by_uid(table).get(uid), by_address.get((table, name))
        if row and computed and outcome(after, row, computed) == Outcome(computed.target.column.of(row)):
            rows[table][uid] = with_overrides(row, set(row.overrides) - {name})
    return after.with_rows(rows)


def with_overrides(row: Row, names: Collection[str]) -> Row:
    overrides = tuple(sorted(names))
    return row if overrides == row.overrides else replace(row, overrides=overrides)


def override_note(before: Row | None, after: Row | None, column: str, computed: Collection[str]) -> Wording:
    """For lists of changes. `computed` are the table's columns that have a formula afterwards."""
    if after is None or column not in computed:
        return ""
    if column in after.overrides:
        return Message("Overrides the formula")
    return Message("Follows the formula again") if before and column in before.overrides else ""
