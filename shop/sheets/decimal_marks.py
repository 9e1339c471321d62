"""Whether a text file writes ten and a half as `10.5` or as `10,5`. Only its own numbers can tell."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from economy.tables.column_types import TYPE_BY_NAME
from economy.text.messages import Message, excerpt
from economy.text.numbers import DecimalMark, mark_shown_by
from shop.sheets.cells import Sheet
from shop.sheets.headers import Header, Heading

# `1001,1002` is far more often two ids than a decimal.
TWO_IDS = re.compile(r"[1-9]\d{2,},[1-9]\d{2,}")
_THREE_DECIMALS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![\d.,])")
_NUMBERS = {name for name, each in TYPE_BY_NAME.items() if each.numeric}


@dataclass(frozen=True)
class Notation:
    mark: DecimalMark = "."
    # Set when the mark decides how some number is read.
    note: Message | None = None


def notation_of(sheet: Sheet, header: Header) -> Notation:
    """Columns that are known to hold numbers speak first. In a semicolon file, those of unknown type speak next."""
    if sheet.separator in (None, ","):
        return Notation()
    types = dict(_types(header))
    known = [text for index, type_ in types.items() if type_ in _NUMBERS for text in _marked(sheet, header, index)]
    unknown: list[str] = []
    if sheet.separator == ";":
        unknown = _no_lists(_marked(sheet, header, index) for index, type_ in types.items() if not type_)
    return _notation(sheet, known, unknown)


def notation_of_unknown(sheet: Sheet, columns: Iterable[Iterable[object]]) -> Notation:
    """For a sheet none of whose columns has a type yet."""
    return _notation(sheet, [], _no_lists(map(_with_marks, columns))) if sheet.separator == ";" else Notation()


def _no_lists(columns: Iterable[list[str]]) -> list[str]:
    return [text for texts in columns if not any(map(_may_be_a_list, texts)) for text in texts]


def _notation(sheet: Sheet, known: list[str], unknown: list[str]) -> Notation:
    examples = _examples(known) or _examples(unknown)
    if len(examples) != 1:
        return Notation(None if sheet.separator == ";" else ".")
    ((mark, example),) = examples.items()
    if mark == "." and (sheet.separator != ";" or not any(map(_THREE_DECIMALS.search, (*known, *unknown)))):
        return Notation()
    note = Message("The decimal mark is “{mark}”, as “{value}” shows.", mark=mark, value=excerpt(example))
    return Notation(mark, note)


def _types(header: Header) -> Iterator[tuple[int, str]]:
    """By index. A new column counts as it was asked for, so that the answer is the same before and after it is made."""
    asked = {id(header.heading(title)): type_ for title, type_ in header.corrections.new_columns.items()}
    for heading in header.headings:
        yield heading.index, asked.get(id(heading), _type_under(heading))


def _type_under(heading: Heading) -> str:
    return heading.columns[0].type.called.value if heading.columns else ""


def _marked(sheet: Sheet, header: Header, index: int) -> list[str]:
    skipped = header.corrections.skip_rows
    rows = (cells for number, cells in sheet.lines if number > header.row and number not in skipped)
    return _with_marks(cells[index] for cells in rows if index < len(cells))


def _with_marks(cells: Iterable[object]) -> list[str]:
    """The distinct ones that hold a point or a comma."""
    return [text for text in dict.fromkeys(map(str, cells)) if "," in text or "." in text]


def _may_be_a_list(text: str) -> bool:
    return text.count(",") > 1 or bool(TWO_IDS.fullmatch(text.strip()))


def _examples(texts: list[str]) -> dict[DecimalMark, str]:
    examples: dict[DecimalMark, str] = {}
    # Digits do not matter to the mark, but for a leading 0, so a long column has only a few shapes to look at.
    shapes = str.maketrans("23456789", "11111111")
    for text in {text.translate(shapes): text for text in reversed(texts)}.values():
        if mark := mark_shown_by(text):
            examples[mark] = text
    return examples
