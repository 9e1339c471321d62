"""What no draft may ever hold: a key twice, a dangling reference, a missing setting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from economy.changes.diff import RowChange
from economy.changes.edits import Problem
from economy.changes.references import Users
from economy.changes.uniqueness import duplicates
from economy.tables.row_lookup import keys_called
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table, fold_key
from economy.tables.values import nearest
from economy.text.messages import Message, excerpt, joined, listing

# Looking for the nearest id reads the whole table, and a file can hold thousands of bad references.
_MOST_SUGGESTIONS = 20


def integrity_problems(after: Snapshot, changes: Sequence[RowChange], known: Sequence[Problem]) -> Iterator[Problem]:
    by_table: dict[str, list[RowChange]] = defaultdict(list)
    for change in changes:
        by_table[change.table].append(change)
    refused_tables = {problem.table for problem in known}
    for name, table_changes in by_table.items():
        if (table := after.tables.get(name)) is None:
            continue
        yield from duplicates(after, table, table_changes)
        yield from _dangling_references(after, table, table_changes)
        yield from _deleted_but_used(after, table, table_changes)
        if name not in refused_tables:
            yield from _lost_permanent_rows(after, table, table_changes)


def _dangling_references(after: Snapshot, table: Table[Row], changes: list[RowChange]) -> Iterator[Problem]:
    suggestions = 0
    for column in table.columns:
        if column.refers_to is None or column.may_dangle:
            continue
        target = after.tables[column.refers_to]
        targets, rows = after[target], (change.after for change in changes if change.after)
        dangling = ((row, key) for row in rows for key in column.entries(row) if not targets.find(key))
        for row, key in dangling:
            message = Message("{table} has no “{key}”.", table=target.title, key=excerpt(key))
            suggestions += 1
            if isinstance(key, str) and suggestions <= _MOST_SUGGESTIONS:
                message = _with_suggestion(after, message, key, target)
            yield Problem(table.name, row.uid, column.name, message, column.of(row))


def _with_suggestion(after: Snapshot, problem: Message, typed: str, target: Table[Row]) -> Message:
    if named := listing(f"“{key}”" for key in keys_called(after, target.name, typed)):
        return Message("{problem} That is a name; write its id: {ids}.", problem=problem, ids=named)
    if guess := nearest(typed, map(target.key_text, after.by_uid(target.name).values())):
        return Message("{problem} Did you mean “{guess}”?", problem=problem, guess=guess)
    return problem


def _deleted_but_used(after: Snapshot, table: Table[Row], changes: list[RowChange]) -> Iterator[Problem]:
    deleted = [change.row for change in changes if change.after is None]
    binding = [each for each in after.referring_columns(table.name) if not each[1].may_dangle] if deleted else []
    users = Users(after, binding)
    for row in deleted:
        key = table.key_of(row)
        if key[0] in users and key not in after[table].by_key:
            names = listing(
                joined(user.title, row_title(after, user, user_row), by=" › ") for user, _, user_row in users[key[0]]
            )
            message = Message(
                "“{key}” is still used by {users}. Delete or change those rows first.",
                key=table.key_text(row),
                users=names,
            )
            yield Problem(table.name, row.uid, None, message, table.key_text(row))


def _lost_permanent_rows(after: Snapshot, table: Table[Row], changes: list[RowChange]) -> Iterator[Problem]:
    permanent = {fold_key(*(values[column.name] for column in table.key_columns)) for values in table.permanent_rows}
    for row in (change.before for change in changes if change.before and permanent):
        if table.key_of(row) in permanent and table.key_of(row) not in after[table].by_key:
            message = Message("“{key}” must always exist. Change its value instead.", key=table.key_text(row))
            yield Problem(table.name, row.uid, None, message, table.key_text(row))
