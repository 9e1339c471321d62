"""How a text file sets its cells down. A game's loader may count on any of it, so the CSV target writes the same."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

QUOTED = re.compile(r'(?:"[^"]*")+')
SAMPLE_CHARACTERS = 50_000
_LINE_END = re.compile(r"\r\n|\r|\n")
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class TextForm:
    bom: bool = False
    line_end: str = "\n"
    last_line_end: bool = True
    quote_all: bool = False
    # A quotation mark stands in a cell that is not quoted.
    plain_quotes: bool = False
    space_after: bool = False
    # How many cells each of the first rows has, the empty rows among them.
    widths: Sequence[int] = ()

    def has_short_row(self, numbers: Sequence[int], width: int) -> bool:
        return any(self.widths[number - 1] < width for number in numbers if number <= len(self.widths))


def form_of(text: str, separator: str, widths: Sequence[int], *, bom: bool) -> TextForm:
    line_end = _LINE_END.search(QUOTED.sub("", text[:SAMPLE_CHARACTERS]))
    return TextForm(
        bom=bom,
        line_end=line_end[0] if line_end else "\n",
        last_line_end=line_end is None or text.endswith(("\n", "\r")),
        quote_all=_quotes_all(text, separator),
        plain_quotes='"' in text and '"' in _quoted_cell(separator).sub("", text),
        space_after=has_space_after(text, separator),
        widths=widths,
    )


def has_space_after(text: str, separator: str) -> bool:
    """As in `id, name`, in the first row and nearly everywhere else. Otherwise a space is part of its cell."""
    if f"{separator} " not in (sample := text[:SAMPLE_CHARACTERS]):
        return False
    lines = (line for line in QUOTED.sub('"', sample).splitlines() if not line.startswith(("#", "//")))
    starts = [found for line in lines if (found := [cell[0] == " " for cell in line.split(separator)[1:] if cell])]
    return bool(starts) and all(starts[0]) and sum(map(sum, starts)) >= _NEARLY_ALL * sum(map(len, starts))


def knows_quoting(text: str, separator: str) -> bool:
    """Many games split at each separator. Then `"Big" Joe` is a cell, in rows of one width."""
    if '"' not in text or len({line.count(separator) for line in text.splitlines() if line}) > 1:
        return True
    cells = re.findall(rf'(?<![^{separator}\r\n])"[^{separator}\r\n]*', text)
    if separator == "\t":
        return all(map(QUOTED.fullmatch, cells))
    # A mark that is not closed, or one quoted cell among them, is more likely a slip in a file that quotes.
    return not cells or any(cell.count('"') % 2 or cell.rstrip().endswith('"') for cell in cells)


def _quoted_cell(separator: str) -> re.Pattern[str]:
    return re.compile(rf'(?<![^{separator}\r\n]) *(?:"[^"]*")+(?![^{separator}\r\n])')


def _quotes_all(text: str, separator: str) -> bool:
    return text.startswith('"') and not QUOTED.sub("", text).strip(f"{separator}\r\n") and separator * 2 not in text
