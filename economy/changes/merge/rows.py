"""One table's rows, merged cell by cell."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from economy.changes.diff import with_place_of
from economy.changes.merge.computed_cells import FOLLOWS, entered, entered_data
from economy.changes.merge.conflicts import Answer, Conflict, ConflictKind, Side, Typed
from economy.changes.merge.definitions import choices_of_both, contents_changed, owner_of
from economy.changes.merge.provenance import merged_provenance
from economy.changes.merge.row_order import kept_together
from economy.changes.overriding import with_overrides
from economy.changes.pairing import Pairing, Pointer
from economy.changes.reshaping import Reshaping, cell_namers
from economy.tables.columns import read_value
from economy.tables.defined_columns import ColumnsOf
from economy.tables.own_tables import OWN_TABLES
from economy.tables.table import Row, Table
from economy.text.messages import Message
from economy.text.numbers import BadValue

# Where each snapshot stands in a merge's Pairing.
BASE = 0
INDEX = {Side.OURS: 1, Side.THEIRS: 2}
# Records a conflict on a row's identity and a column, and gives it back with its answer.
_Ask = Callable[[ConflictKind, str, str | None], Conflict]

_WORDING = {
    ConflictKind.BOTH_CHANGED: Message("Both drafts changed this cell."),
    ConflictKind.BOTH_ADDED: Message("Both drafts added this key, with different values."),
    ConflictKind.DELETED_AND_CHANGED: Message("One draft deleted this row, and the other changed it."),
}


@dataclass
class Decisions:
    answers: Mapping[str, Answer]
    # For each conflict that has no answer of its own.
    otherwise: Side | None
    # What the answers to conflicts across rows have decided: by (table, identity), then column.
    forced: dict[tuple[str, str], dict[str | None, Any]] = field(default_factory=dict)

    def answered(self, conflict: Conflict) -> Conflict:
        answer = self.answers.get(conflict.name, self.otherwise)
        if isinstance(answer, Typed):
            if not conflict.takes_typed_value:
                return conflict
            try:
                typed_value(conflict, answer)
            except BadValue as bad:
                return replace(conflict, objection=bad.message)
        return replace(conflict, answer=answer)


def typed_value(conflict: Conflict, typed: Typed) -> Any:
    return read_value(conflict.table.column_by_name[conflict.column or ""], typed.text)


@dataclass(frozen=True)
class MergedTable:
    table: Table[Row]
    pairing: Pairing
    # By identity, with Pointers for references. An open conflict leaves our side as it is.
    rows: dict[str, Row] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    # Rows that are neither side's, whose cells may not go together.
    combined: list[str] = field(default_factory=list)
    # The columns that have a formula in any of the three.
    computed: frozenset[str] = frozenset()

    def conflict(self, kind: ConflictKind, identity: str, column: str | None, message: Message) -> Conflict:
        base, ours, theirs = (rows.get(identity) for rows in self.pairing.rows(self.table.name))
        named = ours or theirs or base
        assert named is not None
        return Conflict(kind, self.table, identity, self.table.key_text(named), column, (base, ours, theirs), message)

    @cached_property
    def uids(self) -> dict[str, str]:
        """By identity: our own uid, wherever we have the row."""
        _, own, other = self.pairing.rows(self.table.name)
        return {identity: (own.get(identity) or other[identity]).uid for identity in self.rows}

    @cached_property
    def reshapings(self) -> dict[int, Reshaping]:
        """From the base to each side."""
        snapshots = self.pairing.snapshots
        return {index: Reshaping(snapshots[BASE], snapshots[index]) for index in INDEX.values()}

    @cached_property
    def identities(self) -> dict[str, str]:
        return {uid: identity for identity, uid in self.uids.items()}


def merge_table(
    pairing: Pairing,
    table: Table[Row],
    decisions: Decisions,
    own_tables: Container[str] = (),
    computed: frozenset[str] = frozenset(),
) -> MergedTable:
    """`own_tables` are the identities of those that the merge keeps. Their columns share their fate."""
    merged = MergedTable(table, pairing, computed=computed)

    def ask(kind: ConflictKind, identity: str, column: str | None) -> Conflict:
        conflict = _about_contents(merged.conflict(kind, identity, column, _WORDING[kind]))
        merged.conflicts.append(decisions.answered(conflict))
        return merged.conflicts[-1]

    base, ours, theirs = (pairing.comparable_rows(index, table.name) for index in range(3))
    for identity in {**ours, **theirs}:
        versions = was, mine, other = base.get(identity), ours.get(identity), theirs.get(identity)
        owner = owner_of(mine or theirs[identity]) if table.defines else None
        if owner and owner not in own_tables:
            continue
        if mine and other:
            row: Row | None = _on_both_sides(merged, was, mine, other, ask)
        elif owner and owner not in pairing.rows(OWN_TABLES.name)[INDEX[Side.THEIRS if mine else Side.OURS]]:
            row = mine or other
        else:
            row = _on_one_side(merged, was, mine, other, ask)
        forced = decisions.forced.get((table.name, identity), {})
        for column, choice in forced.items():
            row = _forced(table, row, column, choice, versions)
            if row and column in computed:
                row = with_overrides(row, {*row.overrides, column})
        if row is not None:
            merged.rows[identity] = row
            if forced or (row is not mine and row is not other):
                merged.combined.append(identity)
    if table.own:
        merged.rows.update(kept_together(merged.rows, ours, theirs))
    return merged


def _about_contents(conflict: Conflict) -> Conflict:
    """A definition that one side has deleted stands for a whole table or column."""
    if conflict.kind is not ConflictKind.DELETED_AND_CHANGED:
        return conflict
    if conflict.table.name == OWN_TABLES.name:
        message = Message("One draft deleted this table, and the other changed it or its rows.")
        kept, gone = Message("Keep the table, with its rows"), Message("Delete the table and its rows")
    elif isinstance(conflict.table.defines, ColumnsOf):
        message = Message("One draft deleted this column, and the other changed it or its cells.")
        kept, gone = Message("Keep the column, with its cells"), Message("Delete the column and its cells")
    else:
        return conflict
    outcomes = {side: kept if conflict.rows[index] else gone for side, index in INDEX.items()}
    return replace(conflict, message=message, outcomes=outcomes)


def _on_both_sides(merged: MergedTable, base: Row | None, ours: Row, theirs: Row, ask: _Ask) -> Row:
    if ours is base:
        return theirs
    if theirs.same_as(base) or theirs.same_as(ours):
        return ours
    if ours.same_as(base):
        return theirs
    table, computed = merged.table, merged.computed
    data: dict[str, Any] = {}
    for column in table.data_columns:
        mine, other = entered(column, ours, computed), entered(column, theirs, computed)
        if column.describes and (about := table.column_by_name[column.describes]).of(ours) != about.of(theirs):
            data[column.name] = {about.of(ours): mine, about.of(theirs): other}.get(data[about.name], column.blank)
        elif mine == other or (base and other == entered(column, base, computed)):
            data[column.name] = mine
        elif base and mine == entered(column, base, computed):
            data[column.name] = other
        elif table.defines and column.name == "position":
            data[column.name] = mine
        elif column.name == "choices" and (words := choices_of_both(base, ours, theirs)):
            data[column.name] = words
        else:
            conflict = ask(ConflictKind.BOTH_CHANGED if base else ConflictKind.BOTH_ADDED, ours.uid, column.name)
            chosen = other if conflict.answer is Side.THEIRS else mine
            data[column.name] = typed_value(conflict, conflict.answer) if isinstance(conflict.answer, Typed) else chosen
    overridden = [name for name in computed if data[name] is not FOLLOWS]
    # The last result, which the cell keeps if its formula fails or has been deleted.
    for column in (table.column_by_name[name] for name in computed.difference(overridden)):
        data[column.name] = column.of(theirs if base and column.of(ours) == column.of(base) else ours)
    row = table.make_row(data | merged_provenance(table, base, ours, theirs, data), base=ours)
    return with_place_of(theirs, base, with_overrides(row, overridden))


def _on_one_side(merged: MergedTable, base: Row | None, ours: Row | None, theirs: Row | None, ask: _Ask) -> Row | None:
    kept = ours or theirs
    if base is None or kept is None:
        return kept
    if _went_with_its_cell(merged, kept.uid, INDEX[Side.THEIRS if ours else Side.OURS]):
        return kept
    if not _changed(merged, base, kept, Side.OURS if ours else Side.THEIRS):
        return None
    return theirs if ask(ConflictKind.DELETED_AND_CHANGED, kept.uid, None).answer is Side.THEIRS else ours


def _went_with_its_cell(merged: MergedTable, identity: str, index: int) -> bool:
    """Such a row needs no decision. It stays if the merge keeps the cell, and else follows the cell again."""
    snapshots, name = merged.pairing.snapshots, merged.table.name
    if (part := cell_namers(snapshots[BASE]).get(name)) is None or part.exists is None:
        return False
    was = merged.pairing.rows(name)[BASE][identity]
    then = part.carried(merged.reshapings[index], was)
    went = part.exists(snapshots[BASE], was) and not part.exists(snapshots[index], then)
    return went and not _lost_a_target(merged, was, index)


def _lost_a_target(merged: MergedTable, was: Row, index: int) -> bool:
    """Whether that side has deleted a row that this one of the base refers to, such as a translation's language."""
    pairing = merged.pairing
    cells = ((each.refers_to, pairing.cell(BASE, each, was)) for each in merged.table.columns if each.refers_to)
    return any(isinstance(cell, Pointer) and cell.identity not in pairing.rows(name)[index] for name, cell in cells)


