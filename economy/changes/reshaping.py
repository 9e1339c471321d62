"""What happens to rows when a team's tables, columns, choices or constants change."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import filterfalse, product
from typing import Any

from economy.changes.edits import Problem
from economy.formulas.rewriting import Renaming, formula_holders
from economy.formulas.tables import CONSTANTS
from economy.tables.columns import Column, read_value
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.text.messages import Message, excerpt
from economy.text.numbers import BadValue


@dataclass(frozen=True)
class NamesCells:
    """A module's part: a table whose rows name the rows and columns of any other."""

    table: Table[Any]
    # A row under the new names of tables, columns and constants.
    reshaped: Callable[["Reshaping", Any], Row]
    # The same, and under the new keys of rows too.
    carried: Callable[["Reshaping", Any], Row]
    # For rows that are deleted with what they name: whether that is there.
    exists: Callable[[Snapshot, Any], bool] | None = None


class Reshaping:
    """From the definitions of one snapshot to those of another. Tables go by their old names."""

    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self.before, self.after = before, after
        self.columns = cache(self._columns)
        self.converter = cache(self._converter)

    @cached_property
    def tables(self) -> dict[str, Table[Row] | None]:
        """What each table has become: None if it is deleted."""
        names = _new_names(self.before, self.after, OWN_TABLES)
        return {
            name: self.after.tables.get((names[name] or "") if table.own else name)
            for name, table in self.before.tables.items()
        }

    @cached_property
    def changed(self) -> dict[str, None]:
        """The tables whose name or columns are not the same in both."""
        if self.before.schema is self.after.schema:
            return {}
        return {name: None for name, table in self.tables.items() if not table or not self._is_alike(name, table)}

    @cached_property
    def constants(self) -> Mapping[str, str | None]:
        return _new_names(self.before, self.after, CONSTANTS)

    @cached_property
    def keeps_names(self) -> bool:
        """Whether every formula means in both what it means in one."""
        if self.before.schema is not self.after.schema:
            return False
        old, new = self.before.by_uid(CONSTANTS.name), self.after.by_uid(CONSTANTS.name)
        return old is new or all(name == successor for name, successor in self.constants.items())

    @cached_property
    def renaming(self) -> Renaming:
        return Renaming(self.before, self.after, self.tables, self.columns, self.constants)

    def _is_alike(self, name: str, new: Table[Row]) -> bool:
        old = self.before.tables[name]
        return (
            name == new.name
            and (old is new or (old.columns == new.columns and old.key_columns == new.key_columns))
            and all(each and each.name == was for was, each in self.columns(name).items())
            and not any(self._new_key(column) for column in old.columns if column.refers_to)
        )

    def _columns(self, name: str) -> dict[str, Column | None]:
        """What each of a team's columns has become, by its old name."""
        table = self.tables[name]
        old = {each.definition.uid: each for each in self.before.tables[name].columns if each.definition}
        new = {each.definition.uid: each for each in table.columns if each.definition} if table else {}
        entered_again = {each.name.lower(): each for uid, each in new.items() if uid not in old}
        return {each.name: new.get(uid) or entered_again.get(each.name.lower()) for uid, each in old.items()}

    def _new_key(self, reference: Column) -> Column | None:
        """The old column that has become the key of the reference's target, where that was not its key."""
        name = reference.refers_to or ""
        if not (target := self.tables.get(name)) or not target.own or len(target.key_columns) != 1:
            return None
        old = self.before.tables[name].column_by_name
        found = (old[was] for was, each in self.columns(name).items() if each and each.key and not old[was].key)
        return next(found, None)

    def _converter(self, name: str) -> Callable[[Row], Row]:
        """Gives a row of a table that is not deleted in its new shape."""
        table, old, columns = self.tables[name], self.before.tables[name].column_by_name, self.columns(name)
        assert table is not None
        kept = {was: (each, self._cell_converter(old[was], each)) for was, each in columns.items() if each}
        names = {was: each.name if each else None for was, each in columns.items()}
        added = (each for each in table.columns if each.custom and each.name not in names.values())
        defaults = {each.name: each.default for each in added if each.default != each.blank}
        # An unticked box is a no, also where an empty cell no longer says so.
        defaults |= {
            new.name: False
            for was, (new, _) in kept.items()
            if old[was].blank is False and new.type.is_tick and new.blank is None
        }
        choice_names = {
            column: _new_names(self.before, self.after, choices)
            for column, choices in self.after.schema.custom_choices(name).items()
        }

        def converted(row: Row) -> Row:
            extra = dict(defaults)
            for was, value in row.extra.items():
                if was in kept and (new := kept[was][1](value)) != kept[was][0].blank:
                    extra[kept[was][0].name] = new
            unconfirmed = tuple(filter(None, (names.get(each, each) for each in row.unconfirmed)))
            choices: dict[str, Any] = {
                column: word for column, words in choice_names.items() if (word := words.get(getattr(row, column)))
            }
            source = "designed" if row.unconfirmed and not unconfirmed else row.source
            overrides = tuple(sorted(filter(None, (names.get(each, each) for each in row.overrides))))
            new_row = replace(row, extra=extra, unconfirmed=unconfirmed, overrides=overrides, source=source, **choices)
            return row if new_row.same_as(row) else new_row

        return converted

    def converted_cell(self, name: str, old: Column, new: Column, value: Value) -> Value:
        """What would become of this value in a row of the table."""
        if not old.custom and (choices := self.after.schema.custom_choices(name).get(old.name)):
            return _new_names(self.before, self.after, choices).get(str(value)) or value
        return self._cell_converter(old, new)(value)

    def _cell_converter(self, old: Column, new: Column) -> Callable[[Value], Value]:
        target = self.tables.get(old.refers_to or "")
        if not (target and new.refers_to == target.name and (key := self._new_key(old))):
            return (lambda value: value) if old.type == new.type else partial(_converted, old, new)
        find = self.before.rows(old.refers_to or "").find
        # A reference goes on pointing at the same row, by its new key.
        repointed = partial(old.type.map_entries, lambda entry: key.of(row) if (row := find(entry)) else entry)
        return lambda value: _converted(old, new, repointed(value))

    def retyped(self) -> Iterator[tuple[Table[Row], list[Column]]]:
        """Each changed table as it now is, with the columns whose cells may not fit them."""
        for name in self.changed:
            if table := self.tables[name]:
                old = self.before.tables[name].column_by_name
                was = old | {each.name: old[old_name] for old_name, each in self.columns(name).items() if each}
                yield table, [each for each in table.columns if _demands(each) != _demands(was.get(each.name))]


