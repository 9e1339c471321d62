"""One pass over all tables with the decisions so far: the merged snapshot, and what is wrong with it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from economy.changes import Plan, Problem
from economy.changes.diff import diff
from economy.changes.integrity import integrity_problems, shaping_problems
from economy.changes.merge.conflicts import Conflict, ConflictKind, Side, Spot
from economy.changes.merge.rows import BASE, INDEX, Decisions, TableMerge, conflict_on
from economy.changes.pairing import Pairing, Pointer
from economy.changes.reshaping import reshape_rows, unfit_row_problems
from economy.tables.columns import Column
from economy.tables.definitions import ColumnsOf
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message


class Attempt:
    def __init__(self, base: Snapshot, ours: Snapshot, theirs: Snapshot, decisions: Decisions) -> None:
        # A team's columns come first: the rows of all three are then compared in the shape that they will have.
        self._given = Pairing(base, ours, theirs)
        self._declared = ours.declared
        self._merges = {name: TableMerge(self._given, ours.tables[name], decisions) for name in self._declared.defining}
        shaped_base = self._in_merged_shape(BASE)
        sides = [self._with_kept_cells(index, self._in_merged_shape(index), shaped_base) for index in INDEX.values()]
        self._shaped = Pairing(shaped_base, *sides)
        self._tables = sides[0].tables
        for name, table in self._tables.items():
            if name not in self._declared.defining:
                self._merges[name] = TableMerge(self._shaped, table, decisions)
        self._identities: dict[tuple[str, str], str] = {}
        self._dangling: list[Conflict] = []
        after = ours.with_rows({name: self._replacements(ours, table) for name, table in self._tables.items()})
        self.plan = Plan(ours, after, diff(ours, after))

    def conflicts_within_rows(self) -> list[Conflict]:
        return [conflict for merge in self._merges.values() for conflict in merge.conflicts]

    def conflicts_across_rows(self) -> Iterator[Conflict]:
        """What the write path would refuse, although no cell is in dispute."""
        yield from self._dangling
        after = self.plan.after
        shaping = [change for change in self.plan.changes if change.table in self._declared.defining]
        for problem in (*shaping_problems(after, shaping), *integrity_problems(after, self.plan.changes, [])):
            if problem.other_uid:
                yield self._duplicate(problem, problem.other_uid)
            elif problem.table in self._declared.defining:
                yield self._conflict(
                    ConflictKind.UNFIT,
                    problem.table,
                    self._identities[problem.table, problem.uid or ""],
                    None,
                    problem.message,
                )
            elif not self._dangling:
                yield self._unfit(problem)
        for snapshot in self._given.snapshots[1:]:
            yield from map(self._unfit, unfit_row_problems(snapshot, after, []))
        for name, merge in self._merges.items():
            for identity in merge.combined:
                for _, message in merge.rows[identity].problems() if identity in merge.rows else ():
                    yield self._conflict(ConflictKind.UNFIT, name, identity, None, message)

    def _pairing(self, table: str) -> Pairing:
        return self._given if table in self._declared.defining else self._shaped

    def _in_merged_shape(self, index: int) -> Snapshot:
        snapshot = self._given.snapshots[index]
        replaced = {}
        for name in self._declared.defining:
            own = self._given.rows(name)[index]
            merged = self._merges[name].rows
            replaced[name] = _differences(own, {each: _as(own.get(each), row) for each, row in merged.items()})
        return reshape_rows(snapshot, snapshot.with_rows(replaced))

    def _with_kept_cells(self, index: int, side: Snapshot, base: Snapshot) -> Snapshot:
        """A side that deleted a column which the merge keeps has not thereby emptied each of its cells."""
        refilled = {}
        for name in self._declared.defining:
            table, columns = self._declared.tables[name], self._given.rows(name)
            kept = [
                table.key_text(row)
                for identity, row in self._merges[name].rows.items()
                if identity in columns[BASE] and identity not in columns[index]
            ]
            if kept and isinstance(table.defines, ColumnsOf):
                old, own = Pairing(base, side).rows(table.defines.table)
                refilled[table.defines.table] = {
                    row.uid: replace(row, extra={**row.extra, **cells})
                    for identity, row in own.items()
                    if identity in old
                    and (cells := {each: old[identity].extra[each] for each in old[identity].extra.keys() & kept})
                }
        return side.with_rows(refilled)

    def _replacements(self, ours: Snapshot, table: Table[Row]) -> dict[str, Row | None]:
        """What to put into our snapshot: references spelt out again, and our own uids wherever we have the row."""
        _, own, other = self._pairing(table.name).rows(table.name)
        references = [column for column in table.columns if column.refers_to]
        finished = {}
        for identity, row in self._merges[table.name].rows.items():
            cells = {
                column.name: self._spelt(table, identity, column, pointer)
                for column in references
                if isinstance(pointer := _cell(column, row), Pointer)
            }
            row = _as(own.get(identity) or other[identity], table.make_row(cells, base=row) if cells else row)
            finished[row.uid] = row
            self._identities[table.name, row.uid] = identity
        return _differences(ours.rows(table.name).by_uid, finished)

    def _spelt(self, table: Table[Row], identity: str, column: Column, pointer: Pointer) -> Any:
        target = self._tables[column.refers_to or ""]
        if (row := self._merges[target.name].rows.get(pointer.identity)) is not None:
            key = _cell(target.key_columns[0], row)
            return (
                self._spelt(target, pointer.identity, target.key_columns[0], key) if isinstance(key, Pointer) else key
            )
        message = Message(
            "It refers to {table} › {key}, which the other draft deleted.", table=target.title, key=pointer.spelling
        )
        conflict = self._conflict(ConflictKind.DANGLING, table.name, identity, column.name, message)
        keeps = {side: pointer.identity in self._shaped.rows(target.name)[index] for side, index in INDEX.items()}
        keep = Message("Keep {table} › {key}", table=target.title, key=pointer.spelling)
        self._dangling.append(_or_restoring(conflict, (target.name, pointer.identity, None), keeps, keep))
        return pointer.spelling

    def _duplicate(self, problem: Problem, other_uid: str) -> Conflict:
        table = self._tables[problem.table]
        both = sorted(self._identities[table.name, uid or ""] for uid in (problem.uid, other_uid))
        spots = tuple((table.name, identity, column.name) for identity in both for column in table.key_columns)
        message = Message("Each draft gave the key “{key}” to a different row.", key=problem.value)
        conflict = self._conflict(ConflictKind.DUPLICATE, table.name, both[0], None, message)
        rows = self._pairing(table.name).rows(table.name)

        def holder(index: int) -> Row | None:
            held = (rows[index][each] for each in both if each in rows[index])
            return next((row for row in held if table.key_text(row).lower() == str(problem.value).lower()), None)

        return replace(
            conflict,
            key=str(problem.value),
            rows=(holder(0), holder(1), holder(2)),
            remedies=dict.fromkeys(Side, spots),
        )

    def _unfit(self, problem: Problem) -> Conflict:
        identity = self._identities.get((problem.table, problem.uid or ""), problem.uid or "")
        conflict = self._conflict(ConflictKind.UNFIT, problem.table, identity, problem.column, problem.message)
        # The row that says what the cell may hold: its custom choice, or its custom column.
        choices = self._declared.custom_choices(problem.table).get(problem.column or "")
        table = choices or self._declared.custom_columns(problem.table)
        if table is None or problem.column is None:
            return conflict
        name = problem.value if choices else problem.column
        merged, given = self._merges[table.name].rows, self._given.rows(table.name)
        for definition, row in (each for rows in (merged, *given[1:]) for each in rows.items()):
            if table.key_text(row) == name:
                differs = {
                    side: _data(table, given[index].get(definition)) != _data(table, merged.get(definition))
                    for side, index in INDEX.items()
                }
                outcome = Message("Have {table} › {key} as in this draft", table=table.title, key=name)
                return _or_restoring(conflict, (table.name, definition, None), differs, outcome)
        return conflict

    def _conflict(
        self, kind: ConflictKind, table: str, identity: str, column: str | None, message: Message
    ) -> Conflict:
        conflict = conflict_on(self._pairing(table), kind, self._tables[table], identity, column, message)
        return replace(conflict, remedies=dict.fromkeys(Side, ((table, identity, column),)))


def _or_restoring(conflict: Conflict, needed: Spot, has_it: Mapping[Side, bool], outcome: Message) -> Conflict:
    """Siding with a draft that has the row which the cell needs brings that row back, and leaves the cell."""
    sides = [side for side in Side if has_it[side]]
    remedies = {**conflict.remedies, **dict.fromkeys(sides, (needed,))}
    return replace(conflict, remedies=remedies, outcomes=dict.fromkeys(sides, outcome))


def _cell(column: Column, row: Row) -> Any:
    return column.of(row)


def _data(table: Table[Row], row: Row | None) -> object:
    return row and table.data_of(row)


def _as(own: Row | None, row: Row) -> Row:
    return row if own is None or own.uid == row.uid else replace(row, uid=own.uid)


def _differences(present: Mapping[str, Row], wanted: Mapping[str, Row]) -> dict[str, Row | None]:
    """By uid, what turns `present` into `wanted`. Both are keyed alike."""
    gone: dict[str, Row | None] = {row.uid: None for each, row in present.items() if each not in wanted}
    return gone | {row.uid: row for each, row in wanted.items() if not row.same_as(present.get(each))}
