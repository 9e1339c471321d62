"""Past changes in the shape of other definitions: as if their tables had always had those names and columns."""

from collections.abc import Iterable, Iterator
from typing import Any

from economy.changes.diff import RowChange
from economy.changes.edits import Problem, Refused
from economy.changes.reshaping import Reshaping, cell_namers
from economy.formulas.rewriting import formula_holders
from economy.tables.own_tables import OWN_TABLES
from economy.tables.table import Row
from economy.text.messages import Message


def carried_changes(changes: Iterable[RowChange], befores: Reshaping, afters: Reshaping) -> list[RowChange]:
    """The two lead to one shape, from the definitions before and after the changes.

    What only followed from a change of the definitions is left out. Raises Refused for a table that is gone.
    """
    changes, namers = list(changes), cell_namers(befores.before)
    if befores.keeps_names and afters.keeps_names and not any(change.table in namers for change in changes):
        return changes
    sides: dict[tuple[str, str], list[Row | None]] = {}
    for change in changes:
        for index, (reshaping, row) in enumerate(((befores, change.before), (afters, change.after))):
            if row and (table := reshaping.tables[change.table]):
                sides.setdefault((table.name, row.uid), [None, None])[index] = carried_row(reshaping, change.table, row)
            elif row and reshaping is befores:
                message = Message("{table} has been deleted since.", table=befores.before.tables[change.table].title)
                raise Refused([Problem(change.table, row.uid, None, message, conflict=True)])
    return [RowChange(name, old, new) for (name, _), (old, new) in sides.items() if not (old and old.same_as(new))]


def carried_row(reshaping: Reshaping, table_name: str, row: Row) -> Row:
    table = reshaping.before.tables[table_name]
    if table.defines:
        return table.make_row(dict(_table_names(reshaping, table_name, row)), base=row)
    if not reshaping.keeps_names and table_name in formula_holders(reshaping.before):
        return reshaping.renaming.carried(table_name, row) or row
    if part := cell_namers(reshaping.before).get(table_name):
        row = part.carried(reshaping, row)
    return reshaping.converter(table_name)(row) if table_name in reshaping.changed else row


def _table_names(reshaping: Reshaping, table_name: str, row: Row) -> Iterator[tuple[str, Any]]:
    for column in reshaping.before.tables[table_name].columns:
        if column.refers_to == OWN_TABLES.name and (named := reshaping.tables.get(str(column.of(row)))):
            yield column.name, named.name
