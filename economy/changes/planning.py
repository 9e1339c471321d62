"""Applies edits to a snapshot in memory. Saving and every preview go through `plan_edits`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, cast

from economy.changes.computed_rows import with_computed_rows, with_results_unstated
from economy.changes.definition_integrity import far_too_many, shaping_problems
from economy.changes.diff import RowChange, diff
from economy.changes.edits import Add, Delete, Edit, Problem, Put, Refused, Update
from economy.changes.formula_integrity import (
    computed_row_problems,
    formula_problems,
    ready_for_formulas,
    respelt_formulas,
)
from economy.changes.integrity import integrity_problems
from economy.changes.overriding import Overriding, without_needless_overrides
from economy.changes.placing import Placing
from economy.changes.references import follow_references, follow_table_names
from economy.changes.reshaping import reshape_rows, unfit_row_problems
from economy.changes.uniqueness import redefined_duplicates
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.tables.columns import Column, read_value, squash
from economy.tables.provenance import after_changing
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, OwnRow, Row, Table
from economy.tables.values import Value, ValueMemory, show_value
from economy.tables.wording import quoted
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue


@dataclass(frozen=True)
class Plan:
    before: Snapshot
    after: Snapshot
    changes: list[RowChange]


def plan_edits(snapshot: Snapshot, edits: Sequence[Edit]) -> Plan:
    """All of the edits or, raising Refused with every problem, none. Their order does not matter to references."""
    planner = _Planner(snapshot)
    # Columns first: the other edits may fill a column that these add.
    shaped = planner.reshape(edits)
    # Then formulas: they decide what it means to enter a cell.
    formulated = shaped if planner.problems else planner.formulate(shaped, edits)
    if planner.problems:
        # Against columns or formulas that are themselves refused, the other edits cannot be judged.
        raise Refused(planner.problems)
    apart = {*snapshot.declared.defining, FORMULAS.name, CONSTANTS.name}
    planner.overriding = Overriding(shaped, formulated)
    edited = planner.edited(formulated, [edit for edit in edits if edit.table not in apart])
    after = follow_references(shaped, formulated.with_rows(edited))
    pinned: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for edit in edits:
        if isinstance(edit, Put) and not edit.follows_renames and edit.table in edited:
            pinned[edit.table][edit.uid] = edited[edit.table][edit.uid]
    after, unfit = ready_for_formulas(after.with_rows(pinned), snapshot)
    if unfit:
        raise Refused([*planner.problems, *unfit])
    after, computed = with_computed_rows(snapshot, after, entered=not any(isinstance(edit, Put) for edit in edits))
    after = without_needless_overrides(with_results_unstated(shaped, after), planner.overriding.typed)
    changes = diff(snapshot, after)
    planner.problems += formula_problems(snapshot, after)
    planner.problems += list(computed_row_problems(after, changes, planner.problems))
    problems = [
        *planner.problems,
        *(problem for each in computed for problem in (*each.problems, *each.overruled)),
        *_in_entered_rows([problem for each in computed for problem in each.if_entered], edits),
        *unfit_row_problems(snapshot, after, planner.problems),
        *integrity_problems(after, changes, planner.problems),
    ]
    duplicated = {(each.table, each.column) for each in problems if each.other_uid}
    problems += (each for each in redefined_duplicates(snapshot, after) if (each.table, each.column) not in duplicated)
    if problems:
        raise Refused(problems)
    return Plan(snapshot, after, changes)


def _in_entered_rows(problems: list[Problem], edits: Sequence[Edit]) -> list[Problem]:
    entered = {edit.uid for edit in edits if isinstance(edit, Add | Update)} if problems else ()
    return [problem for problem in problems if problem.uid in entered]


def shaped_by(snapshot: Snapshot, edits: Sequence[Edit]) -> Snapshot:
    """The snapshot with the columns and choices that these edits give it; unchanged when those are refused."""
    return _Planner(snapshot).reshape(edits)


class _TableNeeds:
    """Worked out once for a table, and not for each of an import's rows."""

    def __init__(self, table: Table[Row]) -> None:
        self.missing = {column.name: None for column in table.columns if column.required}
        self.defaults = {
            each.name: each.default for each in table.columns if each.custom and each.default != each.blank
        }
        self.readers = {column.name: ValueMemory(partial(read_value, column)).read for column in table.columns}
        self.column_names = _names_by_spelling(table)
        self.notes = [column for column in table.columns if column.describes]


