"""The own tables of a shop-data.json as lists of rows again, by the definitions that stand in it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from economy.changes import Add
from economy.changes.planning import shaped_by
from economy.export.field_names import field_name
from economy.export.own.layout import LIST, NESTED, OBJECT, Layout, layouts_of
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.schema import Schema
from economy.tables.snapshot import Snapshot
from economy.text.messages import Explained, Message, excerpt

Entry = dict[str, Any]


def layouts_in(declared: Schema, document: Mapping[str, Any]) -> Mapping[str, Layout]:
    """None of them where the definitions are unfit, which the import of those then reports."""
    edits = []
    for table in (OWN_TABLES, OWN_COLUMNS):
        names = {field_name(column.name): column.name for column in table.data_columns}
        for entry in entries_of(table.name.upper(), document.get(table.name.upper(), [])):
            edits.append(Add(table.name, {names[field]: cell for field, cell in entry.items() if field in names}))
    return layouts_of(shaped_by(Snapshot.of(declared), edits))


def tables_in(layout: Layout, value: object, layouts: Mapping[str, Layout]) -> Iterator[tuple[str, list[Entry]]]:
    """The table's name and entries, and then those of the tables that are nested in it. Raises Explained."""
    if layout.shape in (LIST, NESTED):
        entries = entries_of(layout.constant, value)
    else:
        entries = entries_of(layout.constant, [*_members(layout, value, layout.key_fields)])
    children = {layouts[name].field_in_parent: layouts[name] for name in layout.children}
    names = {field_name(column.name): column.name for column in layout.table.shipped_columns}
    own = [{names.get(field, field): each[field] for field in each if field not in children} for each in entries]
    yield layout.table.name, own
    for field, child in children.items():
        nested = []
        for parent in entries:
            key = (parent.get(field_name(column.name)) for column in layout.table.key_columns)
            link = {field_name(column.name): part for column, part in zip(child.link, key, strict=True)}
            nested += [link | entry for entry in entries_of(field, parent.get(field, []))]
        yield from tables_in(child, nested, layouts)


def entries_of(name: str, value: object) -> list[Entry]:
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        raise Explained(Message("{name} must be a list of JSON objects.", name=excerpt(name)))
    return value


def _members(layout: Layout, value: object, key_fields: Sequence[str]) -> Iterator[Entry]:
    if not key_fields and layout.shape == OBJECT:
        yield {field_name(layout.value_column.name): value}
    elif not isinstance(value, dict):
        raise Explained(Message("{name} must be a JSON object.", name=layout.constant))
    elif not key_fields:
        yield value
    else:
        for key, member in value.items():
            yield from ({key_fields[0]: key} | entry for entry in _members(layout, member, key_fields[1:]))
