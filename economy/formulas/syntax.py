"""A parsed formula. Each node knows its place in the text, so that an error can point at it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from economy.text.messages import Message
from economy.text.numbers import BadValue


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Literal:
    span: Span
    value: Decimal | str | bool


@dataclass(frozen=True, slots=True)
class Word:
    """One part of a name, without its brackets."""

    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Name:
    """`price`, `item.tier` or `[Max HP]`."""

    span: Span
    words: tuple[Word, ...]

    def __str__(self) -> str:
        return ".".join(word.text for word in self.words)


@dataclass(frozen=True, slots=True)
class Call:
    span: Span
    function: Word
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Unary:
    """`-x`, `+x` or `x%`."""

    span: Span
    operator: str
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Chain:
    """Operators of one precedence, applied from the left. Being flat, a long sum is not a deep one."""

    span: Span
    operands: tuple["Node", ...]
    operators: tuple[str, ...]


Node = Literal | Name | Call | Unary | Chain


class BadFormula(BadValue):
    """The formula means nothing. `span` is the part of its text that is at fault."""

    def __init__(self, problem: Message, span: Span, guess: str | None = None) -> None:
        super().__init__(Message("At character {place}: {problem}", place=span.start + 1, problem=problem))
        self.problem = problem
        self.span = span
        # The known name that an unknown one is close to.
        self.guess = guess


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Call(_, _, parts) | Chain(_, parts, _):
            return parts
        case Unary(_, _, operand):
            return (operand,)
    return ()


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from walk(child)
