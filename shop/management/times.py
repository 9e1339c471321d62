"""--at and --player: the game at a time, in the place of the tables as they are edited."""

from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from economy.tables.snapshot import Snapshot
from economy.tables.timing import game_at
from economy.text.dates import read_moment
from economy.text.numbers import BadValue
from shop.management.base import WrongCall


def add_time_arguments(parser: ArgumentParser, *, player: bool = True) -> None:
    parser.add_argument("--at", metavar="TIME", help="with the events that hold then; by default in the game's zone")
    if player:
        parser.add_argument("--player", metavar="ID", help="with --at: also the tests that this player is in")


@dataclass(frozen=True)
class AskedTime:
    at: str | None
    player: str | None

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> Self:
        if options["at"] is None and options.get("player") is not None:
            raise WrongCall("--player needs --at, since a test holds only for a time.")
        return cls(options["at"], options.get("player"))

    def moment(self, snapshot: Snapshot) -> datetime | None:
        try:
            return None if self.at is None else read_moment(self.at, snapshot.time_zone)
        except BadValue as bad:
            raise WrongCall(f"--at: {bad.message}") from bad

    def game(self, snapshot: Snapshot) -> Snapshot:
        return game_at(snapshot, self.moment(snapshot), self.player)
