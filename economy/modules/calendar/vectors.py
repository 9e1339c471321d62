"""Calls of the calendar's functions around the events' starts and ends, with their answers."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from economy.export.contents import constants_of
from economy.export.json_text import EncodedRows
from economy.export.vectors import Case, Dice, Vectors
from economy.modules.calendar.export import PATCHES
from economy.modules.calendar.sent_rows import game_during
from economy.modules.calendar.shares import holding, is_in
from economy.modules.calendar.tables import EVENTS
from economy.tables.snapshot import Snapshot

_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not (events := snapshot[EVENTS]):
        return
    event, patches = dice.pick(events), PATCHES(snapshot)
    time = dice.pick([event.start, event.end or event.start]) + dice.between(-1, 1) * _MILLISECOND
    now, player = _milliseconds(time), dice.pick([None, str(dice.next_word()), f"플레이어{dice.between(1, 99)}"])
    yield Case("eventsAt", [now, player], [each.id for each in holding(events, time, player)])
    changing = {name for patch in patches for name in patch["events"]}
    own = (each for each in events if each.id in changing and is_in(each, player))
    turns = (_milliseconds(turn) for each in own for turn in (each.start, each.end) if turn)
    yield Case("nextChange", [now, player], min((turn for turn in turns if turn > now), default=None))
    if paths := [patch["path"] for patch in patches if event.id in patch["events"] and len(patch["path"]) > 1]:
        name, member, *_ = dice.pick(paths)
        yield Case("dataAt", [now, player, name, member], _member(game_during(snapshot, time, player), name, member))


def _milliseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MILLISECOND


def _member(snapshot: Snapshot, name: str, member: str) -> object:
    """One row stands for the whole data, which would make every case as long as the export."""
    value = next(constant.value for constant in constants_of(snapshot) if constant.name == name)
    if isinstance(value, dict):
        return value.get(member)
    assert isinstance(value, list)
    if int(member) >= len(value):
        return None
    return json.loads(value[int(member)]) if isinstance(value, EncodedRows) else value[int(member)]


VECTORS = Vectors(_cases)
