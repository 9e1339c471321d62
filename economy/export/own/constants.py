"""Each own table's constant: a list, an object by key, or one object, with its children nested in its rows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from economy.export.constants import Constant
from economy.export.field_names import field_name
from economy.export.own.layout import BY_KEY, LIST, NESTED, Layout, layouts_of
from economy.export.rows import cell_type, encoded_objects, fields_of, id_type
from economy.tables import data_types as types
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.tables.table import Key, Row
from economy.tables.values import Value, show_value


def own_constants(snapshot: Snapshot) -> Iterator[Constant]:
    return (_constant(snapshot, name) for name, layout in layouts_of(snapshot).items() if layout.shape != NESTED)


@cached
def _constant(snapshot: Snapshot, name: str) -> Constant:
    layout = layouts_of(snapshot)[name]
    rows = snapshot.rows(name)
    if layout.shape == LIST:
        field = types.Field(types.ListOf(_row_type(snapshot, layout)), [], custom=True)
        if not layout.children:
            return Constant(
                layout.constant, encoded_objects(snapshot, layout.table, layout.table.shipped_columns), field
            )
        return Constant(layout.constant, [*map(_record_maker(snapshot, layout), rows)], field)
    entry_of: Callable[[Row], object]
    if layout.shape == BY_KEY:
        entry_of, data_type = _record_maker(snapshot, layout), _row_type(snapshot, layout)
    else:
        entry_of, data_type = layout.value_column.of, cell_type(snapshot, layout.table, layout.value_column)
    by_key: dict[str, Any] = {}
    for row in rows:
        *outer, last = (_member_name(column.of(row)) for column in layout.key)
        within = by_key
        for part in outer:
            within = within.setdefault(part, {})
        within[last] = entry_of(row)
    for _ in layout.key:
        data_type = types.Lookup(_member_type(snapshot, layout), data_type)
    return Constant(layout.constant, by_key, types.Field(data_type, {}, custom=True))


def _row_type(snapshot: Snapshot, layout: Layout) -> types.DataType:
    fields = dict(fields_of(snapshot, layout.table, layout.table.shipped_columns))
    for child in map(layouts_of(snapshot).__getitem__, layout.children):
        fields[child.field_in_parent] = types.Field(types.ListOf(_row_type(snapshot, child)), [], custom=True)
    return types.Named(layout.row_type_name, types.Record(fields))


def _record_maker(snapshot: Snapshot, layout: Layout) -> Callable[[Row], dict[str, object]]:
    table, layouts = layout.table, layouts_of(snapshot)
    cells = [(field_name(column.name), column.name, column.blank) for column in table.shipped_columns]
    nested = {layouts[child].field_in_parent: _by_parent(snapshot, layouts[child]) for child in layout.children}

    def record_of(row: Row) -> dict[str, object]:
        cell = row.extra.get
        record: dict[str, object] = {field: cell(name, blank) for field, name, blank in cells}
        for field, by_parent in nested.items():
            record[field] = by_parent.get(table.key_of(row), [])
        return record

    return record_of


def _by_parent(snapshot: Snapshot, child: Layout) -> Mapping[Key, list[object]]:
    records: dict[Key, list[object]] = defaultdict(list)
    record_of = _record_maker(snapshot, child)
    for row in snapshot.rows(child.table.name):
        records[child.parent_key(row)].append(record_of(row))
    return records


def _member_name(key: Value) -> str:
    """As JavaScript makes one of a value."""
    return show_value(key).lower() if isinstance(key, bool) else show_value(key)


def _member_type(snapshot: Snapshot, layout: Layout) -> types.DataType:
    """Only a key of one column says which members there are."""
    known = len(layout.key) == 1 and layout.table.can_be_referred_to and id_type(snapshot, layout.table)
    return known if isinstance(known, types.Named) else types.Text()
