"""Cells whose formula gives no result, and formulas that have lost their meaning."""

from collections.abc import Iterator

from economy.checks import Finding, Place, Severity
from economy.formulas.order import Computed, calculation
from economy.formulas.recalculation import failures
from economy.formulas.tables import FORMULAS
from economy.tables.caching import cached
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Rows, Snapshot
from economy.text.messages import Message, joined

_CODE = "formula-error"
_EFFECT = Message("Players would get an old value, or none.")


def formula_errors(snapshot: Snapshot) -> Iterator[Finding]:
    found, active = calculation(snapshot), snapshot.active_tables
    for uid, fault in found.faults.items():
        row = snapshot[FORMULAS].by_uid[uid]
        if row.table in active or row.table not in snapshot.tables:
            column = joined(row.table, row.column, by=".")
            problem = Message("The formula of {column} cannot be used. {problem}", column=column, problem=fault)
            advice = Message("Change the formula, or delete it.")
            yield Finding(_CODE, Severity.ERROR, Place(FORMULAS, row, "formula"), problem, _EFFECT, advice)
    for (table, _), computed in found.by_address.items():
        if table in active and failures(snapshot, computed):
            yield from _failed_cells(snapshot, computed)


@cached
def _failed_cells(snapshot: Snapshot, computed: Computed) -> list[Finding]:
    table, column = computed.target.table, computed.target.column
    failed, rows = failures(snapshot, computed), snapshot[table].by_uid
    advice = Message("Change the formula or its inputs, or type a value over this cell.")
    return [
        Finding(
            _CODE,
            Severity.ERROR,
            Place(table, row, column.name),
            Message(
                "{row} › {column} cannot be worked out. {problem}",
                row=row_title(snapshot, table, row),
                column=column.label,
                problem=failed[row.uid],
            ),
            _EFFECT,
            advice,
        )
        for row in Rows(table, {uid: rows[uid] for uid in failed})
    ]
