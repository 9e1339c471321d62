"""What the game gets of the calendar. Its patches hold results, so a runtime needs no formula and no arithmetic."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from economy.export.constants import Constant, Constants, SecondFormat, WorkedOut
from economy.export.contents import constants_of
from economy.export.exported_part import exported_tables
from economy.export.field_names import field_name
from economy.export.rows import fields_of
from economy.modules.calendar.applying import Stack, departure, stack_of
from economy.modules.calendar.effects import Effect, effects
from economy.modules.calendar.json_differences import differences
from economy.modules.calendar.layers import HIDE, REPLACE, USUAL, Differences, Patch, patches_for
from economy.modules.calendar.periods import combinations_of
from economy.modules.calendar.tables import EVENT_CHANGES, NAME
from economy.tables import data_types as types
from economy.tables.caching import cached, cached_on_whole
from economy.tables.snapshot import Snapshot

PATCHES_NAME = "EVENT_PATCHES"
_CHANGES, _VERSION = "EVENT_CHANGES", "formatVersion"
_PATCH = types.Record(
    {
        "events": types.Field(types.ListOf(types.Text())),
        "how": types.Field(types.Named("EventPatchHow", types.OneOf((REPLACE, HIDE, USUAL)))),
        "path": types.Field(types.ListOf(types.Text())),
        "json": types.Field(types.Nullable(types.Text()), None),
    }
)


@cached
def _shipped_changes(snapshot: Snapshot) -> list[dict[str, Any]]:
    """With them the file can be imported and checked."""
    columns, withheld = snapshot.tables[EVENT_CHANGES.name].shipped_columns, _withheld_changes(snapshot)
    rows = (row for row in snapshot[EVENT_CHANGES] if row.uid not in withheld)
    return [{field_name(column.name): column.of(row) for column in columns} for row in rows]


def _withheld_changes(snapshot: Snapshot) -> set[str]:
    """The uids of those that are broken, or would tell of a cell that the game does not get."""
    shipped = {table.name: {"", *(each.name for each in table.shipped_columns)} for table in exported_tables(snapshot)}

    def ships(effect: Effect) -> bool:
        named = {effect.column, *(each.name for each in snapshot.tables[effect.table].naming_columns)}
        return named <= shipped.get(effect.table, set())

    return {uid for uid, effect in effects(snapshot).items() if not (isinstance(effect, Effect) and ships(effect))}


def _patches(snapshot: Snapshot) -> list[Patch]:
    return _worked_patches(snapshot) if snapshot[EVENT_CHANGES] else []


@cached_on_whole
def _worked_patches(snapshot: Snapshot, last: list[Patch] | None) -> list[Patch]:
    """For all of time, since the same data must give the same bytes on any day."""
    usual = snapshot.without_rows(EVENT_CHANGES)
    edited = _data_of(usual)

    @cache
    def differences_of(stack: Stack) -> Differences:
        return dict(differences(edited, _data_of(departure(snapshot, stack).applied_to(usual.apart()))))

    combinations = combinations_of(snapshot).periods
    if not (CHANGES(snapshot) or any(differences_of(stack_of(snapshot, ids)) for ids in combinations)):
        return []
    # The data at a time has no calendar left to apply.
    spent: Differences = {(_VERSION,): str(edited[_VERSION]), (_CHANGES,): "[]", (PATCHES_NAME,): "[]"}
    return patches_for(combinations, lambda ids: {**spent, **differences_of(stack_of(snapshot, ids))})


def _data_of(snapshot: Snapshot) -> Mapping[str, object]:
    return {constant.name: constant.value for constant in constants_of(snapshot)}


CHANGES = WorkedOut("event_changes", _shipped_changes)
PATCHES = WorkedOut("event_patches", _patches)


def _constants(snapshot: Snapshot) -> Iterator[Constant]:
    table = snapshot.tables[EVENT_CHANGES.name]
    change = types.Record(fields_of(snapshot, table, table.shipped_columns))
    yield Constant(_CHANGES, CHANGES(snapshot), _list_of("EventChangeDef", change), NAME)
    yield Constant(PATCHES_NAME, PATCHES(snapshot), _list_of("EventPatch", _PATCH), NAME)


def _list_of(name: str, record: types.Record) -> types.Field:
    return types.Field(types.ListOf(types.Named(name, record)), [])


CONSTANTS = Constants(instead_of=(), make=_constants, readers={PATCHES_NAME: None}, withheld=_withheld_changes)
SECOND_FORMAT = SecondFormat(lambda snapshot: bool(PATCHES(snapshot)))
