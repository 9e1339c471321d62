"""How a file spells one column: its mark for none, its words for yes and no, and its forms."""

import re
from collections.abc import Collection, Sequence
from datetime import date

from economy.tables.column_types import ColumnType, NumberType, Spelling, TextType
from economy.text.date_forms import date_form_of
from economy.text.lists import ListForm
from shop.sheets.column_cells import ColumnCells
from shop.sheets.number_signs import Signed, signs_of

_YES_AND_NO = (
    ("true", "false"), ("y", "n"), ("yes", "no"), ("o", "x"), ("○", "×"), ("⭕", "❌"), ("✅", "❌"), ("✔", "✖"),
    ("✓", "✗"), ("예", "아니오"), ("예", "아니요"), ("네", "아니오"), ("네", "아니요"), ("참", "거짓"),
)  # fmt: skip
_BRACKETS = (("[", "]"), ("{", "}"), ("(", ")"))
# The first that the cells hold parts their entries, so `iron,2|wood,3` has two.
_SEPARATORS = ("|", ";", ",", "/")
_FRACTION = {".": re.compile(r"\.(\d+)"), ",": re.compile(r",(\d+)")}
_GROUP = {".": re.compile(r"\d,\d{3}"), ",": re.compile(r"\d\.\d{3}")}


def spelling_of(column: ColumnCells, cell: type[ColumnType], single: type[ColumnType]) -> Spelling:
    """For cells of this type, whose single values are of that one."""
    form = list_form_of(column.words) if cell.is_list else ""
    words = entries_of(column.words, form) if form else column.words
    yes, no = (yes_and_no(words, ones=True) or ("", "")) if single.is_tick else ("", "")
    dates = [each for each in column.distinct.values() if isinstance(each, date)] if single.takes_dates else ()
    return Spelling(
        none_mark=next(iter(column.none_marks), "") if cell is not TextType else "",
        yes_word=yes,
        no_word=no,
        number_form=_number_form(signs_of(words, column.mark)) if issubclass(single, NumberType) else "",
        list_form=form,
        date_form=date_form_of(dates or words) or "" if single.takes_dates else "",
    )


def yes_and_no(words: Collection[str], *, ones: bool = False) -> tuple[str, str] | None:
    """One word for each. `X` alone may be a tick, `X` beside `Y` an axis, and 1 a number unless `ones` says not."""
    said = {word.lower().removesuffix("\ufe0f"): word for word in words}
    if said.keys() == {"false"}:
        return {"false": "true", "False": "True"}.get(said["false"], "TRUE"), said["false"]
    if ones and said.keys() <= {"1", "0"}:
        return "1", said.get("0", "")
    pairs = ((said[yes], said.get(no, "")) for yes, no in _YES_AND_NO if yes in said and said.keys() <= {yes, no})
    return next(pairs, None)


def list_form_of(words: Sequence[str]) -> str:
    """Empty where no cell has several entries or brackets."""
    opening, closing = next(
        (each for each in _BRACKETS if all((word[0], word[-1]) == each for word in words)), ("", "")
    )
    joined = "\n".join(words)
    separator = next((each for each in _SEPARATORS if each in joined), "," if opening else "")
    if not words or not separator:
        return ""
    if not opening and all(word.endswith(separator) for word in words):
        closing = separator
    elif separator in joined and joined.count(separator) == joined.count(f"{separator} "):
        separator += " "
    quote = '"' * (bool(opening) and all(word[1] == word[-2] == '"' for word in words))
    return f"{opening}{quote}a{quote}{separator}{quote}b{quote}{closing}"


def entries_of(words: Sequence[str], list_form: str) -> list[str]:
    """Each distinct one."""
    form = ListForm.shown_by(list_form)
    assert form
    return [*dict.fromkeys(entry for word in words for entry in form.split(word, commas=False) or ())]


def form_with_signs(words: Sequence[str]) -> str:
    """The form without which `$4.99` or `15%` is no number. Empty for numbers that need none."""
    signed = signs_of(words, ".")
    return _number_form(signed) if signed.prefix or signed.suffix else ""


def _number_form(signed: Signed) -> str:
    words, point = signed.words, signed.mark or "."
    if not (signed.prefix or signed.suffix or re.search("[.,]", "".join(words))):
        return "1234,5" if point == "," else ""
    grouped = any(map(_GROUP[point].search, words)) and not any(re.match(r"-?\d{4}", word) for word in words)
    fractions = [found[1] if (found := _FRACTION[point].search(word)) else "" for word in words]
    places = min(map(len, fractions))
    # Prices such as $4.99 have cents, though none of them shows a 0 there.
    if not signed.is_money and not any(len(each) == places and each.endswith("0") for each in fractions):
        places = 0
    fraction = "0" if places == 1 else "5".ljust(places, "0")
    form = f"{signed.prefix}1{({'.': ',', ',': '.'}[point]) * grouped}234{point}{fraction}{signed.suffix}"
    return "" if form == "1234.5" else form
