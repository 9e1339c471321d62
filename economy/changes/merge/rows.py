"""One table's rows, merged cell by cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from economy.changes.merge.conflicts import Answer, Conflict, ConflictKind, Side, Typed
from economy.changes.merge.provenance import merged_provenance
from economy.changes.pairing import Pairing
from economy.tables.columns import read_value
from economy.tables.definitions import ColumnsOf
from economy.tables.table import Row, Table
from economy.text.messages import Message
from economy.text.numbers import BadValue

# Where each snapshot stands in a merge's Pairing.
BASE = 0
INDEX = {Side.OURS: 1, Side.THEIRS: 2}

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


def conflict_on(
    pairing: Pairing, kind: ConflictKind, table: Table[Row], identity: str, column: str | None, message: Message
) -> Conflict:
    base, ours, theirs = (rows.get(identity) for rows in pairing.rows(table.name))
    named = ours or theirs or base
    assert named is not None
    return Conflict(kind, table, identity, table.key_text(named), column, (base, ours, theirs), message)


class TableMerge:
    """`rows` is the result by identity, with Pointers for references. An open conflict leaves our side as it is."""

    def __init__(self, pairing: Pairing, table: Table[Row], decisions: Decisions) -> None:
        self._pairing, self._table, self._decisions = pairing, table, decisions
        self.conflicts: list[Conflict] = []
        self.rows: dict[str, Row] = {}
        # Rows that are neither side's, whose cells may not go together.
        self.combined: list[str] = []
        base, ours, theirs = (pairing.comparable_rows(index, table.name) for index in range(3))
        for identity in {**ours, **theirs}:
            versions = base.get(identity), ours.get(identity), theirs.get(identity)
            row = self._merged(identity, *versions)
            for column, choice in decisions.forced.get((table.name, identity), {}).items():
                row = self._forced(row, column, choice, versions)
                self.combined.append(identity)
            if row is not None:
                self.rows[identity] = row

    def _merged(self, identity: str, base: Row | None, ours: Row | None, theirs: Row | None) -> Row | None:
        if ours is None or theirs is None:
            kept = ours or theirs
            if base is None or kept is None:
                return kept
            if not self._changed(base, kept, Side.OURS if ours else Side.THEIRS):
                return None
            answer = self._ask(ConflictKind.DELETED_AND_CHANGED, identity, None).answer
            return theirs if answer is Side.THEIRS else ours
        if ours is base:
            return theirs
        if theirs.same_as(base) or theirs.same_as(ours):
            return ours
        if ours.same_as(base):
            return theirs
        kind = ConflictKind.BOTH_CHANGED if base else ConflictKind.BOTH_ADDED
        data = {}
        for column in self._table.data_columns:
            mine, other = column.of(ours), column.of(theirs)
            if mine == other or (base and other == column.of(base)):
                data[column.name] = mine
            elif base and mine == column.of(base):
                data[column.name] = other
            else:
                conflict = self._ask(kind, identity, column.name)
                chosen = other if conflict.answer is Side.THEIRS else mine
                data[column.name] = (
                    typed_value(conflict, conflict.answer) if isinstance(conflict.answer, Typed) else chosen
                )
        self.combined.append(identity)
        return self._table.make_row(data | merged_provenance(self._table, base, ours, theirs, data), base=ours)

    def _changed(self, base: Row, kept: Row, side: Side) -> bool:
        if not kept.same_as(base) and self._table.data_of(kept) != self._table.data_of(base):
            return True
        if not isinstance(self._table.defines, ColumnsOf):
            return False
        # Deleting a column deletes its cells, so a value entered on the other side is at stake too.
        name, rows = self._table.key_text(kept), self._pairing.rows(self._table.defines.table)
        before = {identity: row.extra.get(name) for identity, row in rows[BASE].items()}
        return any(name in row.extra and row.extra[name] != before.get(each) for each, row in rows[INDEX[side]].items())

    def _ask(self, kind: ConflictKind, identity: str, column: str | None) -> Conflict:
        conflict = conflict_on(self._pairing, kind, self._table, identity, column, _WORDING[kind])
        self.conflicts.append(self._decisions.answered(conflict))
        return self.conflicts[-1]

    def _forced(self, row: Row | None, column: str | None, choice: Any, versions: tuple[Row | None, ...]) -> Row | None:
        if column is not None and column not in self._table.column_by_name:
            return row  # Another answer has removed the column.
        if isinstance(choice, Side):
            source = versions[INDEX[choice]]
            if row is None or source is None or column is None:
                return source
            choice = self._table.column_by_name[column].of(source)
        return row and self._table.make_row({str(column): choice}, base=row)
