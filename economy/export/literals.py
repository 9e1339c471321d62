"""Values as source code, for a team's templates. Whatever a text holds, it stays one string."""

import re
from collections.abc import Mapping

from economy.tables.values import LARGEST_EXACT_WHOLE

_NAMED_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_ESCAPED_IN_LUA = re.compile('[\\\\"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]')
# Only ASCII is left, since a compiler may read the file in any code page. Two question marks may start a trigraph.
_ESCAPED_IN_C = re.compile(r'[\\"?]|[^ -~]')
_LUA_NAME = re.compile("[A-Za-z_][A-Za-z0-9_]*")
_LUA_KEYWORD = re.compile(
    "and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while"
)


def lua(value: object) -> str:
    """For Lua 5.1 and later, and LuaJIT."""
    match value:
        case None:
            return "nil"
        case bool():
            return str(value).lower()
        case int() if abs(value) > LARGEST_EXACT_WHOLE:
            return f'"{value}"'  # As a number, Lua would round it.
        case int() | float():
            return repr(value)
        case str():
            return '"' + _ESCAPED_IN_LUA.sub(lambda found: _escape(found[0], "03d"), value) + '"'
        case list() | tuple():
            return "{" + ", ".join(map(lua, value)) + "}"
        case Mapping():
            return "{" + ", ".join(f"{_lua_key(key)} = {lua(entry)}" for key, entry in value.items()) + "}"
    raise TypeError(f"The filter lua cannot write {type(value).__name__} values.")


def _lua_key(key: object) -> str:
    is_name = isinstance(key, str) and _LUA_NAME.fullmatch(key) and not _LUA_KEYWORD.fullmatch(key)
    return str(key) if is_name else f"[{lua(key)}]"


def c_string(value: object) -> str:
    """The UTF-8 bytes of a text or a number, for C, C++ and Objective-C. None is NULL."""
    if value is None:
        return "NULL"
    if not isinstance(value, str | int | float):
        raise TypeError(f"The filter c_string takes a text, not {type(value).__name__} values.")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return '"' + _ESCAPED_IN_C.sub(lambda found: _escape(found[0], "03o"), text) + '"'


def _escape(letter: str, digits: str) -> str:
    """Always three digits for a byte, so that a digit which follows is not read as a part of it."""
    return _NAMED_ESCAPES.get(letter) or "".join(f"\\{byte:{digits}}" for byte in letter.encode())
