"""Cells that several events change at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from economy.checks import Finding, Place, Severity
from economy.modules.calendar.effects import Effect, effects_by_event
from economy.modules.calendar.faults import cell_title
from economy.modules.calendar.occasions import Window, combinations_in, dated
from economy.modules.calendar.periods import Combination, Period
from economy.modules.calendar.tables import ONLY, PERCENT, SET
from economy.modules.calendar.wording import effect_text
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.tables.stand_ins import stand_in_for
from economy.text.messages import Message, Plural, listing


class _Pile(NamedTuple):
    """The rows of one column that the same events change."""

    clashes: bool
    table: str
    column: str
    # For each row, its effects in the order in which they apply.
    cells: frozenset[tuple[Effect, ...]]


@dataclass
class _Meetings:
    causes: set[Combination] = field(default_factory=set)
    periods: list[Period] = field(default_factory=list)


def stacked_changes(snapshot: Snapshot, window: Window) -> Iterator[Finding]:
    for pile, meetings in _piles(snapshot, window).items():
        if pile.table in snapshot.active_tables:
            yield dated(snapshot, _finding(snapshot, pile), meetings.causes, meetings.periods)


@cached
def _piles(snapshot: Snapshot, window: Window) -> Mapping[_Pile, _Meetings]:
    effects = effects_by_event(snapshot)
    piles: dict[_Pile, _Meetings] = defaultdict(_Meetings)
    for ids, periods in combinations_in(snapshot, window).items():
        by_cell: dict[tuple[str, ...], dict[str, Effect]] = defaultdict(dict)
        for event in ids if len(ids) > 1 else ():
            for effect in (each for each in effects[event] if each.how != ONLY):
                by_cell[effect.table, effect.column, effect.uid][event] = effect
        found: dict[tuple[bool, str, str, Combination], set[tuple[Effect, ...]]] = defaultdict(set)
        for table, column, uid in sorted(cell for cell, own in by_cell.items() if len(own) > 1):
            own = by_cell[table, column, uid]
            sets = {event: effect for event, effect in own.items() if effect.how == SET}
            if len(set(sets.values())) > 1:
                found[True, table, column, tuple(sets)].add(tuple(sets.values()))
            elif percents := [each for each in own.values() if each.how == PERCENT]:
                found[False, table, column, tuple(own)].add((*set(sets.values()), *percents))
        for (clashes, table, column, cause), cells in found.items():
            meetings = piles[_Pile(clashes, table, column, frozenset(cells))]
            meetings.causes.add(cause)
            meetings.periods += periods
    return dict(piles)


def _finding(snapshot: Snapshot, pile: _Pile) -> Finding:
    table = snapshot.tables[pile.table]
    rows, column = snapshot[table].by_uid, table.column_by_name[pile.column]
    cells = sorted(pile.cells, key=lambda effects: table.order_of(rows[effects[0].uid]))
    row = rows[cells[0][0].uid]
    cell = cell_title(snapshot, table, row, column.name)
    changes = listing(effect_text(column, each) for each in cells[0])
    evidence = tuple((table.key_text(rows[own[0].uid]), [(each.how, str(each.value)) for each in own]) for own in cells)
    place, others = Place(table, row, column.name), len(cells) - 1
    if pile.clashes:
        advice = Message("Move one of the events, or leave the cell to one of them.")
        if column.of(row) is None and (stand_in := stand_in_for(snapshot, table, column)):
            advice = Message("{advice} {why}", advice=advice, why=stand_in.in_event)
        return Finding(
            "event-sets-clash",
            Severity.ERROR,
            place,
            _and(Message("{cell} is set to different values at once: {changes}.", cell=cell, changes=changes), others),
            Message("A player can be in all of these events, and can get only one of the values."),
            advice,
            evidence,
        )
    return Finding(
        "event-changes-stack",
        Severity.WARNING,
        place,
        _and(Message("{cell} is changed several times at once: {changes}.", cell=cell, changes=changes), others),
        Message("A player who is in all of these events gets each change on top of the one before."),
        Message("If that is meant, accept this warning. Otherwise move one of the events."),
        evidence,
    )


def _and(problem: Message, others: int) -> Message:
    if not others:
        return problem
    return Plural(
        "{problem} So is {count:,} more row.", "{problem} So are {count:,} more rows.", problem=problem, count=others
    )
