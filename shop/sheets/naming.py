"""Names that are fit for code, made from titles and headers."""

import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from anyascii import anyascii
from openpyxl.utils import get_column_letter

from economy.changes.definition_integrity import table_name_fault
from economy.tables.columns import squash
from economy.tables.definitions import RESERVED_IN_OWN_TABLES, RESERVED_NAMES
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE

_LONGEST_NAME = 60
_SIGN_NAMES = {"%": "pct", "+": "plus", "-": "minus"}
_SIGN = re.compile(r"[%+]|-(?!\w)")
_NEW_WORD = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# Those of Python, TypeScript and C#.
_KEYWORDS = frozenset(keyword.kwlist) | frozenset(
    """
    abstract arguments base bool byte case catch char checked const constructor debugger decimal default delegate
    delete do double enum eval event explicit export extends extern false fixed float foreach function goto implements
    implicit instanceof int interface internal let lock long namespace new null object operator out override package
    params private protected public readonly ref sbyte sealed short sizeof stackalloc static string struct super switch
    this throw true typeof uint ulong unchecked unsafe ushort using var virtual void volatile
    """.split()  # noqa: SIM905
)


def column_name_for(title: str) -> str:
    """`Grid shape (WxH)` is `Grid_shape_WxH`."""
    return "_".join(re.findall(r"[^\W_]+", title))


def custom_column_names(titles: Sequence[str], taken: Iterable[str]) -> list[str]:
    """They keep their own script. Beside `attack`, which keeps its own name, `attack(%)` is `attack_pct`."""
    return _distinct(titles, taken, lambda at: (column_name_for(titles[at]), column_name_for(_signed(titles[at]))))


def own_column_names(headers: Sequence[str], taken: Iterable[str] = (), indexes: Sequence[int] = ()) -> list[str]:
    """`class` is `class_`, `note` is `own_note`, `공격` is `gonggyeog`, and the third without a header `column_c`."""
    built_in = {*map(squash, RESERVED_IN_OWN_TABLES), *PROVENANCE}

    def candidates(at: int) -> Iterator[str]:
        letter = get_column_letter((indexes[at] if indexes else at) + 1).lower()
        for title in (headers[at], _signed(headers[at])):
            name = _for_code(title, "column") or f"column_{letter}"
            yield f"own_{name}" if squash(name) in built_in else name

    return _distinct(headers, taken, candidates)


def table_names(titles: Sequence[str], snapshot: Snapshot) -> list[str]:
    """`HeroSkills` is `hero_skills`, and `items` is `own_items`."""

    def candidates(at: int) -> Iterator[str]:
        name = _for_code(_NEW_WORD.sub(" ", titles[at]).lower(), "table") or "table"
        yield f"own_{name}" if table_name_fault(snapshot.declared, name) else name

    return _distinct(titles, snapshot.tables, candidates)


def _signed(title: str) -> str:
    return _SIGN.sub(lambda sign: f" {_SIGN_NAMES[sign[0]]} ", title)


def _for_code(title: str, before_a_digit: str) -> str:
    spelt = _NOT_ASCII.sub(lambda found: anyascii(found[0]).lower(), title[: 2 * _LONGEST_NAME])
    name = column_name_for(spelt)[:_LONGEST_NAME].rstrip("_")
    return f"{before_a_digit}_{name}" if name[:1].isdigit() else f"{name}_" if name in _KEYWORDS else name


def _distinct(titles: Sequence[str], taken: Iterable[str], candidates: Callable[[int], Iterable[str]]) -> list[str]:
    """Each title's first candidate that is free, else its last with a number. A title that is a name chooses first."""
    used = set(map(squash, (*RESERVED_NAMES, *taken)))
    names = [[*candidates(at)] for at in range(len(titles))]
    chosen = [""] * len(titles)
    for at in sorted(range(len(titles)), key=lambda at: names[at][0] != titles[at]):
        numbered = (f"{names[at][-1].rstrip('_')}_{number}" for number in count(2))
        chosen[at] = next(name for each in (names[at], numbered) for name in each if squash(name) not in used)
        used.add(squash(chosen[at]))
    return chosen
