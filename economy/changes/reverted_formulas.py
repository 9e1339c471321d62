"""Taking a change back where cells are computed. A cell that only follows its formula is nobody's edit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from economy.changes.carrying import carried_row
from economy.changes.diff import RowChange, with_cells_of
from economy.changes.edits import Edit, Problem, Put
from economy.changes.overriding import with_overrides
from economy.changes.reshaping import Reshaping
from economy.formulas.order import ComputedColumns, computed_columns, following
from economy.formulas.rewriting import formula_holders
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message


class FormulasThenAndNow:
    """The computed columns before a change, after it and at present, all under the names of `present`."""

    def __init__(self, befores: Reshaping, afters: Reshaping, present: Snapshot) -> None:
        self._befores, self._afters, self._present = befores, afters, present
        self._before, self._after, self._now = _computed(befores), _computed(afters), computed_columns(present)

    def without_stale_results(self, change: RowChange, current: Row | None) -> RowChange:
        """A result is put back only where the cell still follows. It stays there if the formula then fails."""
        before, after = change.before, change.after
        if not (before and after and change.table in self._after):
            return change
        results = following(self._before, change.table, before) & following(self._after, change.table, after)
        stale = results - following(self._now, change.table, current) if current else results
        if not stale:
            return change
        before = with_cells_of(after, before, set(stale))
        only_followed = replace(before, source=after.source).same_as(after)
        return replace(change, before=after if only_followed else before)

    def only_followed(self, change: RowChange, current: Row) -> frozenset[str]:
        """The cells that may have moved since without anyone having edited them."""
        table, follows = change.table, following(self._now, change.table, current)
        if not (follows and change.before and change.after):
            return follows
        return follows & (following(self._before, table, change.before) | following(self._after, table, change.after))

    def with_columns_settled(self, edits: Sequence[Edit]) -> list[Edit]:
        """Where a formula goes, every cell gets its old value. Where one returns, what was typed since overrides it."""
        planned = {(edit.table, edit.uid): edit for edit in edits}

        def wanted(table: str, current: Row) -> Row | None:
            edit = planned.get((table, current.uid)) or Put(table, current)
            return edit.row if isinstance(edit, Put) else None

        for table, name, old, current in self._differing(self._befores, self._after, self._before):
            if old and name in following(self._now, table, current) and (row := wanted(table, current)):
                planned[table, row.uid] = Put(table, with_cells_of(old, row, {name}))
        for table, name, _, current in self._differing(self._afters, self._before, self._after):
            column = self._present.tables[table].column_by_name[name]
            is_typed = name not in self._now.get(table, ()) and column.of(current) not in (column.blank, column.default)
            if is_typed and (row := wanted(table, current)) and column.of(row) == column.of(current):
                planned[table, row.uid] = Put(table, with_overrides(row, {*row.overrides, name}))
        return list(planned.values())

    def _differing(
        self, past: Reshaping, computed: ComputedColumns, but_for: ComputedColumns
    ) -> Iterator[tuple[str, str, Row | None, Row]]:
        """(table, column, past row, present row) for the cells of these columns that are not as they were."""
        for was, table in past.tables.items():
            if table and (names := computed.get(table.name, frozenset()) - but_for.get(table.name, frozenset())):
                old_rows = past.before.by_uid(was)
                for uid, current in self._present.by_uid(table.name).items():
                    old = carried_row(past, was, old_rows[uid]) if uid in old_rows else None
                    for column in map(table.column_by_name.__getitem__, names):
                        if old is None or column.of(old) != column.of(current):
                            yield table.name, column.name, old, current


def lost_formulas(since: Reshaping, taking_back: Reshaping) -> Iterator[Problem]:
    """Those written since, for a table or column that would go."""
    for name in formula_holders(since.after) if taking_back.changed else ():
        table, old = since.after.tables[name], since.before.by_uid(name)
        for row in since.after[table]:
            was = since.renaming.carried(name, old[row.uid]) if row.uid in old else None
            if taking_back.renaming.carried(name, row) is None and not (
                was and table.data_of(was) == table.data_of(row)
            ):
                message = Message("{table} › {key} has been written since.", table=table.title, key=table.key_text(row))
                yield Problem(name, row.uid, None, message, conflict=True)


def _computed(reshaping: Reshaping) -> ComputedColumns:
    found = defaultdict(set)
    for table, names in computed_columns(reshaping.before).items():
        for target in filter(None, (reshaping.renaming.column_at(table, name) for name in names)):
            found[target.table.name].add(target.column.name)
    return {table: frozenset(names) for table, names in found.items()}
