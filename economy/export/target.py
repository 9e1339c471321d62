"""A target is a list of files. Each of them is written from the same `Export`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from economy.export.constants import Constant
from economy.export.contents import constants_of
from economy.tables.data_types import Record
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message


@dataclass(frozen=True)
class Export:
    snapshot: Snapshot

    @cached_property
    def constants(self) -> Sequence[Constant]:
        return list(constants_of(self.snapshot))

    @property
    def type(self) -> Record:
        """The root of the tree."""
        return Record({constant.name: constant.field for constant in self.constants})


@dataclass(frozen=True)
class File:
    name: str
    about: Message
    write: Callable[[Export], str]
