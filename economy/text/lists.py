"""A list as the text of one cell: `wood, nail` or `wood|nail`, and `"Oak, Ash and Co", Birch`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

SEPARATOR = re.compile(r"[,|\n]")
_QUOTE_OR_SEPARATOR = re.compile(r'[",|\n]')
_ENTRY = re.compile(r'[^\S\n]*"((?:[^"]|"")*)"[^\S\n]*(?:[,|\n]|\Z)|([^,|\n]*)(?:[,|\n]|\Z)')
_SAMPLE = re.compile(r"(\W*)a([\W_]+)b(\W*)")


@dataclass(frozen=True)
class ListForm:
    """How a team's files write lists, given by how they would write a and b: `a|b`, `[a, b]` or `a;b;`."""

    opening: str
    separator: str
    closing: str

    @classmethod
    def shown_by(cls, sample: str) -> Self | None:
        return cls(*found.groups()) if (found := _SAMPLE.fullmatch(sample)) else None

    def joined(self, entries: Sequence[str]) -> str:
        return self.opening + self.separator.join(entries) + self.closing

    def split(self, text: str, *, commas: bool) -> list[str] | None:
        """None for a list that was typed in the usual way, which `commas` allows wherever it lacks the separator."""
        opening, closing = self.opening.strip(), self.closing.strip()
        separator = self.separator.strip() or self.separator
        if opening and text == opening[0] + closing[-1:]:
            return []
        if opening and not (text.startswith(opening) and text.endswith(closing)):
            if separator not in text:
                return None
        elif commas and not (opening or closing) and separator not in text:
            return None
        else:
            text = text.removeprefix(opening).removesuffix(closing)
        return list(filter(None, map(str.strip, text.split(separator))))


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
