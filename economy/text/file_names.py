"""Titles as the names of files and sheets: safe on every system, and distinct however it folds case."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|^\.|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?=\.|$)", re.IGNORECASE)
_MOST_BYTES = 200
_LONGEST_SHEET_NAME = 31
# Excel keeps this sheet name for itself.
_EXCELS_OWN = "History"


def file_stems(titles: Sequence[str]) -> list[str]:
    def stem(title: str, ending: str) -> str:
        safe = _UNSAFE.sub("_", title.encode()[:_MOST_BYTES].decode(errors="ignore"))
        return f"_{safe}{ending}" if _WINDOWS_DEVICE.match(safe) else safe + ending

    return _distinct(titles, stem)


def sheet_names(table_names: Sequence[str]) -> list[str]:
    def name(table_name: str, ending: str) -> str:
        return table_name[: _LONGEST_SHEET_NAME - len(ending)] + ending

    return _distinct(table_names, name, taken=[_EXCELS_OWN])


def _distinct(titles: Sequence[str], fitted: Callable[[str, str], str], taken: Iterable[str] = ()) -> list[str]:
    """A title that needs no change chooses first."""
    used = set(map(_folded, taken))
    names = [""] * len(titles)
    for at, title in sorted(enumerate(titles), key=lambda each: fitted(each[1], "") != each[1]):
        candidates = (fitted(title, ending) for ending in chain([""], (f"_{number}" for number in count(2))))
        names[at] = next(name for name in candidates if _folded(name) not in used)
        used.add(_folded(names[at]))
    return names


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
