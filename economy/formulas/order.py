"""A draft's formulas, each after those whose results it reads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from economy.formulas.compiling import Formula, compiled
from economy.formulas.names import TableColumn, column_called
from economy.formulas.syntax import BadFormula
from economy.formulas.tables import FORMULAS, ColumnFormula
from economy.maths.graphs import finishing_order, reached_from, strong_components, way_text, way_to
from economy.tables.caching import cached
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue

# A table's name and a column's.
Address = tuple[str, str]
# By table, the names of the columns that have a formula.
ComputedColumns = Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Computed:
    """Equal while its formula is compiled as before, so that its rows' results are kept."""

    target: TableColumn
    formula: Formula


@dataclass(frozen=True)
class Step:
    """One column, or several of one table that feed each other through PREV."""

    columns: tuple[Computed, ...]
    # Then a row's results move those of the row after it.
    runs_down: bool


@dataclass(frozen=True)
class Calculation:
    steps: Sequence[Step]
    by_address: Mapping[Address, Computed]
    # By the uid of its row, why a formula is in no step.
    faults: Mapping[str, Message]


@cached
def calculation(snapshot: Snapshot) -> Calculation:
    computed: dict[Address, Computed] = {}
    uids: dict[Address, str] = {}
    faults: dict[str, Message] = {}
    for row in snapshot[FORMULAS]:
        try:
            target = _target(snapshot, row)
            computed[target.address] = Computed(target, compiled(snapshot, target.table.name, row.formula))
            uids[target.address] = row.uid
        except BadValue as bad:
            faults[row.uid] = bad.message
    for address, cycle in _cycles(computed).items():
        way = way_text([str(computed[each].target) for each in cycle])
        faults[uids[address]] = Message("The formulas go round in a circle: {way}.", way=way)
    sound = {address: each for address, each in computed.items() if uids[address] not in faults}
    return Calculation(_steps(sound), sound, faults)


@cached
def computed_columns(snapshot: Snapshot) -> ComputedColumns:
    """Whether their formulas are sound or not."""
    names = defaultdict(set)
    for row in snapshot[FORMULAS]:
        with suppress(BadValue):
            names[_target(snapshot, row).table.name].add(row.column)
    return {table: frozenset(each) for table, each in names.items()}


def following(computed: ComputedColumns, table_name: str, row: Row) -> frozenset[str]:
    """The row's computed cells that are not overridden."""
    return computed.get(table_name, frozenset()).difference(row.overrides)


def why_not_computable(table: Table[Row], column: Column) -> Message | None:
    if not table.customisable:
        return Message("{table} sets the game up, so it cannot have formulas.", table=table.title)
    if column.key:
        return Message("{column} is part of the key, so it cannot have a formula.", column=column.label)
    if column.is_position or column.name in PROVENANCE:
        return Message("{column} cannot have a formula.", column=column.label)
    return None


def _target(snapshot: Snapshot, row: ColumnFormula) -> TableColumn:
    table = snapshot.tables.get(row.table)
    if not (table and (column := table.column_by_name.get(row.column))):
        try:
            column_called(snapshot, row.table, row.column)
        except BadFormula as bad:
            raise BadValue(bad.problem) from None
        raise BadValue(Message("{table} has no column “{name}”.", table=row.table, name=excerpt(row.column)))
    if objection := why_not_computable(table, column):
        raise BadValue(objection)
    return TableColumn(table, column)


def _reading(computed: Mapping[Address, Computed], *kinds: str) -> dict[Address, list[Address]]:
    """For each computed column, the computed ones that it reads in these kinds of rows."""
    return {
        address: [
            read.source.address
            for read in each.formula.inputs
            if read.rows in kinds and read.source.address in computed
        ]
        for address, each in computed.items()
    }


def _cycles(computed: Mapping[Address, Computed]) -> dict[Address, list[Address]]:
    """A way round is harmless only if it stays in the row or the one before it, and somewhere takes the one before."""
    cycles = {}
    for onward, closing in (
        (_reading(computed, "same", "before", "other"), _reading(computed, "other")),
        (_reading(computed, "same"),) * 2,
    ):
        component = strong_components(onward)
        for address, read in closing.items():
            for other in (other for other in read if component[other] == component[address]):
                cycles[address] = [address, *way_to(reached_from(onward, [other]), address)]
    return cycles


def _steps(computed: Mapping[Address, Computed]) -> list[Step]:
    onward = _reading(computed, "same", "before", "other")
    component = strong_components(onward)
    members = defaultdict(list)
    for address in finishing_order(_reading(computed, "same")):
        members[component[address]].append(address)
    between = {first: [component[read] for each in own for read in onward[each]] for first, own in members.items()}
    return [
        Step(tuple(computed[address] for address in members[first]), runs_down=first in between[first])
        for first in finishing_order(between)
    ]
