"""Changes, as people read them."""

from economy.formulas.operands import as_text
from economy.modules.calendar.effects import Effect
from economy.modules.calendar.tables import PERCENT
from economy.tables.columns import Column
from economy.tables.values import Value
from economy.tables.wording import quoted
from economy.text.messages import Message, Wording


def value_text(column: Column, value: Value) -> Wording:
    return quoted(value, column) or Message("empty")


def effect_text(column: Column, effect: Effect) -> Wording:
    return f"×{as_text(effect.value)}%" if effect.how == PERCENT else value_text(column, effect.value)
