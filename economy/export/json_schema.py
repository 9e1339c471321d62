"""The JSON Schema target: the tree of types, for shop-data.json."""

import json

from economy.export.constants import FORMAT_VERSIONS
from economy.export.json_data import DATA_FILE
from economy.export.json_text import escaped
from economy.export.target import Export, File
from economy.tables import data_types as types
from economy.text.messages import Message

SCHEMA_FILE = "shop-data.schema.json"


def _write(export: Export) -> str:
    versions = types.Field(types.Number(min(FORMAT_VERSIONS), max(FORMAT_VERSIONS)))
    root = types.Record({**export.type.fields, "formatVersion": versions})
    schema: dict[str, object] = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": DATA_FILE,
        **_schema(root),
    }
    # A team's own tables come and go from one release to the next.
    schema["required"] = [constant.name for constant in export.constants if not constant.field.custom]
    schema["additionalProperties"] = {"type": ["array", "object"]}
    return escaped(json.dumps(schema, ensure_ascii=False, indent=2)) + "\n"


def _schema(data_type: types.DataType) -> dict[str, object]:
    match data_type:
        case types.Text("big" | "amount"):
            return {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$"}
        case types.Text("datetime"):
            return {"type": "string", "format": "date-time"}
        case types.Text():
            return {"type": "string"}
        case types.Boolean():
            return {"type": "boolean"}
        case types.Number(minimum, maximum, whole):
            schema = {"type": "integer" if whole else "number", "minimum": minimum, "maximum": maximum}
            return {keyword: value for keyword, value in schema.items() if value is not None}
        case types.Exactly(value):
            return {"const": value}
        case types.OneOf(words):
            return {"enum": words}
        case types.Id():  # Any text, so that the schema does not change with every new row.
            return {"type": "string", "minLength": 1}
        case types.Nullable(inner):
            return {"anyOf": [_schema(inner), {"type": "null"}]}
        case types.Named(_, inner):
            return _schema(inner)
        case types.ListOf(entry):
            return {"type": "array", "items": _schema(entry)}
        case types.Lookup(key, entry):
            names = (
                {"type": "string", "pattern": "^(0|[1-9][0-9]*)$"} if isinstance(key, types.Number) else _schema(key)
            )
            return {"type": "object", "propertyNames": names, "additionalProperties": _schema(entry)}
        case types.Record(fields):
            members = {name: _schema(field.type) for name, field in fields.items()}
            return {"type": "object", "properties": members, "required": list(fields), "additionalProperties": False}


FILES = (File(SCHEMA_FILE, Message("Its JSON Schema."), _write),)
