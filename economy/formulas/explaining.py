"""Where a computed cell's value comes from, and where a constant's or a column's goes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from economy.formulas import cells
from economy.formulas.compiling import compiled_part
from economy.formulas.functions import FUNCTIONS
from economy.formulas.names import Constant, Scope, TableColumn
from economy.formulas.operands import Operand
from economy.formulas.order import Address, Computed, calculation
from economy.formulas.parsing import parse
from economy.formulas.rewriting import formula_holders, mentions_in
from economy.formulas.syntax import BadFormula, Call, Name, Node, children
from economy.formulas.tables import FORMULAS
from economy.maths.graphs import reached_from
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Explained, Message


@dataclass(frozen=True)
class Source:
    """A part of a formula that reads the draft, and what it reads for one row."""

    text: str
    value: Operand
    failure: Message | None
    origin: TableColumn | Constant
    # Of the origin's table. None where many rows are read, or none is found.
    row: Row | None


def formula_texts(snapshot: Snapshot, table_name: str) -> dict[str, str]:
    """By column, without a leading =."""
    return {row.column: row.formula.removeprefix("=").strip() for row in snapshot[FORMULAS] if row.table == table_name}


def sources(snapshot: Snapshot, table: Table[Row], row: Row, text: str) -> list[Source]:
    """Of a sound formula, each once, in the order in which they are written."""
    found: dict[str, Source] = {}
    for node in _readings(snapshot, table, parse(text)):
        written, part = text[node.span.start : node.span.end], compiled_part(snapshot, table, node)
        value, failure, origin_row = None, None, None
        try:
            value = part.result(snapshot, row)
        except Explained as error:
            failure = error.message
        with suppress(Explained):
            origin_row = _row_read(snapshot, table, row, node)
        found.setdefault(written.lower(), Source(written, value, failure, _origin(snapshot, table, node), origin_row))
    return list(found.values())


def _readings(snapshot: Snapshot, table: Table[Row], node: Node) -> Iterator[Name | Call]:
    if isinstance(node, Name):
        yield node
        return
    parts = children(node)
    if isinstance(node, Call) and (many := _column_arguments(snapshot, table, node)):
        yield node
        parts = tuple(part for part in parts if part not in many)
    for part in parts:
        yield from _readings(snapshot, table, part)


def _column_arguments(snapshot: Snapshot, table: Table[Row], call: Call) -> list[Name]:
    """Those that are not one value of the row, and so mean something only within the call."""
    function, arguments = call.function.text.upper(), call.arguments
    if FUNCTIONS[function].apply is None:
        columns = arguments[::2] if function == "SUMIF" else arguments[:1]
        return [each for each in columns if isinstance(each, Name)]
    names = [each for each in arguments if isinstance(each, Name) and FUNCTIONS[function].takes == "listed"]
    return [each for each in names if len(arguments) == 1 or not _is_one_value(snapshot, table, each)]


def _is_one_value(snapshot: Snapshot, table: Table[Row], name: Name) -> bool:
    try:
        compiled_part(snapshot, table, name)
    except BadFormula:
        return False
    return True


def _origin(snapshot: Snapshot, table: Table[Row], node: Name | Call) -> TableColumn | Constant:
    name = node if isinstance(node, Name) else _column_arguments(snapshot, table, node)[-1]
    last = compiled_part(snapshot, table, node).mentions
    origin = next(each.named for each in last if each.word == name.words[-1])
    assert not isinstance(origin, Table)
    return origin


def _row_read(snapshot: Snapshot, table: Table[Row], row: Row | None, node: Node) -> Row | None:
    scope = Scope(snapshot, table)
    match node:
        case Call(_, function, (name,)) if row and function.text.upper() == "PREV":
            return _row_read(snapshot, table, cells.row_before(snapshot, table, row), name)
        case Call(_, function, (Name() as name, *key)) if row and function.text.upper() == "LOOKUP":
            other = scope.whole_column(name).table
            parts = (compiled_part(snapshot, table, part).result(snapshot, row) for part in key)
            return snapshot[other].find(*map(cells.as_cell, other.key_columns, parts))
        case Name() if isinstance(path := scope.value(node), tuple):
            for step, following in pairwise(path):
                row = row and snapshot[following.table].find(step.column.of(row))
            return row
    return None


def naming(snapshot: Snapshot, constant_name: str) -> list[Computed]:
    """The columns whose own formula has this constant in it."""
    wanted, every = Constant(constant_name), calculation(snapshot).by_address.values()
    return [each for each in every if any(mention.named == wanted for mention in each.formula.mentions)]


def other_rows_naming(snapshot: Snapshot, constant_name: str) -> list[tuple[Table[Row], Row]]:
    """Those that hold a formula with this constant in it and work out no column, as a check does."""
    wanted = Constant(constant_name)
    return [
        (parts[0].table, row)
        for name, parts in formula_holders(snapshot).items()
        for row in (snapshot.rows(name) if name != FORMULAS.name else ())
        if any(
            mention.named == wanted
            for part in parts
            for text in part.formulas(row)
            for mention in mentions_in(snapshot, str(row.cells()["table"]), text)
        )
    ]


def following_from(snapshot: Snapshot, starts: Iterable[Address]) -> list[Computed]:
    """The other computed columns that move when these do, the nearest first."""
    by_address, starts = calculation(snapshot).by_address, list(starts)
    readers: dict[Address, list[Address]] = defaultdict(list)
    for address, each in by_address.items():
        for read in each.formula.inputs:
            readers[read.source.address].append(address)
    return [by_address[address] for address in reached_from(readers, starts) if address not in starts]
