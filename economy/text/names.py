"""What a sentence is about is a `mention`, with its id; anything else is just its name."""

from typing import Protocol

from economy.text.messages import Name


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def name_en(self) -> str: ...


def name_of(row: Named) -> Name:
    return Name(row.name, row.name_en)


def mention(row: Named) -> Name:
    return Name(row.name, row.name_en, row.id)
