"""A formula's tree -> a function of a snapshot and a row. It is built from closures, and can reach only cells."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any, Literal

from economy.formulas import arithmetic, cells, syntax, whole_columns
from economy.formulas.functions import FUNCTIONS, Function, Listed
from economy.formulas.names import Constant, Mention, Path, Scope, TableColumn, holds_many, unknown
from economy.formulas.operands import Operand, as_number, joined_text, rank
from economy.formulas.parsing import parse
from economy.formulas.ranges import Range, Tallies
from economy.formulas.syntax import BadFormula, Call, Chain, Name, Node, Unary
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt

# Raises FormulaError where the row has no result.
Term = Callable[[Snapshot, Row], Operand]


@dataclass(frozen=True)
class Input:
    """A column that a formula reads, and in which rows."""

    source: TableColumn
    rows: Literal["same", "before", "other"]
    # All of the other rows, and not just one that a key leads to.
    is_whole: bool = False


@dataclass(frozen=True, eq=False)
class Formula:
    result: Term
    inputs: tuple[Input, ...]
    mentions: tuple[Mention, ...]


@cached
def compiled(snapshot: Snapshot, table_name: str, text: str) -> Formula:
    """Raises BadFormula, with the place."""
    return compiled_part(snapshot, snapshot.tables[table_name], parse(text))


def compiled_part(snapshot: Snapshot, table: Table[Row], node: Node) -> Formula:
    compiler = _Compiler(Scope(snapshot, table))
    return Formula(compiler.term(node), tuple(compiler.inputs), tuple(compiler.scope.mentions))


def _on_numbers(apply: Callable[[Any, Any], Operand]) -> Callable[[Operand, Operand], Operand]:
    return lambda left, right: apply(as_number(left), as_number(right))


def _comparing(holds: Callable[[Any, Any], bool]) -> Callable[[Operand, Operand], Operand]:
    return lambda left, right: holds(rank(left, right), rank(right, left))


_BINARY = {
    "+": _on_numbers(arithmetic.add),
    "-": _on_numbers(arithmetic.subtract),
    "*": _on_numbers(arithmetic.multiply),
    "/": _on_numbers(arithmetic.divide),
    "^": _on_numbers(arithmetic.power),
    "&": joined_text,
    "=": _comparing(operator.eq),
    "<>": _comparing(operator.ne),
    "<": _comparing(operator.lt),
    "<=": _comparing(operator.le),
    ">": _comparing(operator.gt),
    ">=": _comparing(operator.ge),
}
_UNARY: dict[str, Callable[[Operand], Operand]] = {
    "+": lambda operand: operand,
    "-": lambda operand: arithmetic.negated(as_number(operand)),
    "%": lambda operand: arithmetic.divide(as_number(operand), 100),
}


class _Compiler:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.inputs: list[Input] = []

    def term(self, node: Node) -> Term:
        match node:
            case syntax.Literal(_, written):
                value = arithmetic.exact(written) if isinstance(written, Decimal) else written
                return lambda snapshot, row: value
            case Name():
                return self._named(node, self.scope.value(node))
            case Unary(_, sign, operand):
                apply, inner = _UNARY[sign], self.term(operand)
                return lambda snapshot, row: apply(inner(snapshot, row))
            case Chain():
                return self._chain(node)
            case Call():
                return self._call(node)

    def _named(self, name: Name, named: Path | Constant, rows: Literal["same", "before"] = "same") -> Term:
        if isinstance(named, Constant):
            return lambda snapshot, row: cells.constant(snapshot, named.name)
        if holds_many(named[:-1]):
            raise BadFormula(Message("{name} is many values. Put it in SUM, MAX or COUNTIF.", name=name), name.span)
        self._reads(named, rows)
        if len(named) == 1:
            column = named[0].column
            return lambda snapshot, row: cells.cell(column, row)
        return lambda snapshot, row: cells.along(snapshot, row, named)

    def _reads(self, path: Path, rows: Literal["same", "before"] = "same") -> None:
        self.inputs.append(Input(path[0], rows))
        for step in path[1:]:
            self._reads_by_key(step)

    def _reads_by_key(self, source: TableColumn) -> None:
        columns = (source.column, *source.table.key_columns)
        self.inputs += [Input(TableColumn(source.table, column), "other") for column in columns]

    def _chain(self, chain: Chain) -> Term:
        first, *others = map(self.term, chain.operands)
        steps = [(_BINARY[sign], term) for sign, term in zip(chain.operators, others, strict=True)]

        def result(snapshot: Snapshot, row: Row) -> Operand:
            value = first(snapshot, row)
            for apply, term in steps:
                value = apply(value, term(snapshot, row))
            return value

        return result

    def _call(self, call: Call) -> Term:
        name = call.function.text.upper()
        function = _function(call, name)
        if (apply := function.apply) is None:
            return {"PREV": self._prev, "LOOKUP": self._lookup}.get(name, self._tally)(call)
        if function.takes == "listed":
            lists = [self._listed(argument, call) for argument in call.arguments]
            return lambda snapshot, row: apply(*[each(snapshot, row) for each in lists])
        terms = list(map(self.term, call.arguments))
        if function.takes == "later":
            return lambda snapshot, row: apply(*[partial(term, snapshot, row) for term in terms])
        if function.takes == "numbers":
            return lambda snapshot, row: apply(*[as_number(term(snapshot, row)) for term in terms])
        return lambda snapshot, row: apply(*[term(snapshot, row) for term in terms])

    def _listed(self, node: Node, call: Call) -> Callable[[Snapshot, Row], Listed]:
        """As in Excel, a cell that is named counts only if it holds a number, while any other value is made one."""
        alone = len(call.arguments) == 1
        if isinstance(node, Name) and self.scope.means_whole_column(node, alone=alone):
            whole = self._whole_column(node)
            return lambda snapshot, row: whole_columns.whole_column(snapshot, *whole.address)
        if isinstance(node, Name) and isinstance(path := self.scope.value(node), tuple):
            if alone and len(path) == 1 and not holds_many(path):
                message = Message("{name} is one cell here. The whole column is {column}.", name=node, column=path[0])
                raise BadFormula(message, node.span)
            self._reads(path)
            return lambda snapshot, row: cells.entries_along(snapshot, row, path)
        term = self.term(node)
        return lambda snapshot, row: Range(()) if (value := term(snapshot, row)) is None else value

    def _whole_column(self, node: Node) -> TableColumn:
        self.inputs.append(Input(whole := self.scope.whole_column(_column_name(node)), "other", is_whole=True))
        return whole

    def _prev(self, call: Call) -> Term:
        table, name = self.scope.table, _column_name(call.arguments[0])
        term = self._named(name, self.scope.path(name), "before")
        self.inputs += [Input(TableColumn(table, column), "other") for column in table.key_columns]
        return lambda snapshot, row: (
            term(snapshot, other) if (other := cells.row_before(snapshot, table, row)) else None
        )

    def _lookup(self, call: Call) -> Term:
        wanted = self.scope.whole_column(_column_name(call.arguments[0]))
        names = [column.name for column in wanted.table.key_columns]
        if not names:
            raise BadFormula(Message("{table} has no key to look up.", table=wanted.table.title), call.span)
        if len(names) != len(call.arguments) - 1:
            raise _misused(f"LOOKUP({wanted}, {', '.join(names)})", call)
        self._reads_by_key(wanted)
        key = list(map(self.term, call.arguments[1:]))
        return lambda snapshot, row: cells.looked_up(snapshot, wanted, [part(snapshot, row) for part in key])

    def _tally(self, call: Call) -> Term:
        """SUMIF and COUNTIF."""
        name, criterion = _column_name(call.arguments[0]), self.term(call.arguments[1])
        answer = operator.attrgetter("total" if call.function.text.upper() == "SUMIF" else "count")
        if len(call.arguments) == 2 and (path := self.scope.list_in_row(name)):
            self._reads(path)
            return lambda snapshot, row: answer(
                Tallies.of(cells.entries_along(snapshot, row, path)).matching(criterion(snapshot, row))
            )
        tested = self._whole_column(name)
        summed = self._whole_column(call.arguments[2]) if call.arguments[2:] else tested
        if summed.table is not tested.table:
            message = Message("Both columns of SUMIF must be in one table, here {table}.", table=tested.table.name)
            raise BadFormula(message, call.arguments[2].span)
        return lambda snapshot, row: answer(
            whole_columns.tally(snapshot, (*tested.address, summed.column.name), criterion(snapshot, row))
        )


def _function(call: Call, name: str) -> Function:
    if name in ("VLOOKUP", "XLOOKUP", "INDEX", "MATCH"):
        raise _misused(f"LOOKUP({FUNCTIONS['LOOKUP'].arguments})", call)
    if not (function := FUNCTIONS.get(name)):
        raise unknown(Message("There is no function “{name}”.", name=excerpt(name)), call.function, FUNCTIONS)
    if not function.least <= len(call.arguments) <= function.most or (name == "IFS" and len(call.arguments) % 2):
        raise _misused(f"{name}({function.arguments})", call)
    return function


def _misused(usage: str, call: Call) -> BadFormula:
    return BadFormula(Message("Write it as {usage}.", usage=usage), call.span)


def _column_name(node: Node) -> Name:
    if not isinstance(node, Name):
        raise BadFormula(Message("The name of a column must stand here."), node.span)
    return node
