"""The game while some events hold, as another snapshot. It shares every table that they leave alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from economy.changes import Problem
from economy.changes.computed_rows import with_computed_rows
from economy.changes.diff import RowChange, diff
from economy.changes.overriding import with_overrides
from economy.changes.uniqueness import duplicates
from economy.checks import Finding
from economy.formulas.order import calculation, computed_columns, following
from economy.modules.calendar.absences import without_orphans
from economy.modules.calendar.effects import Effect, effects_by_event, limited_rows, scaled
from economy.modules.calendar.faults import unfit_value
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, NAME, ONLY, PERCENT, SET
from economy.tables.caching import cached_on_whole
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.numbers import BadValue

# The effects of some events, in the order of their ids. Copies of an event have equal ones, and share all work.
Stack = tuple[frozenset[Effect], ...]
# A table's name, a row's uid and a column's name.
_Cell = tuple[str, str, str]


@dataclass(frozen=True)
class Departure:
    """How the game differs from the tables as they are edited."""

    # As `Snapshot.with_rows` takes them.
    rows: Mapping[str, Mapping[str, Row | None]]
    # What no draft may hold. `rows` keep clear of it, so that every page works on them.
    faults: Sequence[Finding]

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        """The changes are spent, so that nothing can apply them twice."""
        return snapshot.without_rows(EVENT_CHANGES).with_rows(self.rows)


def with_events(snapshot: Snapshot, event_ids: Iterable[str], *, keep_rows: bool = False) -> Snapshot:
    """While just these events hold, whatever their dates. `keep_rows` keeps the rows of other events too."""
    if NAME not in snapshot.modules or not snapshot[EVENT_CHANGES]:
        return snapshot
    kept = (frozenset(Effect(*row, "", ONLY) for row in limited_rows(snapshot)),) if keep_rows else ()
    return _staged(snapshot, stack_of(snapshot, event_ids) + kept)


@cached_on_whole
def _staged(snapshot: Snapshot, last: Snapshot | None, stack: Stack) -> Snapshot:
    return departure(snapshot, stack).applied_to(snapshot)


def stack_of(snapshot: Snapshot, event_ids: Iterable[str]) -> Stack:
    effects, find = effects_by_event(snapshot), snapshot[EVENTS].find
    events = filter(None, map(find, sorted({each.lower() for each in event_ids})))
    return tuple(effects[event.id] for event in events if event.id in effects)


@cached_on_whole
def departure(snapshot: Snapshot, last: Departure | None, stack: Stack) -> Departure:
    """The very same as in an earlier revision, if it is equal."""
    found = _Applying(snapshot, stack).departure()
    return last if last and last == found else found


@cached_on_whole
def _workbench(snapshot: Snapshot, last: Snapshot | None) -> Snapshot:
    """Apart, or hundreds of periods would push the draft's own results out."""
    return snapshot.apart().without_rows(EVENT_CHANGES)


class _Applying:
    def __init__(self, snapshot: Snapshot, stack: Stack) -> None:
        self._limited = limited_rows(snapshot)
        self._usual = _workbench(snapshot)
        self._problems: list[Problem] = []
        self._absent = set(self._limited)
        self._effects: dict[_Cell, list[Effect]] = defaultdict(list)
        for effect in (effect for of_event in stack for effect in of_event):
            if effect.how == ONLY:
                self._absent.discard((effect.table, effect.uid))
            else:
                self._effects[effect.table, effect.uid, effect.column].append(effect)

    def departure(self) -> Departure:
        usual, absent = self._usual, defaultdict[str, dict[str, None]](dict)
        for table, uid in sorted(self._absent):
            absent[table][uid] = None
        entered, *turns = self._turns()
        after = self._computed(usual, self._written(usual.with_rows(absent), entered))
        for cells in turns:
            after = self._computed(after, self._written(after, cells))
        after = after.with_rows(self._unfit_rows(after, diff(usual, after)))
        after, faults = without_orphans(usual, after, self._limited)
        rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
        for change in diff(usual, after):
            rows[change.table][change.row.uid] = change.after
        return Departure(dict(rows), [*faults, *(unfit_value(usual, each) for each in dict.fromkeys(self._problems))])

    def _turns(self) -> Iterator[list[_Cell]]:
        """A percent of a formula's result waits for the formula's inputs. Those of one column all come at once."""
        usual = self._usual
        steps = calculation(usual).steps
        turn_of = {each.target.address: turn for turn, step in enumerate(steps, 1) for each in step.columns}
        turns: dict[int, list[_Cell]] = defaultdict(list, {0: []})
        for (table, uid, column), effects in sorted(self._effects.items()):
            follows = column in following(computed_columns(usual), table, usual.by_uid(table)[uid])
            waits = follows and all(effect.how == PERCENT for effect in effects)
            turns[turn_of.get((table, column), 0) if waits else 0].append((table, uid, column))
        return (turns[turn] for turn in sorted(turns))

    def _written(self, snapshot: Snapshot, cells: Iterable[_Cell]) -> Snapshot:
        rows: dict[str, dict[str, Row]] = defaultdict(dict)
        computed = computed_columns(self._usual)
        for cell in cells:
            name, uid, column_name = cell
            if (row := rows[name].get(uid) or snapshot.by_uid(name).get(uid)) is None:
                continue
            table, effects = snapshot.tables[name], self._effects[cell]
            column = table.column_by_name[column_name]
            value = next((each.value for each in reversed(effects) if each.how == SET), column.of(row))
            try:
                value = scaled(table, row, column, value, [each.value for each in effects if each.how == PERCENT])
            except BadValue as bad:
                self._problems.append(Problem(name, uid, column_name, bad.message))
            row = table.make_row({column_name: value}, base=row)
            is_computed = column_name in computed.get(name, ())
            rows[name][uid] = with_overrides(row, {*row.overrides, column_name}) if is_computed else row
        return snapshot.with_rows(rows)

    def _computed(self, before: Snapshot, after: Snapshot) -> Snapshot:
        after, results = with_computed_rows(before, after, entered=True)
        self._problems += (problem for each in results for problem in (*each.problems, *each.overruled))
        return after

    def _unfit_rows(self, after: Snapshot, changes: Sequence[RowChange]) -> dict[str, dict[str, Row | None]]:
        """The usual rows, in the place of those whose cells do not go together."""
        usual_rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
        by_table: dict[str, list[RowChange]] = defaultdict(list)
        for change in changes:
            by_table[change.table].append(change)
            for column, message in change.after.problems() if change.after else ():
                self._problems.append(Problem(change.table, change.row.uid, column, message))
                usual_rows[change.table][change.row.uid] = change.before
        for name, own in by_table.items():
            found = duplicates(after, after.tables[name], own)
            self._problems += (Problem(name, each.uid, each.column, each.message) for each in found)
        return usual_rows
