"""Formulas and their constants are rows of the draft, so they have history, and are merged and released."""

from dataclasses import dataclass
from typing import Annotated

from economy.tables.columns import identifier, text
from economy.tables.definitions import table_name
from economy.tables.table import Row, Table
from economy.text.messages import Message


@dataclass(frozen=True, slots=True, kw_only=True)
class ColumnFormula(Row):
    table: Annotated[str, table_name(Message("Table"), key=True)]
    column: Annotated[str, text(Message("Column"), key=True)]
    formula: Annotated[str, text(Message("Formula"), Message("Such as MROUND(item.tier * base_price, 10)."))]


@dataclass(frozen=True, slots=True, kw_only=True)
class FormulaConstant(Row):
    name: Annotated[str, identifier(Message("Name"))]
    value: Annotated[str, text(Message("Value"), Message("A number, TRUE or FALSE, or text."))]


FORMULAS = Table(
    "formulas", ColumnFormula, Message("Formulas"), about=Message("Each works out every cell of one column.")
)
CONSTANTS = Table(
    "constants", FormulaConstant, Message("Constants"), about=Message("Named values that formulas can use.")
)
