"""How a formula reads a whole column. What it works out is shared by all rows, and outlasts edits of other columns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from economy.formulas.operands import Operand, Rank, meaning_of, rank
from economy.formulas.ranges import NOTHING, Range, Tallies, Tally, value_asked_for
from economy.tables.caching import Recorder, cached
from economy.tables.columns import Column
from economy.tables.patches import changed_keys, patched
from economy.tables.results import Result
from economy.tables.row_caching import PerRow
from economy.tables.row_lookups import QuestionByEntry
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row

# By uid, each cell's entries.
_Cells = Mapping[str, tuple[Operand, ...]]
# The names of a table, of the column that is tested and of the one that is summed.
_Tallied = tuple[str, str, str]


@cached
def whole_column(snapshot: Snapshot, table_name: str, column: str) -> Range:
    return Range([each for entries in _cells_of(snapshot, table_name, column).values() for each in entries])


def tally(snapshot: Snapshot, tallied: _Tallied, criterion: Operand) -> Tally:
    """A row whose tested cell is a list matches through any of its entries."""
    if (value := value_asked_for(criterion)) is None:
        return _tallies(snapshot, *tallied).matching(criterion)
    found: Tally = snapshot.read(QuestionByEntry(_tallies_by_value, tallied)).get(value, NOTHING)
    return found


def entries_of(snapshot: Snapshot, row: Row, column: Column) -> tuple[Operand, ...]:
    return tuple(map(column.type.single.operand, column.entries(row)))


def _cells_of(snapshot: Snapshot, table_name: str, name: str) -> _Cells:
    """The very same mapping for as long as only other columns change."""
    return PerRow(table_name, entries_of, (snapshot.tables[table_name].column_by_name[name],))(snapshot)


@cached
def _tallies(snapshot: Snapshot, table_name: str, tested: str, summed: str) -> Tallies:
    tests, amounts = (_cells_of(snapshot, table_name, column) for column in (tested, summed))
    return Tallies(
        (test, Range(amounts[uid]).total) for uid, entries in tests.items() for test in dict.fromkeys(entries or [None])
    )


def _tallies_by_value(snapshot: Snapshot, arguments: tuple[Any, ...], last: Result | None) -> Result:
    """An edit changes the entries of its row's values, so only the rows that ask for those are worked out again."""
    recorder, (table_name, *columns) = Recorder(snapshot), arguments
    now = [_cells_of(recorder, table_name, column) for column in columns]
    was, known = (last.workings, last.value) if last else ([{}, {}], {})
    moves: dict[Rank, Tally] = defaultdict(Tally)
    # In the order of the rows, which reads a large table's memory much faster than a set's order does.
    for uid in dict.fromkeys([*changed_keys(was[0], now[0]), *changed_keys(was[1], now[1])]):
        for value, share in _shares(uid, *was):
            moves[value] -= share
        for value, share in _shares(uid, *now):
            moves[value] += share
    totals = {value: known.get(value, NOTHING) + move for value, move in moves.items() if move != NOTHING}
    return Result(
        patched(known, {value: each if each.count else None for value, each in totals.items()}), (recorder.reads,), now
    )


def _shares(uid: str, tests: _Cells, amounts: _Cells) -> Iterator[tuple[Rank, Tally]]:
    """The id "1001" is found by the number 1001."""
    entries = (each for each in tests.get(uid, ()) if each is not None)
    for value in {rank(meaning_of(each) if isinstance(each, str) else each) for each in entries}:
        yield value, Tally(1, Range(amounts[uid]).total)
