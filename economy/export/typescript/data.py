"""shop-data.ts: the tree of types as TypeScript, and the constants."""

import re

from economy.export.constants import Constant
from economy.export.json_text import literal
from economy.export.target import Export
from economy.export.typescript.finder import write_finder
from economy.export.typescript.sources import filled
from economy.tables import data_types as types

# Written plainly, this member would set the object's prototype.
_PROTO_MEMBER = re.compile(r'(?<=[{ ])"__proto__"(?=:)')


def write_data(export: Export) -> str:
    aliases = {named.name: named for named in types.named_types(export.type)}
    return filled(
        "shop-data.ts",
        aliases="".join(f"{_alias(named)}\n\n" for named in aliases.values()),
        tables=_type(export.type),
        constants="".join(f"{_declaration(constant)}\n\n" for constant in export.constants),
        names="".join(f"  {constant.name},\n" for constant in export.constants),
    ) + write_finder(export)


def _alias(named: types.Named) -> str:
    text = _type(named.inner)
    gap = "" if text.startswith("\n") else " "
    return f"export type {named.name} ={gap}{text};"


def _declaration(constant: Constant) -> str:
    name = constant.name
    if not constant.in_first_version:
        value = _PROTO_MEMBER.sub(r"[\g<0>]", constant.json) if isinstance(constant.value, dict) else constant.json
        # Without `as const` the compiler compares every row with every other, and gives up on a long table.
        return f"export const {name}: {_type(constant.field.type)} = {value} as const;"
    # No `satisfies`: SHOP_DATA checks the value as well, and several times as fast.
    advice = f"/** Use `SHOP_DATA.{name}`. Here each value has a literal type, which trips up ordinary code. */\n"
    return f"{advice if isinstance(constant.value, list | dict) else ''}export const {name} = {constant.json} as const;"


def _type(data_type: types.DataType) -> str:
    match data_type:
        case types.Text():
            return "string"
        case types.Boolean():
            return "boolean"
        case types.Number():
            return "number"
        case types.Exactly(value):
            return literal(value)
        case types.OneOf(words):
            return " | ".join(map(literal, words))
        case types.Id(known):
            return "".join([f"\n  | {literal(each)}" for each in known]) or "never"
        case types.Nullable(inner):
            return f"{_type(inner)} | null"
        case types.Named(name):
            return name
        case types.ListOf(entry):
            is_word = isinstance(entry, types.Text | types.Boolean | types.Number | types.Named)
            return f"readonly {_type(entry)}[]" if is_word else f"readonly ({_type(entry)})[]"
        case types.Lookup(key, value):
            # Any id may be looked up, and the known ones are sure to be there.
            keys = [key] if isinstance(key, types.Number | types.Text) else [key, types.Text()]
            return " & ".join(f"Readonly<Record<{_type(each)}, {_type(value)}>>" for each in keys)
        case types.Record(fields):
            lines = "".join(f"  readonly {_property(name)}: {_type(field.type)};\n" for name, field in fields.items())
            return f"{{\n{lines}}}"


def _property(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else literal(name)
