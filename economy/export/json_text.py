"""Values as JSON, which TypeScript reads too."""

import json

# Valid in JSON as they are, but they would end a <script> element or an older parser's line.
_ESCAPES = {"<": "\\u003c", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


def literal(value: object) -> str:
    return escaped(_encode(value))


def laid_out(value: object) -> str:
    """A row takes one line, so that diffs are easy to read."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join([f"  {literal(entry)}" for entry in value]) + "\n]"
    if isinstance(value, dict) and value:
        return "{\n" + ",\n".join([f"  {literal(key)}: {literal(entry)}" for key, entry in value.items()]) + "\n}"
    return literal(value)


def escaped(json_text: str) -> str:
    for letter, escape in _ESCAPES.items():
        json_text = json_text.replace(letter, escape)
    return json_text
