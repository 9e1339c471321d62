"""The tree of types as an `Outline`, by which outline.ts completes an older release and refuses broken data."""

from economy.export.constants import Constant
from economy.tables import data_types as types
from economy.tables.schema import Schema


def outline_of(schema: Schema, constant: Constant) -> dict[str, object]:
    return {"alwaysWith": senders_of(schema, constant), **_field(constant.field)}


def senders_of(schema: Schema, constant: Constant) -> list[str]:
    """The modules with which every release has it. Any may be older than a table added since the first version."""
    if not constant.in_first_version:
        return []
    return [name for name in schema.switchable if constant.module in schema.with_needed([name])]


def _field(field: types.Field) -> dict[str, object]:
    outline = _outline(field.type)
    if field.custom:
        outline = {"unchecked": True, **outline} if _holds_rows(field.type) else {}
    return outline if field.default is types.REQUIRED else {**outline, "default": field.default}


def _holds_rows(data_type: types.DataType) -> bool:
    return any(isinstance(named.inner, types.Record) for named in types.named_types(data_type))


def _outline(data_type: types.DataType) -> dict[str, object]:
    """It has no limits or choices, which may change while a server runs."""
    match data_type:
        case types.Text("amount") | types.Number(amount=True):
            return {"type": "an amount"}
        case types.Text() | types.OneOf() | types.Id():
            return {"type": "text"}
        case types.Boolean():
            return {"type": "true or false"}
        case types.Number(whole=False):
            return {"type": "a number"}
        case types.Number() | types.Exactly():
            return {"type": "a whole number"}
        case types.Nullable(inner):
            return {**_outline(inner), "orNull": True}
        case types.Named(_, inner):
            return _outline(inner)
        case types.ListOf(entry):
            return {"each": _outline(entry)}
        case types.Lookup(_, value):
            return {"values": _outline(value)}
        case types.Record(fields):
            return {"fields": {name: _field(field) for name, field in fields.items()}}
