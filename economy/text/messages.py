"""Sentences and names that are worded when they are shown, so that one cached result serves every language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from economy.text.particles import fill_in
from economy.text.short_numbers import shortened, use_units_of

_translate: Callable[[str], str] = str
_translate_plural: Callable[[str, str, int], str] = lambda one, many, count: one if count == 1 else many  # noqa: E731
_reads_english: Callable[[], bool] = lambda: True  # noqa: E731
_translate_into_all: Callable[[str], list[str]] = lambda template: [template]  # noqa: E731
_longest_name: ContextVar[int | None] = ContextVar("longest_name", default=None)


@contextmanager
def names_cut_to(length: int) -> Iterator[None]:
    """For a page, which has only so much room. Everywhere else a name is whole."""
    before = _longest_name.set(length)
    try:
        yield
    finally:
        _longest_name.reset(before)


def use_language(
    translate: Callable[[str], str],
    translate_plural: Callable[[str, str, int], str],
    reads_english: Callable[[], bool],
    translate_into_all: Callable[[str], list[str]],
) -> None:
    global _translate, _translate_plural, _reads_english, _translate_into_all
    use_units_of(reads_english)
    _translate_into_all = translate_into_all
    _translate, _translate_plural, _reads_english = translate, translate_plural, reads_english


class Phrase(ABC):
    """Text that depends on who reads it. Putting one in an f-string words it there and then."""

    __slots__ = ()

    @abstractmethod
    def __str__(self) -> str: ...


class Message(Phrase):
    """A gettext template with `{named}` holes. The catalogue collects every `Message("...")` literal."""

    __slots__ = ("params", "template")

    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params = params

    def __str__(self) -> str:
        return fill_in(_translate(self.template), shortened(self.params))

    def __repr__(self) -> str:
        return f"<Message {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.params) == (other.template, other.params)

    def __hash__(self) -> int:
        return hash(self.template)


class Plural(Message):
    """A message whose words agree with `count`: `Plural("{count:,} day", "{count:,} days", count=3)`."""

    __slots__ = ("count", "singular")

    def __init__(self, singular: str, plural: str, /, *, count: int, **params: object) -> None:
        super().__init__(plural, count=count, **params)
        self.singular = singular
        self.count = count

    def __str__(self) -> str:
        return fill_in(_translate_plural(self.singular, self.template, self.count), shortened(self.params))


@dataclass(frozen=True, slots=True)
class Name(Phrase):
    """What a team calls a row, with its id if one is given."""

    own: "Wording"
    english: str
    id: str = ""

    def __str__(self) -> str:
        name = self.english if self.english and _reads_english() else str(self.own)
        if self.id.lower() in ("", name.lower()):
            return _fitted(name)
        return str(Message("{name} ({id})", name=_fitted(name), id=_fitted(self.id)))


def _fitted(name: str) -> str:
    length = _longest_name.get()
    return excerpt(name, length) if length else name


@dataclass(frozen=True, slots=True)
class _Joined(Phrase):
    separator: str
    parts: tuple[object, ...]

    def __str__(self) -> str:
        return self.separator.join(map(str, self.parts))


# A user's own words are a plain str: they are never translated or formatted.
Wording = Phrase | str


class Explained(Exception):
    """Something that was asked cannot be done, for a reason that the person who asked can be shown."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def in_every_language(title: Wording) -> list[str]:
    """Whoever is reading, a table or column answers to each of these."""
    return _translate_into_all(title.template) if isinstance(title, Message) and not title.params else [str(title)]


def in_files(label: Wording, spelling: str) -> Name:
    """A table, column or choice, where a file has to name it. Downloads spell it in English; its label is read too."""
    return Name(label, spelling)


def joined(*parts: object, by: str = " ") -> Phrase:
    return _Joined(by, parts)


def excerpt(text: object, length: int = 60) -> str:
    """The start of a user's text, short enough to quote in a message."""
    whole = str(text).encode(errors="replace").decode()
    return whole if len(whole) <= length else whole[: length - 1] + "…"


def listing(names: Iterable[object], most: int = 5, by: str = ", ") -> Wording:
    """`a, b, c and 12 more`. With no names it is empty, and so false."""
    everything = list(names)
    shown = joined(*everything[:most], by=by) if everything else ""
    if len(everything) <= most:
        return shown
    return Message("{shown} and {count:,} more", shown=shown, count=len(everything) - most)