def cell_namers(snapshot: Snapshot) -> dict[str, NamesCells]:
    """By the name of their table."""
    return {part.table.name: part for part in snapshot.declared.parts(NamesCells)}


def _demands(column: Column | None) -> object:
    return column and (column.type, column.required, column.unique)


def reshape_rows(before: Snapshot, after: Snapshot) -> Snapshot:
    """Carries renames along, drops what is deleted, and converts the values that fit a column's new type."""
    reshaping = Reshaping(before, after)
    rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for name in reshaping.changed:
        table, old = reshaping.tables[name], after.by_uid(name)
        if table is None or table.name != name:
            rows[name] = dict.fromkeys(old) | rows[name]
        if table is not None:
            new = map(reshaping.converter(name), old.values())
            rows[table.name] |= {row.uid: row for row in new if table.name != name or row is not old[row.uid]}
    for name in () if reshaping.keeps_names else formula_holders(after):
        carried = ((row, reshaping.renaming.carried(name, row)) for row in after.by_uid(name).values())
        rows[name] = {row.uid: rewritten for row, rewritten in carried if rewritten is not row}
    for part in () if reshaping.keeps_names else after.declared.parts(NamesCells):
        own = rows[part.table.name]
        for uid, row in after.by_uid(part.table.name).items():
            if (reshaped := part.reshaped(reshaping, own.get(uid, row))) is not row:
                own[uid] = reshaped
    shaped = after.with_rows(rows)
    return shaped.with_rows({table.name: _respelt(shaped, table, columns) for table, columns in reshaping.retyped()})


def _respelt(snapshot: Snapshot, table: Table[Row], columns: Sequence[Column]) -> dict[str, Row]:
    """The rows whose new references are not in their targets' spelling."""
    rows: dict[str, Row] = {}
    for column in columns:
        if column.refers_to:
            spelt = partial(_spelt, snapshot, column.refers_to)
            for uid, row in snapshot.by_uid(table.name).items():
                if (cell := column.type.map_entries(spelt, column.of(row))) != column.of(row):
                    rows[uid] = table.make_row({column.name: cell}, base=rows.get(uid, row))
    return rows


def _spelt(snapshot: Snapshot, target: str, key: Value) -> Value:
    row = snapshot.rows(target).find(key)
    return snapshot.tables[target].key_columns[0].of(row) if row else key


def unfit_row_problems(before: Snapshot, after: Snapshot, known: Sequence[Problem]) -> Iterator[Problem]:
    """Each cell that does not fit its column's new definition."""
    reported = {(problem.uid, problem.column) for problem in known}
    for table, columns in Reshaping(before, after).retyped():
        old_rows = before.by_uid(table.name)
        for column, row in product(columns, after[table].by_uid.values()):
            try:
                value = read_value(column, _as_entered(column.of(row)))
                # Changed rows have their references checked anyway.
                if column.refers_to and not column.may_dangle and row.same_as(old_rows.get(row.uid)):
                    targets = after.rows(column.refers_to)
                    for key in filterfalse(targets.find, column.type.entries(value)):
                        raise BadValue(Message("{table} has no “{key}”.", table=targets.table.title, key=excerpt(key)))
            except BadValue as bad:
                if (row.uid, column.name) not in reported:
                    message = Message("{item}: {problem}", item=table.key_text(row), problem=bad.message)
                    yield Problem(table.name, row.uid, column.name, message, column.of(row))


def _new_names(before: Snapshot, after: Snapshot, table: Table[Any]) -> Mapping[str, str | None]:
    """Each old name's new spelling, or None when it is gone. A row that was deleted may have been entered again."""
    old, new = before.by_uid(table.name), after.by_uid(table.name)
    entered_again = {table.key_of(row): row for uid, row in new.items() if uid not in old or table is not OWN_TABLES}
    successors = {table.key_text(row): new.get(uid) or entered_again.get(table.key_of(row)) for uid, row in old.items()}
    return {name: table.key_text(successor) if successor else None for name, successor in successors.items()}


def _converted(old: Column, new: Column, value: Value) -> Value:
    """Another type reads what people saw. Within a type the value itself is read: a time stays the same moment."""
    kinds = {each.definition and (each.definition.type, each.definition.entry_type) for each in (old, new)}
    raw = _as_entered(value) if len(kinds) == 1 else old.type.show(value)
    # A value that does not convert stays, so that the same batch can overwrite it or else be refused.
    with suppress(BadValue):
        return new.blank if new.type.is_none_mark(raw) else read_value(new, raw)
    return value


def _as_entered(value: Value) -> object:
    """Python would take True for the number 1."""
    return show_value(value) if isinstance(value, bool) else value
