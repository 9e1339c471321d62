"""What holds for a whole game, whichever modules are on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Annotated
from zoneinfo import available_timezones

from economy.tables.columns import choice, text
from economy.tables.table import Row, Table
from economy.tables.values import Choice
from economy.text.messages import Message, excerpt

if TYPE_CHECKING:
    from economy.tables.schema import Schema

TIME_ZONE, TARGETS = "time_zone", "targets"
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
