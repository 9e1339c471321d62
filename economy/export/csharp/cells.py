"""A node of the tree of types in C#: how it is declared, and the expression that reads it."""

from typing import NamedTuple

from economy.export.constants import FORMAT_VERSIONS
from economy.export.csharp.spelling import string
from economy.tables import data_types as types


class Cell(NamedTuple):
    type: str
    # An expression that uses the DataReader.
    read: str
    # What a team's column holds in a release that lacks it, where it has no default.
    empty: object
    is_struct: bool = False


def cell_of(data_type: types.DataType, name: str = "", depth: int = 0) -> Cell:
    """A choice is its text here. No type depends on the rows, so that new ones need no new build."""
    read, inner_read = f"read{depth or ''}", f"read{depth + 1}"
    match data_type:
        case types.Text("big" | "amount") | types.Number(amount=True):
            return Cell("Amount", f"{read}.Amount()", 0, is_struct=True)
        case types.Text("datetime"):
            return Cell("DateTimeOffset", f"{read}.Moment()", "0001-01-01T00:00:00Z", is_struct=True)
        case types.Text() | types.Id() | types.OneOf():
            return Cell("string", f"{read}.Text()", "")
        case types.Boolean():
            return Cell("bool", f"{read}.YesNo()", False, is_struct=True)
        case types.Number(whole=False):
            return Cell("double", f"{read}.Number()", 0, is_struct=True)
        case types.Number():
            return Cell("long", f"{read}.Whole()", 0, is_struct=True)
        case types.Exactly(value):
            known = ", ".join(map(str, FORMAT_VERSIONS if name == "formatVersion" else [value]))
            return Cell("long", f"{read}.Version({string(name)}, {known})", value, is_struct=True)
        case types.Nullable(inner):
            cell = cell_of(inner, name, depth)
            declared = f"{cell.type}?" if cell.is_struct else cell.type
            return Cell(declared, f"{read}.IsNull ? ({declared})null : {cell.read}", None, cell.is_struct)
        case types.Named(class_name, types.Record()):
            return Cell(class_name, f"new {class_name}({read})", {})
        case types.Named(_, inner):
            return cell_of(inner, name, depth)
        case types.ListOf(entry):
            cell = cell_of(entry, name, depth + 1)
            return Cell(f"IReadOnlyList<{cell.type}>", f"{read}.List({inner_read} => {cell.read})", [])
        case types.Lookup(key, value):
            cell, key_type = cell_of(value, name, depth + 1), cell_of(key).type
            by = f"{read}.ByWhole" if key_type == "long" else f"{read}.ByText"
            return Cell(f"IReadOnlyDictionary<{key_type}, {cell.type}>", f"{by}({inner_read} => {cell.read})", {})
        case types.Record():
            raise AssertionError("A class needs a name.")


def choices_in(data_type: types.DataType, name: str = "") -> tuple[str, tuple[str, ...]] | None:
    """The name, if they have one, and the words of the choices that a field holds."""
    match data_type:
        case types.OneOf(words):
            return name, words
        case types.Named(own_name, inner):
            return choices_in(inner, own_name)
        case types.Nullable(inner) | types.ListOf(inner) | types.Lookup(_, inner):
            return choices_in(inner)
    return None


def as_enum(data_type: types.DataType, enum: str, text: str, depth: int = 1) -> tuple[str, str]:
    """The type of a field of choices, and the expression that makes it from `text`."""
    match data_type:
        case types.Named(_, inner):
            return as_enum(inner, enum, text, depth)
        case types.Nullable(inner):
            declared, made = as_enum(inner, enum, text, depth)
            declared = f"{enum}?" if declared == enum else declared
            return declared, f"{text} == null ? ({declared})null : {made}"
        case types.ListOf(inner) | types.Lookup(_, inner):
            declared, made = as_enum(inner, enum, f"each{depth}", depth + 1)
            start = "List<" if isinstance(data_type, types.ListOf) else f"Dictionary<{cell_of(data_type.key).type}, "
            return f"IReadOnly{start}{declared}>", f"read.Map({text}, each{depth} => {made})"
    return enum, f"read.To{enum}({text})"
