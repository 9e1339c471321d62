"""How the generated types differ between two snapshots. Rows, limits and help texts are no part of a type."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from economy.export.exported_part import exported_tables
from economy.export.field_names import field_name
from economy.export.format_version import format_version
from economy.export.large_amounts import columns_in_digits
from economy.export.left_out import client_view
from economy.export.own.layout import NESTED, layouts_of, shipped_key
from economy.export.rows import cell_type
from economy.tables import data_types as types
from economy.tables.columns import Column
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, Wording, excerpt, listing

_MOST_NAMED = 8


@dataclass(frozen=True)
class TypeChange:
    sentence: Message
    # Code that was written for the old types may no longer compile. Otherwise it only lacks something new.
    breaks: bool


def type_changes(before: Snapshot, after: Snapshot) -> list[TypeChange]:
    """Those that break first."""
    changes = list(_changes(before, after))
    old, new = client_view(before), client_view(after)
    if old is not before or new is not after:
        told = {repr(each.sentence) for each in changes}
        changes += (
            TypeChange(Message("For the client: {change}", change=each.sentence), each.breaks)
            for each in _changes(old, new)
            if repr(each.sentence) not in told
        )
    return sorted(changes, key=lambda each: not each.breaks)


def _changes(before: Snapshot, after: Snapshot) -> Iterator[TypeChange]:
    if format_version(after) > format_version(before):
        yield TypeChange(Message("The data has formatVersion 2, which the runtime of shopsmith 1.0.0 refuses."), False)
    old, new = _by_place(before), _by_place(after)
    if gone := [place for place in old if place not in new]:
        yield TypeChange(Message("Gone from the export: {names}.", names=listing(gone, _MOST_NAMED)), True)
    if added := [place for place in new if place not in old]:
        yield TypeChange(Message("New in the export: {names}.", names=listing(added, _MOST_NAMED)), False)
    for place, table in new.items():
        if (was := old.get(place)) and not _surely_alike(before, was, after, table):
            yield from _of_table(place, before, was, after, table)


def _by_place(snapshot: Snapshot) -> Mapping[str, Table[Row]]:
    """By where the game's code finds their rows: HEROES, or HEROES.heroSkills."""
    layouts = layouts_of(snapshot)

    def place(name: str) -> str:
        layout = layouts[name]
        return f"{place(layout.parent)}.{layout.field_in_parent}" if layout.shape == NESTED else layout.constant

    return {place(table.name) if table.own else table.constant: table for table in exported_tables(snapshot)}


def _surely_alike(before: Snapshot, old: Table[Row], after: Snapshot, new: Table[Row]) -> bool:
    """Spares reading the rows of a table whose definition has not been touched."""
    return old.is_defined_as(new) and columns_in_digits(before, old.name) == columns_in_digits(after, new.name)


def _of_table(place: str, before: Snapshot, old: Table[Row], after: Snapshot, new: Table[Row]) -> Iterator[TypeChange]:
    if old.definition and new.definition and old.definition.shape != new.definition.shape:
        shape = OWN_TABLES.column_by_name["shape"].choice_label(new.definition.shape)
        yield TypeChange(Message("{name} has another shape: {shape}.", name=place, shape=shape), True)
    was_key, key = ([field_name(column.name) for column in shipped_key(table)] for table in (old, new))
    if was_key != key:
        sentence = Message("{name} is looked up by another key: {key}.", name=place, key=listing(key) or "—")
        yield TypeChange(sentence, bool(was_key))
    was, now = ({field_name(column.name): column for column in table.shipped_columns} for table in (old, new))
    if lost := [name for name in was if name not in now]:
        yield TypeChange(Message("{name} no longer has {fields}.", name=place, fields=listing(lost, _MOST_NAMED)), True)
    if added := [name for name in now if name not in was]:
        yield TypeChange(Message("{name} now has {fields}.", name=place, fields=listing(added, _MOST_NAMED)), False)
    for name in (name for name in now if name in was):
        yield from _of_field(f"{place}.{name}", _field(before, old, was[name]), _field(after, new, now[name]))


@dataclass(frozen=True)
class _Field:
    worded: Wording
    choices: tuple[str, ...]


def _field(snapshot: Snapshot, table: Table[Row], column: Column) -> _Field:
    data_type = cell_type(snapshot, table, column)
    return _Field(_worded(data_type, column.refers_to), tuple(_choices(data_type)))


def _of_field(place: str, was: _Field, now: _Field) -> Iterator[TypeChange]:
    if repr(was.worded) != repr(now.worded):
        yield TypeChange(
            Message("{name} has another type: {was} → {now}.", name=place, was=was.worded, now=now.worded), True
        )
        return
    if lost := [excerpt(word) for word in was.choices if word not in now.choices]:
        yield TypeChange(
            Message("{name} can no longer be {words}.", name=place, words=listing(lost, _MOST_NAMED)), True
        )
    if added := [excerpt(word) for word in now.choices if word not in was.choices]:
        yield TypeChange(Message("{name} can now be {words}.", name=place, words=listing(added, _MOST_NAMED)), False)


def _choices(data_type: types.DataType) -> Iterator[str]:
    match data_type:
        case types.OneOf(words):
            yield from words
        case types.Named(_, inner) | types.Nullable(inner) | types.ListOf(inner):
            yield from _choices(inner)


def _worded(data_type: types.DataType, target: str | None) -> Message:
    match data_type:
        case types.Nullable(inner):
            return Message("{type} or null", type=_worded(inner, target))
        case types.ListOf(entry):
            return Message("list of {type}", type=_worded(entry, target))
        case types.Named(_, inner):
            return _worded(inner, target)
        case _ if target:
            return Message("{type} that refers to {table}", type=_worded(data_type, None), table=target)
        case types.Text("datetime"):
            return Message("date and time")
        case types.Text("big" | "amount"):
            return Message("digits in a string")
        case types.Number(whole=whole):
            return Message("whole number") if whole else Message("decimal number")
        case types.Boolean():
            return Message("true or false")
        case types.OneOf():
            return Message("choice")
    return Message("string")
