"""The type of an exported value, said once for TypeScript, for JSON Schema and for the runtime's check."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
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
    # An `Outline` of runtime/outline.ts. It has no limits or choices, which may change while a server runs.
    outline: Mapping[str, object]
    # The type aliases that `typescript` needs, by name.
    aliases: Mapping[str, str] = field(default_factory=dict)

    def named(self, name: str) -> "Shape":
        return replace(self, typescript=name, aliases={**self.aliases, name: self.typescript})

    def or_null(self) -> "Shape":
        schema = {"anyOf": [self.schema, {"type": "null"}]}
        return Shape(f"{self.typescript} | null", schema, {**self.outline, "orNull": True}, self.aliases)

    def with_default(self, default: object) -> "Shape":
        """What the runtime puts in where an older release lacks the value."""
        return replace(self, outline={**self.outline, "default": default})

    def unchecked(self) -> "Shape":
        return replace(self, outline={})


TEXT = Shape("string", {"type": "string"}, {"type": "text"})
YES_NO = Shape("boolean", {"type": "boolean"}, {"type": "true or false"})


def number(minimum: float | None, maximum: float | None, *, whole: bool = True) -> Shape:
    limits = {name: limit for name, limit in (("minimum", minimum), ("maximum", maximum)) if limit is not None}
    schema = {"type": "integer" if whole else "number", **limits}
    return Shape("number", schema, {"type": "a whole number" if whole else "a number"})


def exactly(value: int) -> Shape:
    return Shape(literal(value), {"const": value}, number(value, value).outline)


def one_of(words: Iterable[str]) -> Shape:
    allowed = list(words)
    return Shape(" | ".join(map(literal, allowed)), {"enum": allowed}, TEXT.outline)


def id_among(ids: Iterable[str]) -> Shape:
    """A union for the compiler, but any text for the schema, which must not change with every new row."""
    union = "".join(f"\n  | {literal(each)}" for each in ids) or "never"
    return Shape(union, {"type": "string", "minLength": 1}, TEXT.outline)


def list_of(entry: Shape) -> Shape:
    schema = {"type": "array", "items": entry.schema}
    return Shape(f"readonly {entry.typescript}[]", schema, {"each": entry.outline}, entry.aliases)


def record(fields: Mapping[str, Shape]) -> Shape:
    lines = "".join(f"  readonly {_property(name)}: {shape.typescript};\n" for name, shape in fields.items())
    schema = {
        "type": "object",
        "properties": {name: shape.schema for name, shape in fields.items()},
        "required": list(fields),
        "additionalProperties": False,
    }
    outline = {"fields": {name: shape.outline for name, shape in fields.items()}}
    aliases = {name: text for shape in fields.values() for name, text in shape.aliases.items()}
    return Shape(f"{{\n{lines}}}", schema, outline, aliases)


def lookup(key: Shape, value: Shape) -> Shape:
    by_number = key.typescript == "number"
    schema = {
        "type": "object",
        "propertyNames": {"type": "string", "pattern": "^(0|[1-9][0-9]*)$"} if by_number else key.schema,
        "additionalProperties": value.schema,
    }
    # Any id may be looked up, and the known ones are sure to be there.
    keys = [key.typescript] if by_number else [key.typescript, "string"]
    typescript = " & ".join(f"Readonly<Record<{each}, {value.typescript}>>" for each in keys)
    return Shape(typescript, schema, {"values": value.outline}, {**key.aliases, **value.aliases})


def _property(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else literal(name)
