"""What the game gets is constants, each with a name, a value and a type. A module may make some of its own."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from economy.export.json_text import laid_out
from economy.tables import data_types as types
from economy.tables.module import ALWAYS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table

FORMAT_VERSIONS = (1, 2)

# From the whole of shop-data.json to the names and entries of tables. It raises `Explained` for bad data.
Reader = Callable[[Mapping[str, Any]], Iterable[tuple[str, object]]]


@dataclass(frozen=True)
class Constant:
    name: str
    value: object
    field: types.Field
    # The module with which it is always exported.
    module: str = ALWAYS
    # Then it is promised to keep its literal type, and no release lacks it while its module is on.
    in_first_version: bool = False

    @property
    def json(self) -> str:
        return b"".join(laid_out(self.value)).decode()


@dataclass(frozen=True)
class FirstVersion:
    """A module's part: the tables whose constants 1.0.0 exported. Never add to them."""

    tables: tuple[Table[Row], ...]


@dataclass(frozen=True)
class SecondFormat:
    """A module's part: whether the data uses something that a runtime for `formatVersion` 1 would answer wrongly."""

    needed: Callable[[Snapshot], bool]


@dataclass(frozen=True)
class Constants:
    """A module's part, where the game holds some of its tables in another form than rows."""

    instead_of: tuple[Table[Row], ...]
    make: Callable[[Snapshot], Iterable[Constant]]
    # For an import, by the name of each constant. None where nothing is read from it alone.
    readers: Mapping[str, Reader | None]
    versions: tuple[Constant, ...] = ()
    # The uids of rows that it leaves out, which an import of the file therefore does not delete.
    withheld: Callable[[Snapshot], Collection[str]] = lambda snapshot: ()


@dataclass(frozen=True)
class WorkedOut:
    """A module's part: a JSON value that rests on what is not exported, such as formulas. `pull` is sent it."""

    name: str
    compute: Callable[[Snapshot], Any]

    def __call__(self, snapshot: Snapshot) -> Any:
        sent = snapshot.declared.worked_out
        return sent[self.name] if self.name in sent else self.compute(snapshot)
