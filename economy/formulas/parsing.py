"""A formula's text -> its tree. The operators and their precedence are Excel's, so -2^2 is 4 and 2^3^2 is 64."""

import re
from decimal import Decimal
from functools import cache, lru_cache

from lark import Lark, Token, Transformer_NonRecursive, UnexpectedCharacters, UnexpectedToken, v_args

from economy.formulas.syntax import BadFormula, Call, Chain, Literal, Name, Node, Span, Unary, Word, children
from economy.text.messages import Message, excerpt

LONGEST_FORMULA = 2000
DEEPEST_FORMULA = 50
_BARE_WORD = r"[^\W\d]\w*"
_GRAMMAR = rf"""
    start: "="? comparison
    ?comparison: joining (COMPARED joining)* -> chain
    ?joining: sum (JOINED sum)* -> chain
    ?sum: product (SIGN product)* -> chain
    ?product: power (TIMES power)* -> chain
    ?power: percent (POWER percent)* -> chain
    ?percent: signed | percent PERCENT
    ?signed: atom | SIGN signed
    ?atom: NUMBER -> number
        | TEXT -> text
        | WORD OPEN (comparison (_COMMA comparison)*)? CLOSE -> call
        | (WORD | BRACKETED) ("." (WORD | BRACKETED))* -> name
        | OPEN comparison CLOSE -> group
    COMPARED: /<=|>=|<>|[=<>≤≥≠]/
    JOINED: "&"
    SIGN: /[-+−]/
    TIMES: /[*\/×÷]/
    POWER: "^"
    PERCENT: "%"
    OPEN: "("
    CLOSE: ")"
    _COMMA: /[,;]/
    NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{{1,3}})?/
    TEXT: /"([^"]|"")*"|“[^”]*”/
    WORD: /{_BARE_WORD}/
    BRACKETED: /\[([^\]]|\]\])+\]/
    %ignore /\s+/
"""
# As a chat, a wiki or a design document prints them.
_TYPED_AS = {"≤": "<=", "≥": ">=", "≠": "<>", "−": "-", "×": "*", "÷": "/"}
_TRUTHS = {"TRUE": True, "FALSE": False}


@lru_cache(maxsize=1024)
def parse(text: str) -> Node:
    """Raises BadFormula, with the place."""
    if len(text) > LONGEST_FORMULA:
        message = Message("A formula can have at most {limit:,} characters.", limit=LONGEST_FORMULA)
        raise BadFormula(message, Span(LONGEST_FORMULA, len(text)))
    try:
        tree: Node = _Builder().transform(_parser().parse(text))
    except UnexpectedCharacters as error:
        raise _stray_character(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise _stray_token(text, error) from None
    _check_depth(text, tree)
    return tree


def written(name: str) -> str:
    """A name as a formula has to spell it."""
    return name if re.fullmatch(_BARE_WORD, name) and name.upper() not in _TRUTHS else f"[{name.replace(']', ']]')}]"


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _span(first: Token | Node, last: Token | Node) -> Span:
    start = first.start_pos if isinstance(first, Token) else first.span.start
    return Span(start or 0, (last.end_pos if isinstance(last, Token) else last.span.end) or 0)


def _word(token: Token) -> Word:
    return Word(_span(token, token), token[1:-1].replace("]]", "]") if token.type == "BRACKETED" else str(token))


@v_args(inline=True)
class _Builder(Transformer_NonRecursive[Token, Node]):
    def start(self, formula: Node) -> Node:
        return formula

    def chain(self, *parts: Token | Node) -> Node:
        operands = tuple(part for part in parts if not isinstance(part, Token))
        operators = tuple(_TYPED_AS.get(part, str(part)) for part in parts if isinstance(part, Token))
        return Chain(_span(parts[0], parts[-1]), operands, operators) if operators else operands[0]

    def percent(self, operand: Node, sign: Token) -> Node:
        return Unary(_span(operand, sign), "%", operand)

    def signed(self, sign: Token, operand: Node) -> Node:
        return Unary(_span(sign, operand), _TYPED_AS.get(sign, str(sign)), operand)

    def number(self, token: Token) -> Node:
        return Literal(_span(token, token), Decimal(token))

    def text(self, token: Token) -> Node:
        return Literal(_span(token, token), token[1:-1].replace('""', '"'))

    def name(self, *tokens: Token) -> Node:
        span = _span(tokens[0], tokens[-1])
        if len(tokens) == 1 and tokens[0].upper() in _TRUTHS:
            return Literal(span, _TRUTHS[tokens[0].upper()])
        return Name(span, tuple(map(_word, tokens)))

    def call(self, function: Token, *parts: Token | Node) -> Node:
        arguments = tuple(part for part in parts if not isinstance(part, Token))
        return Call(_span(function, parts[-1]), _word(function), arguments)

    def group(self, _opening: Token, inner: Node, _closing: Token) -> Node:
        return inner


def _check_depth(text: str, tree: Node) -> None:
    """Brackets count as a reader sees them. Signs count too, because each is a level of the tree."""
    depth = 0
    for token in _parser().lex(text):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if depth > DEEPEST_FORMULA:
            raise _too_deep(_span(token, token))
    waiting = [(tree, 0)]
    while waiting:
        node, signs = waiting.pop()
        if signs > DEEPEST_FORMULA:
            raise _too_deep(node.span)
        waiting += [(child, signs + isinstance(node, Unary)) for child in children(node)]


def _too_deep(span: Span) -> BadFormula:
    return BadFormula(Message("A formula can be nested at most {limit} deep.", limit=DEEPEST_FORMULA), span)


def _stray_character(text: str, at: int) -> BadFormula:
    if text[at] in '"“':
        return BadFormula(Message("This text has no closing quote."), Span(at, len(text)))
    if text[at] == "[":
        return BadFormula(Message("This name has no closing “]”."), Span(at, len(text)))
    if text.startswith("!=", at):
        return BadFormula(Message("Write “<>” for “is not equal to”."), Span(at, at + 2))
    if text[at] in "$:!":
        return BadFormula(Message("A formula names columns, not cells: write price, or items.price."), Span(at, at + 1))
    if text[at] == "'":
        return BadFormula(Message("Put text in double quotes."), Span(at, at + 1))
    return BadFormula(Message("“{text}” has no meaning in a formula.", text=excerpt(text[at])), Span(at, at + 1))


def _stray_token(text: str, error: UnexpectedToken) -> BadFormula:
    if error.token.type == "$END":
        end = Span(len(text.rstrip()), len(text))
        if "CLOSE" in error.accepts:
            return BadFormula(Message("A “)” is missing."), end)
        return BadFormula(Message("The formula ends where a value should follow."), end)
    span, quoted = _span(error.token, error.token), excerpt(error.token)
    if "NUMBER" in error.accepts:
        return BadFormula(Message("A value should stand before “{text}”.", text=quoted), span)
    if error.token.type == "_COMMA":
        return BadFormula(Message("A comma only separates a function’s arguments. Write 1,500 as 1500."), span)
    if error.token.type == "WORD":
        message = Message(
            "An operator should stand before “{text}”. Write a name with spaces as [Max HP].", text=quoted
        )
        return BadFormula(message, span)
    return BadFormula(Message("“{text}” cannot stand here.", text=quoted), span)
