"""The words by which a file may name a table or a column: in either language, whoever is reading."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation

from economy.modules import built_in_schema
from economy.tables.columns import Column, squash
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.text.messages import Wording

# What designers write, beside the labels that the pages show.
_OTHER_WORDS = {
    "id": ("아이템 ID", "item id"),
    "item": ("id", "아이디", "아이템 ID", "item id"),
    "name": ("아이템명", "아이템 이름", "item name", "명칭"),
    "name_en": ("영문명",),
    "category": ("카테고리", "종류"),
    "rarity": ("등급", "레어도"),
    "shop_pool": ("상점 풀",),
    "stack_size": ("중첩 수",),
    "biome": ("바이옴 ID", "biome id"),
    # Not 배율 alone, under which 2 would mean 200%.
    "percent": ("배율(%)", "비율(%)"),
    "star": ("★",),
    "gold": ("단가", "가격", "price"),
    "cost": ("이 단계 비용",),
    "note": ("비고",),
    "on": ("enabled", "사용"),
}
_BRACKETED = re.compile(r"(.+?)[(\[:](.*?)[)\]]?")
_UNITS = frozenset({"g", "gold", "골드", "ochl", "오클", "%", "h", "★", "필수", "required", "int", "string", "bool"})
# Words in their own right, which game tables use as headers, though each is a slip or two away from one of ours.
_NO_SLIPS = frozenset(
    """
    affect auction bank bind bold bond brand cast city coast cold confirmed counter counters county current descriptor
    faction face fame find game goal good grounding hand height host inscription king land line lone lost mind mode
    modulo mount node opacity opposition page pack place plane plot portion positive post potion prime prize race
    rest preset rewards sale same season security shot soot space spot stake stale start stat state stay stem stop tame
    tile timer tire trace trick truck unity valve vote wand wind
    namecn namees namevn
    간격 비율 비중 단가 이동 설정 수명 수령 시작 시각 유령 조합 효율 출력 가중 용도 선택
    """.split()  # noqa: SIM905
)
_OVERRIDES = "overrides"
_DIGITS = re.compile(r"\d+")
_LONGEST_WORD = 300


def word_of(cell: object) -> str:
    """Without regard to case, spacing, width or invisible marks."""
    text = unicodedata.normalize("NFKC", show_value(cell)[:_LONGEST_WORD])
    return squash(text.replace("\ufeff", "").replace("\u200b", ""))


def _in_every_language(wording: Wording) -> list[str]:
    words = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            words.append(word_of(str(wording)))
    # The game's design calls a currency 화폐, and most other teams 재화.
    return [*words, *(word.replace("화폐", "재화") for word in words if "화폐" in word)]


class ColumnWords:
    def __init__(self, table: Table[Row]) -> None:
        # Word -> (rank, column). Of two headers for one column, the other word gives way to the name or label.
        self._known: dict[str, tuple[int, Column]] = {}
        for column in table.columns:
            self._known.setdefault(word_of(column.name), (0, column))
        for column in table.columns:
            for word in _in_every_language(column.label):
                self._known.setdefault(word, (0, column))
        for column in table.columns:
            for word in () if column.custom else _OTHER_WORDS.get(column.name, ()):
                self._known.setdefault(word_of(word), (1, column))
        # A team's `ATK` and `ATK-` are one word, and are told apart as they are spelt.
        labelled = {str(column.label): column for column in reversed(table.columns) if column.custom}
        own = {label: column for label, column in labelled.items() if self._known[word_of(label)][1].custom}
        self._by_name = own | table.column_by_name
        # Hangul is compared letter by letter, not syllable by syllable.
        self._spellings = [
            (word, unicodedata.normalize("NFD", word), column)
            for word, (rank, column) in self._known.items()
            if not rank
        ]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def ranked(self, header: object) -> tuple[int, Column] | None:
        if isinstance(header, str) and header in self._by_name:
            return 0, self._by_name[header]
        word = word_of(header).strip("*")
        if found := self._known.get(word):
            return None if found[1].custom and str(header).rstrip().endswith("-") else found
        # `가격(G)` and `가격 (price)`, but not `price (old)`.
        if (parts := _BRACKETED.fullmatch(word)) and (outer := self._known.get(parts[1])):
            inner = self._known.get(parts[2])
            # A team may well have `attack` and `attack(%)`.
            is_unit = parts[2] in _UNITS and not (parts[2] == "%" and outer[1].custom)
            if is_unit or (inner and inner[1] is outer[1]):
                return outer
        return None

    def column(self, header: object) -> Column | None:
        found = self.ranked(header)
        return found[1] if found else None

    def nearly(self, header: object, among: Iterable[Column]) -> Column | None:
        """The column that this header is a slip or two away from."""
        names = {column.name for column in among}
        word = word_of(header)
        if word in _NO_SLIPS:
            return None
        parts = _BRACKETED.fullmatch(word)
        letters = unicodedata.normalize("NFD", word)
        used = set(letters)
        for most in (1, 2):
            for known, spelt, column in self._spellings:
                # Each slip brings in at most one letter, which rules out nearly every word at once.
                likely = len(spelt) >= 4 * most and len(used.difference(spelt)) <= most
                close = (parts and parts[1] == known) or (likely and _within(letters, spelt, most))
                if close and column.name in names and not _numbered_alike(word, known):
                    return column
        return None


def _numbered_alike(first: str, second: str) -> bool:
    """`item2` is no slip for `item1`."""
    return first != second and _DIGITS.sub("0", first) == _DIGITS.sub("0", second)


def _within(first: str, second: str, slips: int) -> bool:
    """Whether this many letters added, dropped, changed or swapped turn one word into the other."""
    if abs(len(first) - len(second)) > slips:
        return False
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    if not first or not second:
        return True
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return slips > 0 and any(_within(*rest, slips - 1) for rest in rests)


@lru_cache(maxsize=64)
def column_words(table: Table[Row]) -> ColumnWords:
    return ColumnWords(table)


def known_as(table: Table[Row], column: Column) -> str:
    """The name that is made of 공격력 is `gonggyeoglyeog`, which nobody would recognise."""
    if table.own and column.custom and not (label := str(column.label)).isascii():
        shared = sum(str(each.label) == label for each in table.columns) > 1
        if not shared and column_words(table).column(label) is column:
            return label
    return column.name


def overrides_header(table: Table[Row]) -> str:
    """Over the names of each row's overridden columns. A team's own column may have the usual one."""
    return f"{_OVERRIDES} (formulas)" if column_words(table).column(_OVERRIDES) else _OVERRIDES


@cache
def any_column_words() -> frozenset[str]:
    return frozenset(word for table in built_in_schema().tables.values() for word in column_words(table))


@cache
def _tables_by_word() -> dict[str, str]:
    return {
        word: table.name
        for table in built_in_schema().tables.values()
        for word in (word_of(table.name), word_of(table.constant.rpartition(".")[2]), *_in_every_language(table.title))
        if word
    }


def table_named(sheet_name: str) -> str | None:
    """The table that a sheet is named after, by its name, its title or the game's constant."""
    return _tables_by_word().get(word_of(sheet_name))
