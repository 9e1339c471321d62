"""Users' names and text as C# identifiers, strings and comments."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from economy.export.field_names import capital
from economy.text.messages import Message, Wording

# Every class has these already.
INHERITED = ("Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString")
# Mono's compiler takes 512 letters, and a name is built from up to two of these.
_LONGEST_NAME = 100
_LETTERS = ("Lu", "Ll", "Lt", "Lm", "Lo")
# Only what is not plain ASCII is looked up letter by letter.
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")
_ODD_IN_STRING = re.compile(r"[^ !#-\[\]-~]")
_ODD_IN_COMMENT = re.compile(r"[^ -~]")


@lru_cache(maxsize=4096)
def pascal(name: str) -> str:
    """`shopPool`, `shop-pool` and `SHOP_POOL` are ShopPool. C#'s keywords are in lower case, so it is never one."""
    words = _ASCII_WORD.findall(name) if name.isascii() else "".join(map(_in_name, name)).split()
    joined = "".join(map(_capitalised, words)) or "".join(f"U{ord(letter):04X}" for letter in name)
    return (joined if joined and unicodedata.category(joined[0]) in _LETTERS else f"_{joined}")[:_LONGEST_NAME]


def _capitalised(word: str) -> str:
    return capital(word[0]) + (word[1:].lower() if word.isascii() and word.isupper() else word[1:])


def _in_name(letter: str) -> str:
    """Compilers know only the letters of their day, and none beyond U+FFFF."""
    kind = unicodedata.category(letter)
    is_old = letter <= "\uffff" and unicodedata.ucd_3_2_0.category(letter) == kind
    return letter if is_old and kind in (*_LETTERS, "Nd", "Mn", "Mc") else " "


class Names:
    """One scope. Of two that would share a name, the second gets `_2`."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)

    def claim(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(name)
        return name


def string(text: str) -> str:
    return f'"{_ODD_IN_STRING.sub(_in_string, text)}"'


def _in_string(found: re.Match[str]) -> str:
    letter = found[0]
    if letter in '"\\':
        return f"\\{letter}"
    if _is_plain(letter):
        return letter
    return f"\\u{ord(letter):04x}" if letter <= "\uffff" else f"\\U{ord(letter):08x}"


def _is_plain(letter: str) -> bool:
    """By a fixed version of Unicode, so that every Python writes the same bytes."""
    return letter == " " or unicodedata.ucd_3_2_0.category(letter)[0] not in "CZ"


def summary(*sentences: Wording) -> list[str]:
    """A doc comment, or nothing. It is in English whoever exports, so that the same data gives the same bytes."""
    text = ""
    for each in sentences:
        if said := (each.template.format_map(each.params) if isinstance(each, Message) else str(each)).strip():
            text += f"{said} " if said[-1] in ".!?" else f"{said}. "
    shown = escape(_ODD_IN_COMMENT.sub(_in_comment, text), quote=False)
    return [f"/// <summary>{' '.join(shown.split())}</summary>"] if text else []


def _in_comment(found: re.Match[str]) -> str:
    letter = found[0]
    return letter if letter > "\uffff" or _is_plain(letter) else " "


def block(heading: str, lines: Iterable[str], end: str = "") -> list[str]:
    return [heading, "{", *[line and f"    {line}" for line in lines], "}" + end]
