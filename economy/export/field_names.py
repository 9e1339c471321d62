"""A column's name as a field in the game's code."""

import re

_WORD_BREAK = re.compile(r"[_-]+(.?)")


def field_name(column_name: str) -> str:
    """`shop_pool` is shopPool and `HP_max` is hpMax. Letters outside ASCII stay, so that no two columns meet."""
    first = _WORD_BREAK.split(column_name, 1)[0]
    rest = _WORD_BREAK.sub(lambda found: capital(found[1]), column_name[len(first) :])
    if first.isascii():
        first = first.lower() if first.isupper() else first[:1].lower() + first[1:]
    return first + rest


def capital(word: str) -> str:
    return word[:1].upper() + word[1:] if word.isascii() else word
