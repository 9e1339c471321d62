"""The functions, with Excel's meaning. `compiling.py` has those that name columns: PREV, LOOKUP, SUMIF and COUNTIF."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Literal

from economy.formulas import arithmetic, rounding
from economy.formulas.arithmetic import FormulaError, Number
from economy.formulas.number_formats import formatted
from economy.formulas.operands import Operand, as_number, as_text, as_truth, number_in, rank
from economy.formulas.ranges import Range
from economy.tables.column_types.dates import SPREADSHEET_EPOCH
from economy.text.messages import Message, excerpt

MANY = 255
# An argument that is worked out only if it is needed.
Later = Callable[[], Operand]
# A value that stands in the formula, or the cells that a name stands for.
Listed = Operand | Range


@dataclass(frozen=True)
class Function:
    # As the editor shows them, with the optional ones in brackets.
    arguments: str
    about: Message
    apply: Callable[..., Operand] | None
    takes: Literal["values", "numbers", "later", "listed", "columns"] = "numbers"

    @property
    def least(self) -> int:
        return sum(word[0] not in "[…" for word in self.arguments.split(", ") if word)

    @property
    def most(self) -> int:
        return MANY if "…" in self.arguments else len(self.arguments.split(", ")) if self.arguments else 0


def _if(condition: Later, then: Later, otherwise: Later = lambda: False) -> Operand:
    return then() if as_truth(condition()) else otherwise()


def _ifs(*parts: Later) -> Operand:
    for condition, value in zip(parts[::2], parts[1::2], strict=True):
        if as_truth(condition()):
            return value()
    raise FormulaError(Message("No condition of IFS is true. End it with TRUE and a value for all other rows."))


def _switch(tested: Later, *parts: Later) -> Operand:
    found = tested()
    for case, value in zip(parts[::2], parts[1::2], strict=False):
        if rank(wanted := case(), found) == rank(found, wanted):
            return value()
    if len(parts) % 2:
        return parts[-1]()
    raise FormulaError(Message("SWITCH has no case for “{value}”.", value=excerpt(as_text(found))))


def _if_error(value: Later, otherwise: Later) -> Operand:
    try:
        return value()
    except FormulaError:
        return otherwise()


def _truths(parts: Sequence[Listed]) -> set[bool]:
    truths = {truth for part in parts for truth in (part.truths if isinstance(part, Range) else (as_truth(part),))}
    if not truths:
        raise FormulaError(Message("AND and OR need a condition, and these cells are empty or text."))
    return truths


def _sum(*parts: Listed) -> Number:
    return reduce(arithmetic.add, [part.total if isinstance(part, Range) else as_number(part) for part in parts])


def _extremes(parts: Sequence[Listed]) -> list[Number]:
    return [each for part in parts for each in (part.extremes if isinstance(part, Range) else (as_number(part),))]


def _count(*parts: Listed) -> int:
    return sum(
        len(part.numbers) if isinstance(part, Range) else not isinstance(part, str) or number_in(part) is not None
        for part in parts
    )


def _length(count: Operand) -> int:
    if (number := arithmetic.settled(as_number(count))) < 0:
        raise FormulaError(Message("LEFT and RIGHT cannot take fewer than no characters."))
    return math.floor(number)


def _date(year: Number, month: Number, day: Number) -> int:
    """A 13th month or a 32nd day runs on into the next."""
    years, months = divmod(int(year) * 12 + int(month) - 1, 12)
    if not 1900 <= years <= 9999:
        raise arithmetic.not_defined("DATE")
    return (datetime(years, months + 1, 1) - SPREADSHEET_EPOCH).days + int(day) - 1


def _right(value: Operand, count: Operand = 1) -> str:
    text = as_text(value)
    return text[max(len(text) - _length(count), 0) :]


FUNCTIONS = {
    "IF": Function("condition, then, [otherwise]", Message("One of two values."), _if, "later"),
    "IFS": Function("condition, value, …", Message("The value of the first true condition."), _ifs, "later"),
    "SWITCH": Function(
        "value, case, result, …, [otherwise]", Message("The result of the case that matches."), _switch, "later"
    ),
    "IFERROR": Function("value, otherwise", Message("Another value where the first fails."), _if_error, "later"),
    "AND": Function("condition, …", Message("Whether all are true."), lambda *parts: all(_truths(parts)), "listed"),
    "OR": Function("condition, …", Message("Whether any is true."), lambda *parts: any(_truths(parts)), "listed"),
    "NOT": Function("condition", Message("The opposite."), lambda value: not as_truth(value), "values"),
    "TRUE": Function("", Message("Yes"), lambda: True),
    "FALSE": Function("", Message("No"), lambda: False),
    "ROUND": Function("number, [digits]", Message("Rounds a half away from zero."), rounding.nearest),
    "ROUNDUP": Function("number, [digits]", Message("Rounds away from zero."), rounding.away_from_zero),
    "ROUNDDOWN": Function("number, [digits]", Message("Rounds towards zero."), rounding.towards_zero),
    "MROUND": Function("number, multiple", Message("The nearest multiple."), rounding.nearest_multiple),
    "CEILING": Function("number, [multiple]", Message("Rounds up to a multiple."), rounding.ceiling),
    "FLOOR": Function("number, [multiple]", Message("Rounds down to a multiple."), rounding.floor),
    "INT": Function("number", Message("Rounds down to a whole number."), rounding.whole_below),
    "TRUNC": Function("number, [digits]", Message("Rounds towards zero."), rounding.towards_zero),
    "MOD": Function("number, divisor", Message("What is left after dividing."), arithmetic.modulo),
    "ABS": Function("number", Message("The number without its sign."), arithmetic.absolute),
    "POWER": Function("number, exponent", Message("The same as number ^ exponent."), arithmetic.power),
    "SQRT": Function("number", Message("The square root."), arithmetic.square_root),
    "EXP": Function("number", Message("e to the power of the number."), arithmetic.exponential),
    "LN": Function("number", Message("The natural logarithm."), arithmetic.natural_logarithm),
    "LOG": Function("number, [base]", Message("The logarithm, by default to base 10."), arithmetic.logarithm),
    "DATE": Function("year, month, day", Message("A day, to compare a date with or add days to."), _date),
    "MIN": Function("number, …", Message("The smallest."), lambda *parts: min(_extremes(parts), default=0), "listed"),
    "MAX": Function("number, …", Message("The largest."), lambda *parts: max(_extremes(parts), default=0), "listed"),
    "SUM": Function("number, …", Message("The sum."), _sum, "listed"),
    "AVERAGE": Function(
        "number, …", Message("The mean."), lambda *parts: arithmetic.divide(_sum(*parts), _count(*parts)), "listed"
    ),
    "COUNT": Function("value, …", Message("How many are numbers."), _count, "listed"),
    "SUMIF": Function(
        "table.column, criterion, [table.summed]", Message("The sum over the rows that match."), None, "columns"
    ),
    "COUNTIF": Function("table.column, criterion", Message("How many rows match."), None, "columns"),
    "LOOKUP": Function("table.column, key, …", Message("A cell of the row that has this key."), None, "columns"),
    "PREV": Function("column", Message("The cell in the row before, in key order."), None, "columns"),
    "ISBLANK": Function("value", Message("Whether the cell is empty."), lambda value: value is None, "values"),
    "LEN": Function("text", Message("How many characters it has."), lambda text: len(as_text(text)), "values"),
    "LEFT": Function(
        "text, [count]", Message("Its first characters."), lambda text, n=1: as_text(text)[: _length(n)], "values"
    ),
    "RIGHT": Function("text, [count]", Message("Its last characters."), _right, "values"),
    "TEXT": Function(
        "number, pattern", Message("The number as text, by a pattern such as #,##0."), formatted, "values"
    ),
}
