"""The type of an exported value, said once for TypeScript and JSON Schema."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

# Valid in JSON as they are, but they would end a <script> element or an older parser's line.
_ESCAPES = {"<": "\\u003c", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def literal(value: object) -> str:
    """One line that JSON and TypeScript both read as `value`."""
    return escaped(_encode(value))


def escaped(json_text: str) -> str:
    for letter, escape in _ESCAPES.items():
        json_text = json_text.replace(letter, escape)
    return json_text


@dataclass(frozen=True)
class Shape:
    typescript: str
    schema: Mapping[str, Any]
    # The type aliases that `typescript` needs, by name.
    aliases: Mapping[str, str] = field(default_factory=dict)

    def named(self, name: str) -> "Shape":
        return Shape(name, self.schema, {**self.aliases, name: self.typescript})

    def or_null(self) -> "Shape":
        return Shape(f"{self.typescript} | null", {"anyOf": [self.schema, {"type": "null"}]}, self.aliases)


TEXT = Shape("string", {"type": "string"})
YES_NO = Shape("boolean", {"type": "boolean"})


def number(minimum: float | None, maximum: float | None, *, whole: bool = True) -> Shape:
    limits = {name: limit for name, limit in (("minimum", minimum), ("maximum", maximum)) if limit is not None}
    return Shape("number", {"type": "integer" if whole else "number", **limits})


def exactly(value: int) -> Shape:
    return Shape(literal(value), {"const": value})


def one_of(words: Iterable[str]) -> Shape:
    allowed = list(words)
    return Shape(" | ".join(map(literal, allowed)), {"enum": allowed})


def id_among(ids: Iterable[str]) -> Shape:
    """A union for the compiler, but any text for the schema, which must not change with every new row."""
    return Shape("".join(f"\n  | {literal(each)}" for each in ids) or "never", {"type": "string", "minLength": 1})


def list_of(entry: Shape) -> Shape:
    return Shape(f"readonly {entry.typescript}[]", {"type": "array", "items": entry.schema}, entry.aliases)


def record(fields: Mapping[str, Shape]) -> Shape:
    lines = "".join(f"  readonly {_property(name)}: {shape.typescript};\n" for name, shape in fields.items())
    schema = {
        "type": "object",
        "properties": {name: shape.schema for name, shape in fields.items()},
        "required": list(fields),
        "additionalProperties": False,
    }
    aliases = {name: text for shape in fields.values() for name, text in shape.aliases.items()}
    return Shape(f"{{\n{lines}}}", schema, aliases)


def lookup(key: Shape, value: Shape) -> Shape:
    numbered = {"type": "string", "pattern": "^(0|[1-9][0-9]*)$"}
    schema = {
        "type": "object",
        "propertyNames": numbered if key.typescript == "number" else key.schema,
        "additionalProperties": value.schema,
    }
    return Shape(f"Readonly<Record<{key.typescript}, {value.typescript}>>", schema, {**key.aliases, **value.aliases})


def _property(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else literal(name)
