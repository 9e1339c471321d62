"""Sentences that are worded when they are shown, so that one cached result serves every language."""

from collections.abc import Callable, Iterable

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


class Message:
    """A gettext template with `{named}` holes. The catalogue collects every `Message("...")` literal."""

    __slots__ = ("params", "template")

    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params = params

    def __str__(self) -> str:
        return _translate(self.template).format(**self.params)

    def __repr__(self) -> str:
        return f"<Message {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.template, self.params) == (other.template, other.params)

    def __hash__(self) -> int:
        return hash(self.template)


# A user's own words are a plain str: they are never translated or formatted.
Wording = Message | str


def excerpt(text: object, length: int = 60) -> str:
    """The start of a user's text, short enough to quote in a message."""
    whole = str(text).encode(errors="replace").decode()
    return whole if len(whole) <= length else whole[: length - 1] + "…"


def listing(names: Iterable[object], most: int = 5) -> Wording:
    """`a, b, c and 12 more`."""
    everything = list(names)
    shown = ", ".join(str(name) for name in everything[:most])
    if len(everything) <= most:
        return shown
    return Message("{shown} and {count:,} more", shown=shown, count=len(everything) - most)
