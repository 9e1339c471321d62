"""The game at a time on a build machine. It has no formulas, so it is sent the cells that the events lead to."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Any

from economy.changes.diff import RowChange
from economy.export.constants import WorkedOut
from economy.export.exported_part import exported_tables
from economy.export.json_text import literal
from economy.modules.calendar.applying import departure, stack_of, with_events
from economy.modules.calendar.export import CHANGES, PATCHES
from economy.modules.calendar.json_differences import Difference
from economy.modules.calendar.layers import Patch, laid, patches_for
from economy.modules.calendar.periods import Combination, combinations_of
from economy.modules.calendar.shares import holding
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row


def game_during(snapshot: Snapshot, time: datetime, player: str | None = None) -> Snapshot:
    ids = frozenset(event.id for event in holding(snapshot[EVENTS], time, player))
    return _as_sent(snapshot, ids) if ROWS.name in snapshot.declared.worked_out else with_events(snapshot, ids)


def has_changes(snapshot: Snapshot) -> bool:
    return bool(snapshot[EVENT_CHANGES] or snapshot.declared.worked_out.get(ROWS.name))


def _row_patches(snapshot: Snapshot) -> list[Patch]:
    """Their paths are a table, a row's place in it, and a column."""
    places = cache(lambda name: {uid: str(place) for place, uid in enumerate(snapshot.rows(name).uids)})
    tables = exported_tables(snapshot)

    def cells(ids: Combination) -> Iterator[Difference]:
        rows = departure(snapshot, stack_of(snapshot, ids)).rows
        for table in tables:
            for uid, row in rows.get(table.name, {}).items():
                at = (table.name, places(table.name).get(uid, uid))
                if row is None:
                    yield at, None
                    continue
                changed = RowChange(table.name, snapshot.by_uid(table.name).get(uid), row).cells()
                yield from (((*at, c.name), literal(c.of(row))) for c in table.shipped_columns if c.name in changed)

    combinations = combinations_of(snapshot).periods if snapshot[EVENT_CHANGES] else ()
    return patches_for(combinations, lambda ids: dict(sorted(cells(ids))))


ROWS = WorkedOut("event_rows", _row_patches)


def _as_sent(snapshot: Snapshot, ids: frozenset[str]) -> Snapshot:
    cells: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    rows: dict[str, dict[str, Row | None]] = defaultdict(dict)
    for (name, place, *column), text in laid(ROWS(snapshot), ids).items():
        if text is None:
            rows[name][place] = None
        else:
            cells[name, place][column[0]] = tuple(value) if isinstance(value := json.loads(text), list) else value
    # There a row's uid is its place.
    for (name, place), values in cells.items():
        rows[name][place] = snapshot.tables[name].make_row({**values, "uid": place}, snapshot.by_uid(name).get(place))
    spent = {**snapshot.declared.worked_out, **{part.name: [] for part in (CHANGES, PATCHES, ROWS)}}
    return Snapshot(replace(snapshot.declared, worked_out=spent), snapshot.with_rows(rows).by_table)
