"""The edits that take a past change set back without touching anything changed since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from economy.changes.carrying import carried_changes, carried_row
from economy.changes.diff import RowChange, rewind, with_cells_of, with_place_of
from economy.changes.edits import Delete, Edit, Problem, Put, Refused
from economy.changes.planning import plan_edits
from economy.changes.references import follow_table_names
from economy.changes.reshaping import Reshaping, cell_namers, reshape_rows
from economy.changes.reverted_formulas import FormulasThenAndNow, lost_formulas
from economy.formulas.order import computed_columns, following
from economy.formulas.rewriting import formula_holders
from economy.formulas.tables import CONSTANTS
from economy.tables.own_tables import OWN_TABLES
from economy.tables.provenance import DOUBTFUL_SOURCES, doubtful_columns
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.tables.values import Value
from economy.tables.wording import quoted
from economy.text.messages import Message


def reverting_edits(snapshot: Snapshot, changes: Sequence[RowChange], then: Snapshot | None = None) -> list[Edit]:
    """Raises Refused, naming each cell that someone has changed since.

    `then` is the snapshot that the changes made. Unless they `carry_others`, only its definitions are read.
    """
    then, defining = then or snapshot, {*snapshot.declared.defining, CONSTANTS.name}
    carrying = carry_others(snapshot, changes)
    earlier = rewind(then, changes) if carrying else then
    edits: list[Edit] = []
    defined = snapshot
    # Tables, then columns and constants, then rows: each is put back into the shape that those before it will have.
    for names in ({OWN_TABLES.name}, defining - {OWN_TABLES.name}):
        own = (change for change in changes if change.table in names)
        stage = _edits(defined, carried_changes(own, Reshaping(earlier, defined), Reshaping(then, defined)))
        edits += stage
        defined = follow_table_names(defined, _with_edits(defined, stage))
    if problems := list(_lost_work(then, snapshot, defined)):
        raise Refused(problems)
    befores, rows = Reshaping(earlier, defined), (change for change in changes if change.table not in defining)
    afters, present = Reshaping(then, defined), reshape_rows(snapshot, defined)
    formulas = FormulasThenAndNow(befores, afters, present)
    edits += formulas.with_columns_settled(_edits(present, carried_changes(rows, befores, afters), formulas))
    return [*edits, *_left_alone(snapshot, then, befores, edits)] if carrying else edits


def carry_others(snapshot: Snapshot, changes: Iterable[RowChange]) -> bool:
    """Whether taking them back could change more rows: they are of definitions or formulas, or rename a lenient key."""
    lenient = {name for name, users in snapshot.schema.referring.items() if any(each.may_dangle for _, each in users)}
    holders = {*formula_holders(snapshot), *cell_namers(snapshot)}

    def carries(change: RowChange) -> bool:
        table = snapshot.tables.get(change.table)
        if table is None or table.defines or table.name in holders:
            return True
        old, new = change.before, change.after
        return bool(table.name in lenient and old and new and table.key_text(old) != table.key_text(new))

    return any(map(carries, changes))


def _with_edits(snapshot: Snapshot, edits: Iterable[Edit]) -> Snapshot:
    rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for edit in edits:
        rows[edit.table][edit.uid] = edit.row if isinstance(edit, Put) else None
    return snapshot.with_rows(rows)


def _left_alone(snapshot: Snapshot, then: Snapshot, befores: Reshaping, edits: Sequence[Edit]) -> Iterator[Put]:
    """A row that nobody has touched since becomes exactly what it was, whatever the edits would carry into it.

    A reference that pointed nowhere must not follow the row that had taken its key, nor an empty cell get a default.
    """
    after = plan_edits(snapshot, edits).after
    earlier = befores.before
    to_then, to_now = Reshaping(earlier, then).tables, Reshaping(earlier, snapshot).tables
    for name, table in befores.tables.items():
        if table is None or table.defines or earlier.by_uid(name) is after.by_uid(table.name):
            continue
        left, present = (
            (each.by_uid(own.name) if own else {}) for each, own in ((then, to_then[name]), (snapshot, to_now[name]))
        )
        planned = after.by_uid(table.name)
        for uid, row in earlier.by_uid(name).items():
            if uid in planned and planned[uid] is not row and left.get(uid) == present.get(uid):
                wanted = carried_row(befores, name, row)
                if not wanted.same_as(planned[uid]):
                    yield Put(table.name, wanted, follows_renames=False)


def _edits(snapshot: Snapshot, changes: Sequence[RowChange], formulas: FormulasThenAndNow | None = None) -> list[Edit]:
    edits: list[Edit] = []
    problems: list[Problem] = []
    for recorded in changes:
        table = snapshot.tables[recorded.table]
        current = snapshot[table].by_uid.get(recorded.row.uid)
        change = formulas.without_stale_results(recorded, current) if formulas else recorded
        if change is not recorded and change.row.same_as(change.before):
            continue
        if current is None:
            if change.before and change.after:
                message = Message(
                    "{table} › {key} has been deleted since.",
                    table=table.title,
                    key=row_title(snapshot, table, change.row),
                )
                problems.append(Problem(table.name, change.row.uid, None, message, conflict=True))
            elif change.before:
                edits.append(Put(table.name, change.before))
        elif change.after is not None:
            if changed := _changed_since(snapshot, table, change, current):
                followed = formulas.only_followed(change, current) if formulas else frozenset()
                problems += (problem for problem in changed if problem.column not in followed)
            edits.append(
                Put(table.name, _put_back(table, change.before, change.after, current))
                if change.before
                else Delete(table.name, current.uid)
            )
    if problems:
        raise Refused(problems)
    return edits


def not_overwritten(snapshot: Snapshot, changes: Sequence[RowChange], later: Iterable[RowChange]) -> list[RowChange]:
    """The changes without the cells and rows that are now as one of the `later` changes left them."""
    remaining = {(change.table, change.row.uid): change for change in changes}
    for newer in later:
        place = newer.table, newer.row.uid
        change, current = remaining.get(place), snapshot.by_uid(newer.table).get(newer.row.uid)
        if change is None or change.after is None:
            continue
        if current is None or newer.after is None:
            if current is newer.after:
                del remaining[place]
            continue
        moved = RowChange(change.table, change.after, current).cells().keys() - PROVENANCE
        kept = moved & newer.cells().keys() - RowChange(change.table, newer.after, current).cells().keys()
        if change.before is None:
            if kept:
                del remaining[place]
        elif kept := kept & change.cells().keys():
            remaining[place] = rest = replace(change, before=with_cells_of(change.after, change.before, kept))
            if not rest.cells().keys() - PROVENANCE:
                del remaining[place]
    return list(remaining.values())


def _lost_work(then: Snapshot, now: Snapshot, defined: Snapshot) -> Iterator[Problem]:
    """Taking back a new table or column would lose whatever has been entered in it since."""
    taking_back, since = Reshaping(now, defined), Reshaping(then, now)
    computed = computed_columns(now)
    yield from lost_formulas(since, taking_back)
    for name in taking_back.changed:
        table = now.tables[name]
        was = next((old for old, each in since.tables.items() if each is table), "")
        gone = [table.column_by_name[each] for each, new in taking_back.columns(name).items() if new is None]
        left = {uid: carried_row(since, was, row) for uid, row in then.by_uid(was).items()} if gone else {}
        if taking_back.tables[name] is None and (
            now.by_uid(name).keys() - then.by_uid(was).keys() or _added_columns(since, was)
        ):
            message = Message("{table} has gained rows or columns since.", table=table.title)
            uid = table.definition.uid if table.definition else None
            yield Problem(OWN_TABLES.name, uid, None, message, conflict=True)
            continue
        for row, column in product(now[table] if gone else (), gone):
            old = column.of(left[row.uid]) if row.uid in left else column.default
            if column.name in row.extra and column.of(row) != old and column.name not in following(computed, name, row):
                message = _conflict_message(now, table, row, column.name, old, column.of(row))
                yield Problem(name, row.uid, column.name, message, old, True, column.of(row))


def _added_columns(reshaping: Reshaping, name: str) -> bool:
    table = reshaping.tables.get(name)
    return bool(table and len(table.data_columns) > len(list(filter(None, reshaping.columns(name).values()))))


def reverts_alone(table: Table[Row], name: str | None) -> bool:
    """A rename, or a change to what columns there are, carries other rows with it."""
    column = table.column_by_name.get(name or "")
    return column is not None and not column.key and name not in PROVENANCE and not table.defines


def only_cell(table: Table[Row], before: Row, after: Row, name: str) -> RowChange:
    """The change as if it had touched no data but this cell."""
    if RowChange(table.name, before, after).cells().keys() - PROVENANCE == {name}:
        return RowChange(table.name, replace(before, note=after.note), after)
    row = with_cells_of(before, after, {name})
    if name in doubtful_columns(table, before):
        row = replace(
            row, source=before.source, unconfirmed=tuple(dict.fromkeys((name, *doubtful_columns(table, after))))
        )
    return RowChange(table.name, row, after)


def _changed_since(snapshot: Snapshot, table: Table[Row], change: RowChange, current: Row) -> list[Problem]:
    since = RowChange(table.name, change.after, current).cells()
    # Taking back an added row would lose every later edit to it.
    ours = change.cells() if change.before else dict.fromkeys(since, (..., ...))
    return [
        Problem(
            table.name, current.uid, name, _conflict_message(snapshot, table, current, name, left, now), left, True, now
        )
        for name, (left, now) in since.items()
        if name in ours and name not in PROVENANCE and now != ours[name][0]
    ]


def _conflict_message(snapshot: Snapshot, table: Table[Row], row: Row, name: str, left: Value, now: Value) -> Message:
    return Message(
        "{table} › {key} › {column} has been changed since, from “{left}” to “{now}”.",
        table=table.title,
        key=row_title(snapshot, table, row),
        column=table.label_of(name),
        left=quoted(left, table.column_by_name.get(name)),
        now=quoted(now, table.column_by_name.get(name)),
    )


def _put_back(table: Table[Row], before: Row, after: Row, current: Row) -> Row:
    if current.same_as(after):
        return before
    row = with_cells_of(before, current, RowChange(table.name, before, after).cells().keys() - PROVENANCE)
    row = with_place_of(before, after, row)
    if current.note == after.note:
        row = replace(row, note=before.note)
    return _with_unconfirmed_back(table, before, after, row)


def _with_unconfirmed_back(table: Table[Row], before: Row, after: Row, row: Row) -> Row:
    """The columns that the change settled are in doubt again; what others have settled since stays settled."""
    if (row.source, row.unconfirmed) == (after.source, after.unconfirmed):
        # A row is the design's own again only if all of its data is.
        if before.source == "stated" and RowChange(table.name, before, row).cells().keys() - PROVENANCE:
            return row
        return replace(row, source=before.source, unconfirmed=before.unconfirmed)
    settled = [name for name in doubtful_columns(table, before) if name not in doubtful_columns(table, after)]
    if set(settled) <= set(doubtful_columns(table, row)):
        return row
    source = row.source if row.source in DOUBTFUL_SOURCES else before.source
    return replace(row, source=source, unconfirmed=tuple(dict.fromkeys((*settled, *doubtful_columns(table, row)))))
