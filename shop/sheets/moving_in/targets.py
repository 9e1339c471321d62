"""Which table a column refers to: the one that its header names, if nearly all of its values are that one's keys."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

# What games write for no row at all.
NO_ROW = ("0", "-1")

_NEARLY_ALL = 0.9
_MOST_SUGGESTED = 3
# Korean and Chinese are written without gaps, so each letter counts as a word.
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+s?(?![a-z])|[^\W\d_]")
_ID_WORDS = ("id", "key", "code", "idx", "index", "no", "ref", "uid", "아 이 디", "번 호", "코 드", "키", "编 号")
_LIST_WORDS = ("list", "array", "목 록")
_TABLE_WORDS = ("table", "tbl", "tb", "data", "info", "config", "cfg", "master", "db", "def", "테 이 블", "表")
_OWN_ROW = re.compile("parent|next|prev|base|root|requir|evol|upgrade|부 모|다 음|이 전|선 행")
_PLURAL = re.compile(r"(?:(?<=ss)|(?<=x)|(?<=ch)|(?<=sh)|(?<=[^o]us)|(?<=o))es$|(?<![su])s$")


@dataclass(frozen=True)
class Target:
    """A table with a key of one column."""

    name: str
    title: str
    key_header: str
    # As a cell would spell them.
    keys: Collection[str]
    has_whole_key: bool

    @cached_property
    def subject(self) -> str:
        """What its rows are: `hero skill`, for `HeroSkillTable`."""
        title = _words(self.title.rpartition("/")[2])
        for word in _TABLE_WORDS:
            title = title.removesuffix(f" {word}").removeprefix(f"{word} ")
        return title

    @cached_property
    def exact_words(self) -> tuple[str, str]:
        """A header in one case, such as `heroskillid`, shows no words."""
        return (letters := self.subject.replace(" ", "")), f"{letters}id"

    @cached_property
    def key_subject(self) -> str:
        subject, is_id = _subject(self.key_header)
        return subject if is_id else ""


@dataclass
class Found:
    target: Target | None = None
    # The values that are none of its keys.
    missing: list[str] = field(default_factory=list)
    suggested: list[Target] = field(default_factory=list)


def find_reference(
    header: str, values: Counter[str], table: str, targets: Sequence[Target], *, numbers: bool, is_key: bool
) -> Found:
    """For a column of `table`. With `is_key`, it is that table's whole key."""
    subject, is_id = _subject(header)
    meant = Counter({value: count for value, count in values.items() if value not in NO_ROW})
    if is_key and any(each.name == table and f" {each.subject}".endswith(f" {subject}") for each in targets):
        return Found()
    others = [each for each in targets if each.name != table or (is_id and not is_key)]
    # `max_level` is a number, though there is a table of levels.
    loosely = not is_key and (is_id or not numbers)
    closeness = {each.name: _closeness(subject, each, loosely=loosely) for each in others}
    named = sorted((each for each in others if closeness[each.name]), key=lambda each: -closeness[each.name])
    for target in named:
        if (meant or any(value in target.keys for value in values)) and _nearly_all(meant, target.keys):
            return Found(target, [value for value in values if value not in target.keys])
    if is_key or len(meant) < 2 or not (is_id or not numbers or all(map(_is_telling, meant))):
        return Found()
    possible = (each for each in targets if each.name != table or _OWN_ROW.search(subject))
    first = next(iter(meant))
    fitting = [each for each in possible if first in each.keys and all(value in each.keys for value in meant)]
    if numbers and not all(map(_is_telling, meant)) and len(fitting) > 1:
        return Found()
    return Found(suggested=sorted(fitting, key=lambda each: len(each.keys))[:_MOST_SUGGESTED])


def _words(text: str) -> str:
    """In lower case and in the singular, with one space between."""
    words = (word.lower() for word in _WORD.findall(text))
    return " ".join(_PLURAL.sub("", re.sub("(?<=..)ies$", "y", word)) or word for word in words)


def _subject(header: str) -> tuple[str, bool]:
    """`rewardItemId2` is about a `reward item`, and says that it holds an id."""
    words = _without_last(_words(re.sub(r"\(.*\)", "", header)), _LIST_WORDS)
    subject = _without_last(words, _ID_WORDS)
    return subject, subject != words


def _without_last(words: str, endings: Iterable[str]) -> str:
    return next((words[: -len(each)].rstrip() for each in endings if f" {words}".endswith(f" {each}")), words)


def _closeness(subject: str, target: Target, *, loosely: bool) -> int:
    """0 when the header does not name the table."""
    if not subject:
        return 0
    if subject.replace(" ", "") in target.exact_words:
        return 1000
    if not loosely:
        return 0
    for each in (target.subject, target.key_subject):
        if each and subject.endswith(each) and f" {subject}".endswith(f" {each}"):
            return 10 + 2 * len(each) + (each == target.subject)
    return int(target.subject.endswith(f" {subject}"))


def _nearly_all(values: Counter[str], keys: Collection[str]) -> bool:
    found = [count for value, count in values.items() if value in keys]
    most = len(found) * 2 > len(values) or not values
    return most and max(len(found) - _NEARLY_ALL * len(values), sum(found) - _NEARLY_ALL * values.total()) >= 0


def _is_telling(number: str) -> bool:
    """Small and round numbers fit some table's keys by chance."""
    return len(number) > 3 and not number.endswith("00")
