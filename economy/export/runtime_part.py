"""The functions that a module gives the game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Runtime:
    """A module's part. For the prefix `Fishing`, its sources declare `function createFishingFunctions(data)` and the
    interfaces `FishingData` (the constants that it reads) and `FishingFunctions`, both generic in `Item`."""

    prefix: str
    # Paths under economy/.
    sources: tuple[str, ...]
    # The members of `FishingFunctions`, with spaces between.
    functions: str


@dataclass(frozen=True)
class DataFunctions:
    """A module's part: sources that export functions of the data itself. They are there while it is off too, since a
    server may be sent a release that has it on."""

    sources: tuple[str, ...]
    # The names of the tables that they read, which the client therefore gets whole.
    reads: tuple[str, ...] = ()
