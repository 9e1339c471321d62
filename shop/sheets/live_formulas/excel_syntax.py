"""A spreadsheet's formula as a tree. Only brackets give it structure, since its operators are ours already."""

from dataclasses import dataclass, field

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from economy.formulas.parsing import DEEPEST_FORMULA, LONGEST_FORMULA
from economy.text.messages import Explained, Message, excerpt


class NotLive(Explained):
    """Why a column's formula cannot come in."""


@dataclass(frozen=True)
class Reference:
    """Cells, or a name that the workbook defines."""

    text: str


@dataclass
class Call:
    # In capitals. Empty for plain brackets.
    function: str
    arguments: list["Expression"] = field(default_factory=lambda: [[]])


# Literals and operators are text, as our formulas write them.
Expression = list[str | Reference | Call]


def parsed(text: str) -> Expression:
    """Raises NotLive."""
    if len(text) > LONGEST_FORMULA:
        raise NotLive(Message("A formula can have at most {limit:,} characters.", limit=LONGEST_FORMULA))
    try:
        tokens = Tokenizer(f"={text}").items
    except (TokenizerError, IndexError):
        raise _unreadable() from None
    open_calls = [Call("")]
    for token in tokens:
        expression = open_calls[-1].arguments[-1]
        if token.type == Token.ARRAY or token.subtype == Token.ERROR or token.value[-5:] == "#REF!":
            raise cannot_use(token.value if token.type != Token.ARRAY else "{…}")
        if token.subtype == Token.OPEN:
            # Functions newer than the file format have a prefix.
            expression.append(call := Call(token.value[:-1].upper().removeprefix("_XLFN.")))
            open_calls.append(call)
        elif token.subtype == Token.CLOSE:
            open_calls.pop()
        elif token.type == Token.SEP:
            open_calls[-1].arguments.append([])
        elif token.subtype == Token.RANGE:
            expression.append(Reference(token.value))
        elif token.type != Token.WSPACE:
            expression.append(f" {token.value} " if token.type == Token.OP_IN else token.value)
        if len(open_calls) > DEEPEST_FORMULA + 1:
            raise NotLive(Message("A formula can be nested at most {limit} deep.", limit=DEEPEST_FORMULA))
    if len(open_calls) != 1 or len(open_calls[0].arguments) != 1 or not open_calls[0].arguments[0]:
        raise _unreadable()
    return open_calls[0].arguments[0]


def cannot_use(text: str) -> NotLive:
    return NotLive(Message("It uses {text}, which a column’s formula does not have.", text=excerpt(text)))


def _unreadable() -> NotLive:
    return NotLive(Message("The formula cannot be read."))
