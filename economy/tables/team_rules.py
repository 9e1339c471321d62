"""A team's own checks, and the levels that it gives the built-in rules. Both are rows of the draft."""

from dataclasses import dataclass
from typing import Annotated

from economy.tables.columns import choice, identifier, text
from economy.tables.definitions import table_name
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message

OFF = "off"
_SEVERITIES = (Choice("error", Message("Error"), ("오류",)), Choice("warning", Message("Warning"), ("경고",)))
_LEVELS = (*_SEVERITIES, Choice(OFF, Message("Off"), ("꺼짐", "끔")))


@dataclass(frozen=True, slots=True, kw_only=True)
class RowCheck(Row):
    id: Annotated[str, identifier(Message("ID"), Message("The code of its findings, such as price-too-high."))]
    table: Annotated[str, table_name(Message("Table"))]
    condition: Annotated[
        str, text(Message("Condition"), Message("What must be true of every row, such as price <= 500 * item.tier."))
    ]
    severity: Annotated[str, choice(Message("Severity"), _SEVERITIES, Message("An error blocks a release."))] = "error"
    message: Annotated[
        str, text(Message("Message"), Message("Shown for a row that fails. A name in braces stands for its cell."))
    ] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleLevel(Row):
    code: Annotated[str, identifier(Message("Rule"), Message("Its code, such as gold-offer-not-basic."))]
    level: Annotated[str, choice(Message("Rule level"), _LEVELS)]


CHECKS = Table(
    "checks", RowCheck, Message("Checks"), about=Message("Each finds the rows of a table whose condition is false.")
)
RULE_LEVELS = Table(
    "rule_levels", RuleLevel, Message("Rule levels"), about=Message("Without a row here, a rule has its own level.")
)
RULE_TABLES = (CHECKS.name, RULE_LEVELS.name)