def _changed(merged: MergedTable, base: Row, kept: Row, side: Side) -> bool:
    table, computed = merged.table, merged.computed
    if not kept.same_as(base) and entered_data(table, kept, computed) != entered_data(table, base, computed):
        return not _only_followed(merged, kept.uid, INDEX[side])
    return bool(table.defines) and contents_changed(merged.pairing, table, kept.uid, INDEX[side])


def _only_followed(merged: MergedTable, identity: str, index: int) -> bool:
    """Whether a row that names cells differs from the base's only by the new keys of what it names."""
    snapshots, table = merged.pairing.snapshots, merged.table
    if (part := cell_namers(snapshots[BASE]).get(table.name)) is None:
        return False
    was, row = (merged.pairing.rows(table.name)[each][identity] for each in (BASE, index))
    return table.data_of(part.carried(merged.reshapings[index], was)) == table.data_of(row)


def _forced(
    table: Table[Row], row: Row | None, column: str | None, choice: Any, versions: tuple[Row | None, ...]
) -> Row | None:
    if column is not None and column not in table.column_by_name:
        return row  # Another answer has removed the column.
    if isinstance(choice, Side):
        source = versions[INDEX[choice]]
        if row is None or source is None or column is None:
            return source
        choice = table.column_by_name[column].of(source)
    return row and table.make_row({str(column): choice}, base=row)
