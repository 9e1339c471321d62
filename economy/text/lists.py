"""A list as the text of one cell: `wood, nail` or `wood|nail`, and `"Oak, Ash and Co", Birch`."""

import re
from collections.abc import Sequence

SEPARATOR = re.compile(r"[,|\n]")
_QUOTE_OR_SEPARATOR = re.compile(r'[",|\n]')
_ENTRY = re.compile(r'[^\S\n]*"((?:[^"]|"")*)"[^\S\n]*(?:[,|\n]|\Z)|([^,|\n]*)(?:[,|\n]|\Z)')


def join_entries(entries: Sequence[str]) -> str:
    """The grid has a twin of this."""
    if not _QUOTE_OR_SEPARATOR.search("".join(entries)):
        return ", ".join(entries)  # Nearly every list.
    return ", ".join(['"' + each.replace('"', '""') + '"' if _needs_quotes(each) else each for each in entries])


def split_entries(text: str) -> list[str]:
    """In order and with repeats. Empty ones are left out."""
    entries = SEPARATOR.split(text) if '"' not in text else map(_unquoted, _ENTRY.finditer(text))
    return list(filter(None, map(str.strip, entries)))


def _unquoted(found: re.Match[str]) -> str:
    if found[1] is None:
        return found[2]
    # Quotes that protect nothing are part of the entry.
    return found[1].replace('""', '"') if _needs_quotes(found[1]) else f'"{found[1]}"'


def _needs_quotes(entry: str) -> bool:
    return entry.startswith('"') or bool(SEPARATOR.search(entry))