class _Planner:
    def __init__(self, original: Snapshot) -> None:
        self._needs = cache(_TableNeeds)
        self.original = original
        self.overriding = Overriding(original, original)
        self.problems: list[Problem] = []

    def reshape(self, edits: Sequence[Edit]) -> Snapshot:
        original, defining = self.original, set(self.original.declared.defining)
        own = [edit for edit in edits if edit.table in defining]
        self.problems += far_too_many(original, own)
        edited = {} if self.problems else self.edited(original, own)
        shaped = original
        if edited and not self.problems:
            shaped = follow_table_names(original, original.with_rows(edited))
            self.problems += shaping_problems(shaped, diff(original, shaped))
        shaped = shaped.with_rows(self.edited(shaped, [edit for edit in edits if edit.table == CONSTANTS.name]))
        return original if self.problems or shaped is original else reshape_rows(original, shaped)

    def formulate(self, shaped: Snapshot, edits: Sequence[Edit]) -> Snapshot:
        rows = self.edited(shaped, [edit for edit in edits if edit.table == FORMULAS.name])[FORMULAS.name]
        return shaped if self.problems else shaped.with_rows({FORMULAS.name: respelt_formulas(shaped, rows)})

    def edited(self, snapshot: Snapshot, edits: Sequence[Edit]) -> dict[str, dict[str, Row | None]]:
        """What the edits put in the place of the snapshot's rows, by table and uid."""
        edited: dict[str, dict[str, Row | None]] = defaultdict(dict)
        tables, placing = snapshot.tables, Placing(snapshot, edits)
        for edit in edits:
            table = tables.get(edit.table)
            if table is None:
                # A table that this batch deletes or renames has lost its rows already.
                if not (isinstance(edit, Delete) and edit.table in self.original.tables):
                    self._refuse(edit, None, Message("There is no table “{name}”.", name=excerpt(edit.table)))
                continue
            rows = edited[table.name]
            row = rows[edit.uid] if edit.uid in rows else snapshot[table].by_uid.get(edit.uid)
            match edit:
                case Add() if row is not None:
                    self._refuse(edit, None, Message("This row has been added already."))
                case Add():
                    rows[edit.uid] = self._added(table, edit, placing)
                case Put():
                    rows[edit.uid] = self._put(table, edit)
                case Update() if row is None:
                    self._refuse(edit, None, Message("Someone has deleted this row."))
                case Update() if row is not None:
                    rows[edit.uid] = self._updated(table, row, edit)
                case Delete() if row is not None:
                    self._check_seen(edit, dict.fromkeys(edit.seen.keys() - PROVENANCE, ...))
                    rows[edit.uid] = None
        placing.fill_positions(edited)
        return edited

    def _added(self, table: Table[Row], edit: Add, placing: Placing) -> Row | None:
        known_problems = len(self.problems)
        needs = self._needs(table)
        missing, entered = needs.missing, self.overriding.entered(table, edit)
        computed = self.overriding.columns.get(table.name)
        wanted = {name: None for name in missing if name not in computed} if computed else missing
        if edit.read_by is table.columns and wanted.keys() <= entered.keys() and "unconfirmed" not in entered:
            values = cast("Mapping[str, Value]", entered)
        else:
            values = self._read(table, edit, {**wanted, **entered})
        if len(self.problems) > known_problems and any(column.name not in values for column in table.key_columns):
            return None
        fields = {**needs.defaults, **values, **placing.fields(table, edit, values), "uid": edit.uid}
        if len(self.problems) > known_problems:
            # The row stands in by its key, so that references to it and duplicates of it are judged rightly.
            return table.make_row(missing | fields)
        if computed:
            return self.overriding.marked(table, edit, table.make_row(missing | fields), values)
        return self._checked(edit, table.make_row(fields))

    def _updated(self, table: Table[Row], row: Row, edit: Update) -> Row:
        values = self._read(table, edit, self.overriding.entered(table, edit))
        # Following the formula again drops an override, which must not be one that a colleague has typed since.
        self._check_seen(edit, dict.fromkeys(edit.values.keys() & row.overrides) | values)
        changed = {name: value for name, value in values.items() if not _holds(row, table.column_by_name[name], value)}
        if edit.row_order and isinstance(row, OwnRow):
            row = replace(row, row_order=edit.row_order)
        row = self.overriding.marked(table, edit, row, changed)
        if not changed:
            return row
        notes = (each for each in self._needs(table).notes if each.describes in changed and each.name not in values)
        changed |= {each.name: each.blank for each in notes}
        settled = after_changing(table, row, changed.keys() - PROVENANCE)
        return self._checked(edit, table.make_row(settled | changed, base=row))

    def _put(self, table: Table[Row], edit: Put) -> Row:
        # Read again, because columns and choices may have changed since the row was recorded.
        cells = {**self._needs(table).missing, **edit.row.cells()}
        return self._checked(edit, table.make_row(self._read(table, edit, cells), base=edit.row))

    def _read(self, table: Table[Row], edit: Edit, raw_values: Mapping[str, object]) -> dict[str, Value]:
        values: dict[str, Value] = {}
        needs = self._needs(table)
        for name, raw in raw_values.items():
            column = table.column_by_name.get(name)
            try:
                if column is None:
                    raise BadValue(_no_such_column(table, name))
                if column.is_position and column.type.is_empty(raw):
                    continue
                value = needs.readers[name](raw)
                values[name] = _column_names(table, needs.column_names, value) if name == "unconfirmed" else value
            except BadValue as bad:
                self._refuse(edit, name, bad.message, raw)
        return values

    def _checked(self, edit: Edit, row: Row) -> Row:
        for column, message in () if edit.table in self.overriding.columns else row.problems():
            self._refuse(edit, column, message, getattr(row, column))
        return row

    def _check_seen(self, edit: Update | Delete, wanted: Mapping[str, object]) -> None:
        if not edit.seen:
            return
        table = self.original.tables.get(edit.table)
        if table is None:
            return
        row = self.original[table].by_uid.get(edit.uid)
        for name, value in wanted.items():
            if row is None or name not in edit.seen or name not in table.column_by_name:
                continue
            column = table.column_by_name[name]
            current = column.of(row)
            # A page may have shown it in the game's time zone, or in the column's form of lists.
            is_as_seen = show_value(edit.seen[name]) in (show_value(current), column.type.show(current))
            if not is_as_seen and current != value:
                message = Message(
                    "Someone has changed this from “{seen}” to “{current}” since it was shown.",
                    seen=quoted(edit.seen[name], column),
                    current=quoted(current, column),
                )
                entered = None if isinstance(edit, Delete) else value
                self.problems.append(Problem(edit.table, edit.uid, name, message, entered, True, current))

    def _refuse(self, edit: Edit, column: str | None, message: Message, value: object = None) -> None:
        self.problems.append(Problem(edit.table, edit.uid, column, message, value))


def _holds(row: Row, column: Column, value: Value) -> bool:
    return column.type.folded(column.of(row)) == column.type.folded(value)


def _names_by_spelling(table: Table[Row]) -> dict[str, str]:
    """The grid shows labels, so they can be typed too, unless two columns share one."""
    labels = [squash(str(column.label)) for column in table.data_columns]
    labelled = zip(labels, table.data_columns, strict=True)
    names = {label: column.name for label, column in labelled if labels.count(label) == 1}
    return names | {squash(column.name): column.name for column in table.data_columns}


def _column_names(table: Table[Row], names: Mapping[str, str], words: Any) -> tuple[str, ...]:
    for word in words:
        if squash(word) not in names:
            raise BadValue(_no_such_column(table, word))
    return tuple(dict.fromkeys(names[squash(word)] for word in words))


def _no_such_column(table: Table[Row], name: str) -> Message:
    return Message("{table} has no column “{name}”.", table=table.title, name=excerpt(name))
