"""The calendar of a shop-data.json, for the rules. Where formulas followed its events, only its patches tell how."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Any

from economy.checks import Finding
from economy.checks.validation import TimedRules, found_by_rules
from economy.modules.calendar.causes import News, by_cause, news_among
from economy.modules.calendar.export import PATCHES, PATCHES_NAME
from economy.modules.calendar.json_differences import Difference, with_differences
from economy.modules.calendar.layers import laid
from economy.modules.calendar.occasions import window_at, within
from economy.modules.calendar.periods import Combination, combinations_among
from economy.modules.calendar.rules import too_many_combinations
from economy.modules.calendar.shares import holding
from economy.modules.calendar.stacking import stacked_changes
from economy.modules.calendar.tables import EVENTS, NAME
from economy.tables.snapshot import Snapshot
from economy.tables.timing import Timing
from economy.text.messages import Explained, Message

_DAMAGED = Message("{name} does not fit the rest of the file.", name=PATCHES_NAME)


def with_calendar_of(snapshot: Snapshot, document: Mapping[str, Any], read: Callable[[Any], Snapshot]) -> Snapshot:
    """`snapshot` is `read(document)`. This and its checks raise Explained for damaged patches."""
    if NAME not in snapshot.modules or document.get(PATCHES_NAME, []) == PATCHES(snapshot):
        return snapshot
    calendar = _FileCalendar(document, read)
    parts = (Timing(calendar.game_at, lambda _: True), TimedRules(calendar.findings))
    modules = {**snapshot.declared.modules, NAME: replace(snapshot.declared.modules[NAME], parts=parts)}
    return Snapshot(replace(snapshot.declared, modules=modules), snapshot.by_table)


class _FileCalendar:
    """It reads the whole file again for each combination, as the game would get it."""

    def __init__(self, document: Mapping[str, Any], read: Callable[[Any], Snapshot]) -> None:
        self._document, self._read, self._patches = document, read, document.get(PATCHES_NAME, [])
        try:
            self._named = {each for patch in self._patches for each in patch["events"]}
        except (LookupError, TypeError) as error:
            raise Explained(_DAMAGED) from error

    def game_at(self, snapshot: Snapshot, time: datetime, player: str | None) -> Snapshot:
        return self._game(self._differences(event.id for event in holding(snapshot[EVENTS], time, player)))

    def findings(self, snapshot: Snapshot, time: datetime, onward: bool) -> list[Finding]:
        every = combinations_among(event for event in snapshot[EVENTS] if event.id in self._named)
        window = window_at(snapshot, time, onward=onward)
        if crowding := too_many_combinations(snapshot, every, window):
            return [crowding]
        news_with = cache(lambda differences: news_among(snapshot, found_by_rules(self._game(differences))))

        def news_in(ids: Combination) -> News:
            """The patches are right only for combinations that a player can be in."""
            return news_with(self._differences(ids)) if ids in every.periods else {}

        return [*stacked_changes(snapshot, window), *by_cause(snapshot, within(window, every), news_in)]

    def _differences(self, ids: Iterable[str]) -> frozenset[Difference]:
        try:
            return frozenset(laid(self._patches, frozenset(ids)).items())
        except (LookupError, TypeError) as error:
            raise Explained(_DAMAGED) from error

    def _game(self, differences: frozenset[Difference]) -> Snapshot:
        try:
            document = with_differences(json.loads(json.dumps(self._document)), differences)
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise Explained(_DAMAGED) from error
        return self._read(document)
