"""What formulas may never leave in a draft: one that means nothing, an override of none, a row that cannot be."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from economy.changes.diff import RowChange
from economy.changes.edits import Problem
from economy.changes.overriding import with_overrides
from economy.changes.reshaping import Reshaping, unfit_row_problems
from economy.formulas.names import Constant, Named, TableColumn, column_called
from economy.formulas.order import calculation, computed_columns, following
from economy.formulas.recalculation import outcome
from economy.formulas.rewriting import Renaming, formula_holders, mentions_in
from economy.formulas.syntax import BadFormula
from economy.formulas.tables import CONSTANTS, FORMULAS
from economy.tables.own_tables import OWN_TABLES
from economy.tables.patches import changed_keys
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row
from economy.text.messages import Message, joined


def respelt_formulas(snapshot: Snapshot, rows: Mapping[str, Any]) -> dict[str, Row | None]:
    """A formula's own table and column may be typed as names in a formula may: in any case, or by their titles."""
    respelt = dict(rows)
    for uid, row in rows.items():
        with suppress(BadFormula):
            if row:
                table, column = column_called(snapshot, row.table, row.column).address
                respelt[uid] = FORMULAS.make_row({"table": table, "column": column}, base=row)
    return respelt


def formula_problems(before: Snapshot, after: Snapshot) -> Iterator[Problem]:
    """A fault that was there already, as a new version's column can make one, is a finding and stops no edit."""
    reshaping = Reshaping(before, after)
    for uid, fault in calculation(after).faults.items():
        row, was = after[FORMULAS].by_uid[uid], before[FORMULAS].by_uid.get(uid)
        carried = was and reshaping.renaming.carried(FORMULAS.name, was)
        if not (was and carried and FORMULAS.data_of(carried) == FORMULAS.data_of(row)):
            yield Problem(FORMULAS.name, uid, "formula", fault, row.formula)
        elif uid not in calculation(before).faults:
            yield _broken(reshaping.renaming, was, fault)
    yield from changed_meanings(reshaping)


def _broken(renaming: Renaming, row: Any, fault: Message) -> Problem:
    place = joined(row.table, row.column, by=".")
    for mention in mentions_in(renaming.before, row.table, row.formula):
        if renaming.successor(mention.named) is None:
            message = Message(
                "“{name}” is still used by the formula of {column}. Change or delete that formula first.",
                name=mention.word.text,
                column=place,
            )
            return Problem(FORMULAS.name, row.uid, "formula", message, row.formula)
    message = Message("The formula of {column} would break. {problem}", column=place, problem=fault)
    return Problem(FORMULAS.name, row.uid, "formula", message, row.formula)


def changed_meanings(reshaping: Reshaping) -> Iterator[Problem]:
    """In the formulas that are otherwise left as they are."""
    if reshaping.keeps_names:
        return
    renaming = reshaping.renaming
    for name, parts in formula_holders(renaming.before).items():
        table, kept = renaming.before.tables[name], renaming.after.by_uid(name)
        row: Any
        for row in renaming.before[table]:
            carried = renaming.carried(name, row)
            for part in parts if carried and row.uid in kept else ():
                if getattr(carried, part.column) != getattr(kept[row.uid], part.column):
                    continue
                found = (each for text in part.formulas(row) for each in renaming.taken_over(row.table, text))
                if mention := next(found, None):
                    message = Message(
                        "In {table} › {key}, “{name}” would come to mean {other}. Change that first.",
                        table=table.title,
                        key=table.key_text(row),
                        name=mention.word.text,
                        other=_described(mention.named),
                    )
                    yield Problem(name, row.uid, part.column, message, getattr(row, part.column))


def _described(named: Named) -> Message:
    if isinstance(named, TableColumn):
        return Message("the column {name}", name=named)
    if isinstance(named, Constant):
        return Message("the constant {name}", name=named.name)
    return Message("the table {name}", name=named.name)


def definition_of(snapshot: Snapshot, named: Named) -> tuple[str, Row] | None:
    """The row that makes it exist, with the name of that row's table. None for what is built in."""
    if isinstance(named, TableColumn):
        holder = snapshot.schema.column_definitions(named.table.name)
        return (holder.name, named.column.definition) if holder and named.column.definition else None
    if isinstance(named, Constant):
        return (CONSTANTS.name, row) if (row := snapshot[CONSTANTS].find(named.name)) else None
    return (OWN_TABLES.name, named.definition) if named.definition else None


def ready_for_formulas(after: Snapshot, *befores: Snapshot) -> tuple[Snapshot, list[Problem]]:
    """Formulas cannot read a cell that does not fit its column's new type. A result is emptied, any other refused."""
    computed, problems = computed_columns(after), []
    emptied: dict[str, dict[str, Row]] = defaultdict(dict)
    for problem in (each for before in befores if computed for each in unfit_row_problems(before, after, [])):
        table, uid = after.tables[problem.table], problem.uid or ""
        row = emptied[table.name].get(uid) or after[table].by_uid[uid]
        if problem.column in following(computed, table.name, row):
            column = table.column_by_name[problem.column or ""]
            emptied[table.name][uid] = table.make_row({column.name: column.blank}, base=row)
        else:
            problems.append(problem)
    return after.with_rows(emptied), problems


def without_idle_overrides(before: Snapshot, after: Snapshot) -> Snapshot:
    """Where the formula has gone, a cell is a plain value again."""
    was, now = computed_columns(before), computed_columns(after)
    freed: dict[str, dict[str, Row]] = {}
    for name in after.tables:
        rows, computed = after.by_uid(name), now.get(name, frozenset())
        lost_one = was is not now and not was.get(name, computed) <= computed
        suspects = rows.values() if lost_one else map(rows.get, changed_keys(before.by_uid(name), rows))
        freed[name] = {
            row.uid: with_overrides(row, computed.intersection(row.overrides))
            for row in suspects
            if row and row.overrides and not computed.issuperset(row.overrides)
        }
    return after.with_rows(freed)


def computed_row_problems(after: Snapshot, changes: Sequence[RowChange], known: Sequence[Problem]) -> Iterator[Problem]:
    """A row of a table with formulas can be judged only with their results."""
    if not (computed := computed_columns(after)):
        return
    refused, by_address = {problem.uid for problem in known}, calculation(after).by_address
    required = {
        name: [column for column in after.tables[name].columns if column.required and column.name in names]
        for name, names in computed.items()
    }
    for change in changes:
        if (row := change.after) is None or change.table not in computed or row.uid in refused:
            continue
        empty = [column for column in required[change.table] if column.of(row) is None]
        for column in empty:
            if (formula := by_address.get((change.table, column.name))) is not None:
                message = Message(
                    "{column} needs a value, and its formula gives none. {problem}",
                    column=column.label,
                    problem=outcome(after, row, formula).failure or "",
                )
                yield Problem(change.table, row.uid, column.name, message)
        for name, message in () if empty else row.problems():
            yield Problem(change.table, row.uid, name, message, getattr(row, name))
