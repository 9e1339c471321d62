"""Values as JSON, which TypeScript reads too."""

import json

# Valid in JSON as they are, but they would end a <script> element or an older parser's line.
_ESCAPES = {"<": "\\u003c", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class EncodedRows(list[bytes]):
    """A list whose entries are JSON already, in UTF-8."""


def literal(value: object) -> str:
    return escaped(_encode(value))


def laid_out(value: object, indent: bytes = b"") -> list[bytes]:
    """A row takes one line, so that diffs are easy to read. In pieces, which spares a long table some copies."""
    if not value or not isinstance(value, list | dict):
        return [literal(value).encode()]
    if isinstance(value, dict):
        start, end, lines = b"{", b"}", [f"{literal(key)}: {literal(entry)}".encode() for key, entry in value.items()]
    else:
        start, end = b"[", b"]"
        lines = value if isinstance(value, EncodedRows) else [literal(entry).encode() for entry in value]
    new_line = b"\n  " + indent
    return [start, new_line, (b"," + new_line).join(lines), b"\n", indent, end]


def escaped(json_text: str) -> str:
    for letter, escape in _ESCAPES.items():
        json_text = json_text.replace(letter, escape)
    return json_text
