"""Makes references of the proposed columns that hold another table's keys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from economy.tables.column_types import ChoiceType, ReferenceType, Spelling, TextType, TypeDefinition, WholeType
from economy.tables.snapshot import Snapshot
from economy.tables.values import show_value
from economy.text.messages import Message, excerpt, listing
from economy.text.numbers import BadValue
from shop.sheets.cells import WrongOption
from shop.sheets.moving_in.columns import with_none_mark
from shop.sheets.moving_in.proposed import ProposedColumn, ProposedTable
from shop.sheets.moving_in.targets import NO_ROW, Target, find_reference

_KEY_TYPES = (WholeType, TextType, ChoiceType)


def add_references(tables: Sequence[ProposedTable], snapshot: Snapshot) -> None:
    """Raises WrongOption for a table that was asked for and that nothing can refer to."""
    targets = [*_proposed_targets(tables), *_present_targets(snapshot)]
    for table in tables:
        for column in table.kept_columns:
            given, single = column.corrections, column.definition.single_type
            if given.references:
                column.definition = _referring(table, column, _asked_target(given.references, targets))
            elif single is ReferenceType:
                column.definition = _referring(table, column, _likeliest(table, column, targets))
            elif given.references is None and not (given.type or given.entry_type) and single in _KEY_TYPES:
                _infer(table, column, targets)


def _proposed_targets(tables: Sequence[ProposedTable]) -> Iterator[Target]:
    for table in tables:
        if len(table.key) == 1 and not (key := table.key_columns[0]).definition.column_type().is_tick:
            is_whole = key.definition.single_type is WholeType
            yield Target(table.name, table.title, key.header, _entries(key).keys(), is_whole)


def _present_targets(snapshot: Snapshot) -> Iterator[Target]:
    for table in snapshot.active_tables.values():
        if table.can_be_referred_to and snapshot.schema.column_definitions(table.name):
            key = table.key_columns[0]
            values = [*map(key.of, snapshot.by_uid(table.name).values())]
            title, is_whole = str(table.title) if table.own else table.name, int in map(type, values)
            yield Target(table.name, title, key.name, {*map(show_value, values)}, is_whole)


def _entries(column: ProposedColumn) -> Counter[str]:
    """How often each single value stands in the column."""
    own, counts = column.definition.column_type(), Counter[str]()
    if not own.is_list:
        return Counter({text: count for text, count in column.cells.counts.items() if text not in column.cells.marks})
    for value in column.values.values():
        counts.update(() if isinstance(value, BadValue) else map(str, own.entries(value)))
    return counts


def _infer(table: ProposedTable, column: ProposedColumn, targets: Sequence[Target]) -> None:
    is_whole, is_key = column.definition.single_type is WholeType, [*table.key] == [column.index]
    found = find_reference(column.header, _entries(column), table.name, targets, numbers=is_whole, is_key=is_key)
    column.suggested = [each.name for each in found.suggested]
    if found.suggested:
        titles = listing(f"“{excerpt(each.title)}”" for each in found.suggested)
        column.doubts.append(Message("Its values are all keys of {tables}. It may be a reference.", tables=titles))
    if (target := found.target) is None:
        return
    definition, missing = _referring(table, column, target), found.missing
    marks = [each for each in NO_ROW if each in missing]
    if why := column.cells.first_change(definition.column_type()) or _in_another_case(missing, target):
        column.suggested = [target.name]
        column.doubts.append(Message("It may refer to “{table}”. {why}", table=excerpt(target.title), why=why))
        return
    column.definition, column.doubts, title = definition, [], excerpt(target.title)
    if column.none_mark in marks:
        column.doubts.append(
            Message("“{mark}” is no key of “{table}”, and is read as none.", mark=marks[0], table=title)
        )
    if missing := [f"“{excerpt(each)}”" for each in missing if each != column.none_mark]:
        column.doubts.append(Message("These are no keys of “{table}”: {keys}.", table=title, keys=listing(missing)))


def _in_another_case(missing: Sequence[str], target: Target) -> Message | None:
    """A reference is stored as its target spells it."""
    keys = {key.lower(): key for key in target.keys} if missing and not target.has_whole_key else {}
    if other := next((each for each in missing if each.lower() in keys), None):
        return Message("“{value}” would become “{key}”.", value=excerpt(other), key=excerpt(keys[other.lower()]))
    return None


def _referring(table: ProposedTable, column: ProposedColumn, target: Target) -> TypeDefinition:
    given, name = column.definition, ReferenceType.called.value
    mark = given.spelling.none_mark or (
        next(iter(column.cells.none_marks), "") if column.corrections.none_mark is None else ""
    )
    spelling = Spelling(none_mark=mark, list_form=given.spelling.list_form)
    given = replace(given, references=target.name, whole_key=target.has_whole_key, choices=(), spelling=spelling)
    if spelling.list_form or given.entry_type:
        return replace(given, entry_type=name)
    if not (mark or column.cells.has_empty or column.index in table.key) and column.corrections.none_mark is None:
        mark = next((each for each in NO_ROW if each in column.cells.counts and each not in target.keys), "")
    return with_none_mark(replace(given, type=name), mark)


def _likeliest(table: ProposedTable, column: ProposedColumn, targets: Sequence[Target]) -> Target:
    """For a column that is to be a reference, though nobody has said to what."""
    entries = _entries(column)
    others = [each for each in targets if each.name != table.name or [*table.key] != [column.index]]
    if not others:
        raise WrongOption(Message("There is no table that “{header}” could refer to.", header=excerpt(column.title)))
    named = find_reference(column.header, entries, table.name, others, numbers=False, is_key=False).target
    return named or max(others, key=lambda each: (sum(entry in each.keys for entry in entries), -len(each.keys)))


def _asked_target(asked: str, targets: Sequence[Target]) -> Target:
    for found in ([each for each in targets if each.name == asked], [each for each in targets if each.title == asked]):
        if found:
            return found[0]
    raise WrongOption(Message("There is no table “{name}” with a key of one column to refer to.", name=excerpt(asked)))
