"""Which edits of a plan moved each computed cell. It is worked out at the save, while both snapshots are at hand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain

from economy.changes.diff import RowChange
from economy.changes.planning import Plan
from economy.formulas.compiling import Input
from economy.formulas.key_order import neighbours
from economy.formulas.names import Constant, TableColumn
from economy.formulas.order import Computed, Step, calculation
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.tables.row_lookups import RowRecorder
from economy.tables.table import Row
from economy.text.messages import Explained

# One more than this is kept, which says that there are more.
MOST_CAUSES = 3
# The table, uid and column of an edited cell. The column is empty for a row that was added or deleted.
Cause = tuple[str, str, str]
Causes = tuple[Cause, ...]


def causes_in(plan: Plan) -> dict[tuple[str, str], dict[str, Causes]]:
    """By table and uid, then by column. A cause is what someone entered, however many formulas lie between."""
    if not (steps := calculation(plan.after).steps):
        return {}
    tracing = _Tracing(plan)
    for step in steps:
        tracing.trace(step)
    return tracing.found


def _first_few(causes: Iterable[Cause]) -> Causes:
    distinct: dict[Cause, None] = {}
    for cause in causes:
        distinct[cause] = None
        if len(distinct) > MOST_CAUSES:
            break
    return tuple(distinct)


class _Tracing:
    def __init__(self, plan: Plan) -> None:
        self._after = plan.after
        self._changes: dict[str, dict[str, RowChange]] = defaultdict(dict)
        for change in plan.changes:
            self._changes[change.table][change.row.uid] = change
        self._changed_in = cache(self._changed_cells)
        self.found: dict[tuple[str, str], dict[str, Causes]] = defaultdict(dict)

    def trace(self, step: Step) -> None:
        cells = [(uid, each) for each in step.columns for uid in self._moved(each.target)]
        if not cells:
            return
        for uid, computed in cells:
            self._changed(computed.target)[uid] = ()
        common = {each: self._common_causes(each) for each in step.columns}
        inputs = (self._changed(read.source).values() for each in step.columns for read in each.formula.inputs)
        possible = _first_few(chain(*common.values(), chain.from_iterable(chain.from_iterable(inputs))))
        if step.runs_down and len(possible) > 1:
            order = neighbours(self._after, step.columns[0].target.table.name)
            cells.sort(key=lambda cell: order[cell[0]])
        for uid, computed in cells:
            target, causes = computed.target, possible
            if len(possible) > 1:
                causes = _first_few(chain(common[computed], self._causes_in_rows(computed, uid))) or possible
            self._changed(target)[uid] = self.found[target.table.name, uid][target.column.name] = causes

    def _moved(self, target: TableColumn) -> Iterator[str]:
        name, value_of = target.column.name, target.column.of
        for uid, change in self._changes[target.table.name].items():
            old, new = change.before, change.after
            if old and new and value_of(old) != value_of(new) and name not in (*old.overrides, *new.overrides):
                yield uid

    def _changed(self, source: TableColumn) -> dict[str, Causes]:
        return self._changed_in(*source.address)

    def _changed_cells(self, table: str, name: str) -> dict[str, Causes]:
        """By uid. Each is its own cause, until it is traced."""
        value_of = self._after.tables[table].column_by_name[name].of
        found: dict[str, Causes] = {}
        for uid, change in self._changes[table].items():
            if not (change.before and change.after):
                found[uid] = ((table, uid, ""),)
            elif value_of(change.before) != value_of(change.after):
                found[uid] = ((table, uid, name),)
        return found

    def _common_causes(self, computed: Computed) -> Causes:
        """Those that every row reads: the formula itself, its constants and its whole columns."""
        after, formula, address = self._after, computed.formula, computed.target.address
        rows: list[tuple[str, Row | None, str]] = [(FORMULAS.name, after[FORMULAS].find(*address), "formula")]
        constants = (each.named.name for each in formula.mentions if isinstance(each.named, Constant))
        rows += [(CONSTANTS.name, after[CONSTANTS].find(name), "value") for name in constants]
        named = (self._changed_in(table, column).get(row.uid, ()) for table, row, column in rows if row)
        whole = chain.from_iterable(self._changed(read.source).values() for read in formula.inputs if read.is_whole)
        return _first_few(chain.from_iterable(chain(named, whole)))

    def _causes_in_rows(self, computed: Computed, uid: str) -> list[Cause]:
        inputs = [read for read in computed.formula.inputs if not read.is_whole and self._changed(read.source)]
        others = self._other_rows_read(computed, uid, inputs)
        cells = ((read.source, each) for read in inputs for each in ((uid,) if read.rows == "same" else others))
        return [cause for source, each in cells for cause in self._changed(source).get(each, ())]

    def _other_rows_read(self, computed: Computed, uid: str, inputs: Sequence[Input]) -> list[str]:
        if all(read.rows == "same" for read in inputs):
            return []
        after, recorder = self._after, RowRecorder(self._after)
        with suppress(Explained):
            computed.formula.result(recorder, after[computed.target.table].by_uid[uid])
        recorder.close()
        found = (after.read(source).get(key) for source, keys in recorder.seekers.items() for key in keys)
        return [row.uid for row in found if isinstance(row, Row)]
