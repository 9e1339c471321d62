"""What holds for a whole game, whichever modules are on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated
from zoneinfo import available_timezones

from economy.tables.columns import choice, text
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.lists import split_entries
from economy.text.messages import Message, excerpt, listing

if TYPE_CHECKING:
    from economy.tables.schema import Schema
    from economy.tables.snapshot import Snapshot

TIME_ZONE, TARGETS = "time_zone", "targets"
JSON, TYPESCRIPT, CSHARP, CSV, VECTORS = "json", "typescript", "csharp", "csv", "vectors"
IMAGES = "images"
EXPORT_TARGETS = {
    JSON: Message("The data and its JSON Schema. Every release has them."),
    TYPESCRIPT: Message("Typed constants, the shop’s functions, and a client for servers."),
    CSHARP: Message("For Unity: typed classes, the shop’s functions and a client, as a package."),
    CSV: Message("Each of your own tables as it came in, for the loader that the game has already."),
    VECTORS: Message("Calls of the shop’s functions with their right answers, for testing a port of your own."),
    IMAGES: Message("The files that the image cells name, in the folder images."),
}
_NAMES = (Choice(TIME_ZONE, Message("Time zone")), Choice(TARGETS, Message("Export targets")))


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime"})


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSetting(Row):
    name: Annotated[str, choice(Message("Setting"), _NAMES, key=True)]
    value: Annotated[str, text(Message("Value"))]

    def problems(self) -> Iterator[tuple[str, Message]]:
        if self.name == TIME_ZONE and self.value not in time_zones():
            yield "value", Message("“{name}” is not a time zone, such as Asia/Seoul or UTC.", name=excerpt(self.value))
        if self.name == TARGETS:
            for word in (word for word in split_entries(self.value.lower()) if word not in EXPORT_TARGETS):
                allowed = listing(EXPORT_TARGETS)
                yield "value", Message("“{value}” is not one of: {allowed}.", value=excerpt(word), allowed=allowed)


class _Zone:
    def applied(self, schema: "Schema", rows: Iterable[GameSetting]) -> "Schema":
        zones = (row.value for row in rows if row.name == TIME_ZONE and row.value in time_zones())
        return replace(schema, time_zone=next(zones, schema.time_zone))


GAME_SETTINGS = Table(
    "game_settings",
    GameSetting,
    Message("Game settings"),
    about=Message("The game's time zone and export targets. Without a row here, the time zone is the site's."),
    defines=_Zone(),
)


def targets_of(snapshot: "Snapshot") -> tuple[str, ...]:
    """Those that the game's releases hold. A channel serves shop-data.json, so that is always among them."""
    row = snapshot[GAME_SETTINGS].find(TARGETS)
    chosen = {JSON, *(split_entries(row.value.lower()) if row else [TYPESCRIPT])}
    return tuple(name for name in EXPORT_TARGETS if name in chosen)
