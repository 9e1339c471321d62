"""Custom columns, categories and rarities made from what a file holds."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from economy.columns import Column, Kind, squash
from economy.editing import Add
from economy.numbers import BadValue
from economy.schema.shop import ITEMS
from economy.schema.team import ADDED_CHOICES, CUSTOM_COLUMNS, RESERVED_NAMES, CustomColumn
from economy.snapshot import Snapshot
from economy.tables import Key, fold_key
from economy.values import is_empty, read_value, show_value
from shop.sheets.headers import Header
from shop.sheets.options import Corrections
from shop.sheets.reading import Body

_SIGN_NAMES = {"%": "pct", "+": "plus", "-": "minus"}
_SIGN = re.compile(r"[%+]|-(?!\w)")
_MOST_CHOICES = 12
_PLAIN_NUMBER = re.compile(r"[-+]?(0|[1-9][\d,]*)(\.\d+)?")


def column_name_for(title: str) -> str:
    """`Grid shape (WxH)` is `Grid_shape_WxH`."""
    return "_".join(re.findall(r"[^\W_]+", title))


def guess_kind(cells: Sequence[object], is_item: Callable[[Key], bool]) -> Kind:
    """The narrowest type that reads every cell. It is only ever offered, never applied unseen."""
    blank = _column(Kind.WHOLE)
    texts = [show_value(cell).strip() for cell in cells if not is_empty(blank, cell)]
    distinct = set(texts)
    if not distinct:
        return Kind.TEXT
    # `007` and `T1` would read as numbers, and lose their spelling.
    for kind in [Kind.WHOLE, Kind.DECIMAL] if all(map(_PLAIN_NUMBER.fullmatch, distinct)) else [Kind.YES_NO]:
        if _reads_all(_column(kind), distinct):
            return kind
    if all(is_item(fold_key(text)) for text in distinct):
        return Kind.REFERENCE
    if any(re.search("[,|\n]", text) for text in distinct):
        entries = [entry.strip() for text in distinct for entry in re.split("[,|]", text)]
        return Kind.TEXT if any(len(entry.split()) > 1 for entry in entries) else Kind.LIST
    repeats = len(distinct) <= _MOST_CHOICES and len(texts) >= 3 * len(distinct) > 3
    return Kind.CHOICE if repeats else Kind.TEXT


def shaping_edits(header: Header, body: Body, is_item: Callable[[Key], bool]) -> tuple[list[Add], Corrections]:
    """The rows to add, and the corrections by which the sheet then fills them."""
    corrections = header.corrections
    edits, mapped = [], []
    for title, type_ in corrections.new_columns.items():
        if (heading := header.heading(title)) is None:
            continue
        cells = body.cells_under(heading)
        name = column_name_for(heading.title)
        values = {"name": name, "label": "" if name == heading.title else heading.title}
        values["type"] = type_ or guess_kind(cells, is_item).value
        if values["type"] == Kind.CHOICE:
            words = [show_value(cell).strip() for cell in cells if not is_empty(_column(Kind.WHOLE), cell)]
            values["choices"] = ", ".join(sorted({squash(word): word for word in reversed(words)}.values()))
        edits.append(Add(CUSTOM_COLUMNS.name, values))
        mapped.append((heading.title, name))
    words_meant = {name: dict(words) for name, words in corrections.words.items()}
    for column, table in ADDED_CHOICES.items():
        for word, counts_as in corrections.new_choices.get(column, {}).items():
            edits.append(Add(table.name, {"name": column_name_for(word), "counts_as": counts_as}))
            words_meant.setdefault(column, {})[word] = column_name_for(word)
    return edits, replace(corrections, columns=[*corrections.columns, *mapped], words=words_meant)


def names_for(titles: Iterable[str], snapshot: Snapshot) -> dict[str, str]:
    """By header. Beside `attack`, which keeps its own name, `attack(%)` is `attack_pct`."""
    made = {word: row.name for row in snapshot[CUSTOM_COLUMNS] for word in (row.label, row.name)}
    taken = {*RESERVED_NAMES, *map(squash, snapshot.tables[ITEMS.name].column_by_name)}
    names = {}
    for title in sorted(titles, key=lambda each: column_name_for(each) != each):
        signed = column_name_for(_SIGN.sub(lambda sign: f" {_SIGN_NAMES[sign[0]]} ", title))
        candidates = chain((column_name_for(title), signed), (f"{signed}_{number}" for number in count(2)))
        names[title] = made.get(title) or next(each for each in candidates if squash(each) not in taken)
        taken.add(squash(names[title]))
    return names


def takes_new_columns(table_name: str) -> bool:
    return table_name == ITEMS.name


def _column(kind: Kind) -> Column:
    return CustomColumn(name="guess", type=kind.value).as_column()


def _reads_all(column: Column, texts: set[str]) -> bool:
    try:
        for text in texts:
            read_value(column, text)
    except BadValue:
        return False
    return True
