"""The patterns of TEXT, such as `#,##0`, `0.0%`, `000` and `0.00E+00`."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from economy.formulas import rounding
from economy.formulas.arithmetic import Exact, FormulaError, approximate, settled
from economy.formulas.operands import Operand, as_text, number_in
from economy.text.messages import Message, excerpt

_TOKEN = re.compile(r'"[^"]*"|\\.|[eE][-+]0+|.', re.DOTALL)
_DIGITS = ("0", "#")
# In Excel these stand for parts of a date, fractions, colours or padding.
_UNSUPPORTED = re.compile(r'[ymdhseb?*_@\["]|(?<=[0#])/', re.IGNORECASE)
_LONGEST_PATTERN = 255


@dataclass(frozen=True)
class _Section:
    """Tokens before the point, after it and from the exponent on. A literal is in quotes."""

    whole: tuple[str, ...]
    fraction: tuple[str, ...] | None
    exponent: tuple[str, ...]
    scale: Exact
    grouped: bool


def formatted(value: Operand, pattern: Operand) -> str:
    number = number_in(value) if isinstance(value, str) else value or 0
    if number is None or isinstance(value, bool):
        return as_text(value)
    if as_text(pattern).lower() == "general":
        return as_text(number)
    sections, number = _sections(as_text(pattern)), settled(number)
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    text, shows_zero = _written(max(number, -number), sections[index])
    return f"-{text}" if number < 0 and index == 0 and not shows_zero else text


@lru_cache(maxsize=256)
def _sections(pattern: str) -> list[_Section]:
    """For positive numbers, then negative ones, then zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern[:_LONGEST_PATTERN]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(f'"{token[1]}"' if token[0] == "\\" and token[1:] else token)
    bare = "".join(token for section in sections for token in section if len(token) == 1)
    if len(pattern) > _LONGEST_PATTERN or _UNSUPPORTED.search(bare):
        message = Message(
            "TEXT does not know the pattern “{pattern}”. Use 0 # , . % and E+00, and join other text with &.",
            pattern=excerpt(pattern),
        )
        raise FormulaError(message)
    return list(map(_section, sections))


def _section(tokens: list[str]) -> _Section:
    end = next((at for at, token in enumerate(tokens) if token[0] in "eE"), len(tokens))
    scale: Exact = 100 ** tokens.count("%")
    grouped = False
    kept: list[str] = []
    for at, token in enumerate(tokens[:end]):
        if token != "," or not kept or kept[-1] not in _DIGITS:
            kept.append(token)
        elif next((each for each in tokens[at:end] if each != ","), "") in _DIGITS:
            grouped = True
        else:
            scale = Fraction(scale, 1000)  # A comma after the last digit counts in thousands.
    point = kept.index(".") if "." in kept else None
    fraction = None if point is None else tuple(kept[point + 1 :])
    return _Section(tuple(kept[:point]), fraction, tuple(tokens[end:]), scale, grouped)


def _places(tokens: tuple[str, ...] | None) -> int:
    return sum(token in _DIGITS for token in tokens or ())


def _written(number: Exact, section: _Section) -> tuple[str, bool]:
    """The text, and whether the number was rounded to nothing."""
    places, tail = _places(section.fraction), ""
    number *= section.scale
    if section.exponent:
        number, tail = _mantissa_and_exponent(number, section)
    scaled = int(rounding.nearest(number * 10**places, 0))
    whole, fraction = divmod(scaled, 10**places)
    text = _whole_part(whole, section)
    if section.fraction is not None:
        text += "." + _fraction_part(str(fraction).zfill(places).rstrip("0"), section.fraction)
    return text + tail, scaled == 0


def _mantissa_and_exponent(number: Exact, section: _Section) -> tuple[Exact, str]:
    step = max(_places(section.whole), 1)
    exponent = approximate(number).adjusted() // step * step if number else 0
    if rounding.nearest(number / Fraction(10) ** exponent, _places(section.fraction)) >= 10**step:
        exponent += step
    mark, *rest = section.exponent
    sign = "-" if exponent < 0 else "+" if mark[1] == "+" else ""
    tail = f"{mark[0]}{sign}{abs(exponent):0{len(mark) - 2}}" + "".join(map(_literal, rest))
    return number / Fraction(10) ** exponent, tail


def _whole_part(whole: int, section: _Section) -> str:
    """Digits fill the places from the right, and the first place takes all that are left."""
    places = [at for at, token in enumerate(section.whole) if token in _DIGITS]
    pieces = ["" if token in _DIGITS else _literal(token) for token in section.whole]
    least = next((len(places) - index for index, at in enumerate(places) if section.whole[at] == "0"), 0)
    digits = (str(Decimal(whole)) if whole else "").zfill(least)
    if not places:
        return "".join(pieces) + ("" if section.fraction is None else digits)
    for count, digit in enumerate(reversed(digits)):
        at = places[max(len(places) - 1 - count, 0)]
        pieces[at] = digit + ("," if section.grouped and count and count % 3 == 0 else "") + pieces[at]
    return "".join(pieces)


def _fraction_part(digits: str, tokens: tuple[str, ...]) -> str:
    remaining = iter(digits)
    return "".join(next(remaining, token.strip("#")) if token in _DIGITS else _literal(token) for token in tokens)


def _literal(token: str) -> str:
    return token[1:-1] if token[0] == '"' else token
