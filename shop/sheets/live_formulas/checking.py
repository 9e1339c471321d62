"""Whether a formula gives every value that the workbook has stored."""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from economy.formulas.key_order import neighbours
from economy.formulas.recalculation import Outcome
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.tables.values import Value
from economy.tables.wording import quoted
from economy.text.messages import Message
from shop.sheets.comparing import is_same
from shop.sheets.live_formulas.excel_syntax import NotLive
from shop.sheets.live_formulas.laid_sheets import LaidSheet

# A spreadsheet's last digits are noise, which adds up along a chain of rows.
_NOISE = Fraction(1, 10**11)


def check_values(snapshot: Snapshot, laid: LaidSheet, column: Column, result: Callable[[Row], Outcome]) -> None:
    """Raises NotLive, with the first row that differs."""
    rows = snapshot.by_uid(laid.table.name)
    for number, uid in laid.uids.items():
        found, stored = result(rows[uid]), laid.values[number].get(column.name)
        if found.failure:
            raise NotLive(Message("In row {row} it fails here. {problem}", row=number, problem=found.failure))
        if not _agree(column, found.value, stored):
            message = Message(
                "In row {row} it gives “{result}” here, and the workbook has “{stored}”.",
                row=number,
                result=quoted(found.value, column),
                stored=quoted(stored, column),
            )
            raise NotLive(message)


def check_kept(after: Snapshot, laid: LaidSheet, column: Column, *, is_computed: bool) -> None:
    """Raises NotLive where the formula would take over a cell that a colleague has changed since the download."""
    rows = after.by_uid(laid.table.name)
    for number, uid in laid.uids.items() if laid.kept else ():
        is_entered = uid in laid.kept and (not is_computed or column.name in rows[uid].overrides)
        if is_entered and not _agree(column, column.of(rows[uid]), laid.values[number].get(column.name)):
            raise NotLive(Message("Its cell in row {row} has been changed in the draft since the export.", row=number))


def check_order(snapshot: Snapshot, laid: LaidSheet) -> None:
    """Raises NotLive unless PREV takes the row that stands above in the sheet."""
    order = neighbours(snapshot, laid.table.name)
    for (above, before), (number, uid) in pairwise(laid.uids.items()):
        if order[uid].before != before:
            message = Message(
                "It uses the row above, but in the order of the key, row {row} does not come right after row {above}.",
                row=number,
                above=above,
            )
            raise NotLive(message)


def _agree(column: Column, result: Value, stored: Value) -> bool:
    if result == stored or is_same(column, result, stored):
        return True
    if not column.numeric or result is None or stored is None:
        return False
    ours, theirs = column.type.operand(result), column.type.operand(stored)
    are_whole = isinstance(ours, int) and isinstance(theirs, int) and column.type.step == 1
    return not are_whole and bool(abs(ours - theirs) <= _NOISE * abs(theirs))
