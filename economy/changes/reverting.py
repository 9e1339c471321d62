"""The edits that take a past change set back without touching anything changed since."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from economy.changes.diff import RowChange, with_cells_of
from economy.changes.edits import Delete, Edit, Problem, Put, Refused
from economy.changes.reshaping import Reshaping
from economy.tables.provenance import DOUBTFUL_SOURCES, doubtful_columns
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table
from economy.tables.values import Value
from economy.tables.wording import quoted
from economy.text.messages import Message


def reverting_edits(snapshot: Snapshot, changes: Sequence[RowChange]) -> list[Edit]:
    """Raises Refused, naming each cell that someone has changed since."""
    edits: list[Edit] = []
    problems: list[Problem] = []
    for change in changes:
        table = snapshot.tables[change.table]
        current = snapshot[table].by_uid.get(change.row.uid)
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
            problems += _changed_since(snapshot, table, change, current)
            edits.append(
                Put(table.name, _put_back(table, change.before, change.after, current))
                if change.before
                else Delete(table.name, current.uid)
            )
    if problems := problems or list(_filled_since(snapshot, changes)):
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


def in_present_shape(then: Snapshot, now: Snapshot, changes: Sequence[RowChange]) -> list[RowChange]:
    """The changes as if their tables had always had today's custom columns and choices."""
    if any(change.table in now.declared.defining for change in changes):
        return list(changes)
    reshaping = Reshaping(then, now)

    def reshaped(change: RowChange) -> RowChange:
        if change.table not in reshaping.changed or not (table := reshaping.tables[change.table]):
            return change
        converted = reshaping.converter(change.table)
        return RowChange(
            table.name, change.before and converted(change.before), change.after and converted(change.after)
        )

    return list(map(reshaped, changes))


def _filled_since(snapshot: Snapshot, changes: Sequence[RowChange]) -> Iterator[Problem]:
    """Taking back a new custom column would lose whatever has been entered in it since."""
    added = {change.row.uid for change in changes if not change.before}
    for table in snapshot.tables.values():
        definitions = snapshot.schema.custom_columns(table.name)
        if not definitions or not (names := [each.name for each in snapshot[definitions] if each.uid in added]):
            continue
        left = {each.after.uid: each.after.extra for each in changes if each.table == table.name and each.after}
        for row, name in product(snapshot[table], names):
            if name in row.extra and name not in left.get(row.uid, ()):
                now = row.extra[name]
                message = _conflict_message(snapshot, table, row, name, None, now)
                yield Problem(table.name, row.uid, name, message, None, True, now)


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
