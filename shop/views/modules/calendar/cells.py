"""What events do to a cell or a row, beside it. A change is taken back, and a row is limited, from there."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext

from economy.changes import Delete, Edit
from economy.modules.calendar.as_of import change_of, limiting_edit
from economy.modules.calendar.cell_notes import caution_for, changes_by_cell, how_it_changes, stood_for
from economy.modules.calendar.tables import EVENT_CHANGES, EVENTS, Event
from economy.modules.calendar.viewpoints import AsOfEvent
from economy.tables.columns import Column
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message
from shop.actions.edit import apply_edits, locked
from shop.actions.guards import refusal
from shop.models import Door, Draft
from shop.snapshots import as_usual, usual_snapshot
from shop.views.base import Context, Request
from shop.views.buttons import saving_button
from shop.views.formulas.moves import as_in_grid
from shop.views.grid.saving import Body, grid_write, of_type
from shop.views.modules.calendar.times import ShownEvent

_MOST_EVENTS = 4
# From the usual data, the event, and a table with one of its rows.
_RowEdits = Callable[[Snapshot, Event, Table[Row], Row], Sequence[Edit]]


def about_cell(seen: Snapshot, draft: Draft, table: Table[Row], row: Row, column: Column | None) -> Context:
    usual = usual_snapshot(draft)
    stored = usual[table].by_uid.get(row.uid)
    if column is None or stored is None:
        return {"changes": ()}
    context = _changes(draft, table, row, column.name)
    if isinstance(draft.viewpoint, AsOfEvent):
        context["caution"] = caution_for(usual, table, stored, column)
    if column.of(stored) != column.of(row):
        value = as_in_grid(column, column.of(stored)) or stood_for(usual, table, stored, column)
        context["usual_value"] = value or str(Message("empty"))
    return context


def about_row(seen: Snapshot, draft: Draft, table: Table[Row], row: Row) -> Context:
    return _changes(draft, table, row, "")


def _changes(draft: Draft, table: Table[Row], row: Row, column: str) -> Context:
    """That of the event which is being edited comes first."""
    usual, viewpoint = usual_snapshot(draft), draft.viewpoint
    edited = viewpoint.event.uid if isinstance(viewpoint, AsOfEvent) else None
    found = changes_by_cell(usual).get((table.name, row.uid, column), ())
    changes = [(event, change, effect) for change, effect in found if (event := usual[EVENTS].find(change.event))]
    changes.sort(key=lambda each: (each[0].uid != edited, each[0].start))
    return {
        "changes": [
            (ShownEvent(event, usual.time_zone), how_it_changes(usual, effect), change.uid, event.uid == edited)
            for event, change, effect in changes[:_MOST_EVENTS]
        ],
        "more_changes": len(changes[_MOST_EVENTS:]),
        "may_limit": edited and not any(event.uid == edited for event, _, _ in changes),
    }


@saving_button
def take_back(request: Request, draft: Draft) -> str:
    edit = Delete(EVENT_CHANGES.name, request.POST.get("change", ""))
    saved = apply_edits(draft, [edit], author=request.user, door=Door.PAGE)
    return gettext("The change is taken back.") if saved else gettext("Nothing was changed")


@saving_button
def limit_row(request: Request, draft: Draft) -> str:
    body = {"rows": [request.POST.get("row", "")], "reason": "", "token": ""}
    return _limited(_save(request, draft, request.POST.get("table", ""), body, _limiting, Door.PAGE))


@grid_write
def take_back_selection(request: Request, draft: Draft, table: str, body: Body) -> str:
    names = [of_type(name, str) for name in of_type(body.get("columns"), list)]

    def taking_back(usual: Snapshot, event: Event, shown: Table[Row], row: Row) -> list[Edit]:
        changes = (change_of(usual, event, shown, row, name) for name in shown.column_by_name if name in names)
        return [Delete(EVENT_CHANGES.name, change.uid) for change in changes if change]

    saved = _save(request, draft, table, body, taking_back)
    return (
        gettext("The cells have their usual values again.") if saved else gettext("The event changes no selected cell.")
    )


@grid_write
def limit_selection(request: Request, draft: Draft, table: str, body: Body) -> str:
    return _limited(_save(request, draft, table, body, _limiting))


@grid_write
def unlimit_selection(request: Request, draft: Draft, table: str, body: Body) -> str:
    def freeing(usual: Snapshot, event: Event, shown: Table[Row], row: Row) -> list[Edit]:
        change = change_of(usual, event, shown, row)
        return [Delete(EVENT_CHANGES.name, change.uid)] if change else []

    saved = _save(request, draft, table, body, freeing)
    return gettext("No longer limited to this event.") if saved else gettext("Nothing was changed")


def _limiting(usual: Snapshot, event: Event, table: Table[Row], row: Row) -> list[Edit]:
    return [] if change_of(usual, event, table, row) else [limiting_edit(event, table, row)]


def _limited(saved: bool) -> str:
    return gettext("Limited to this event.") if saved else gettext("Nothing was changed")


def _save(request: Request, draft: Draft, table: str, body: Body, edits_of: _RowEdits, door: Door = Door.GRID) -> bool:
    uids = dict.fromkeys(of_type(uid, str) for uid in of_type(body.get("rows"), list))
    if not isinstance(viewpoint := draft.viewpoint, AsOfEvent):
        raise refusal(Message("Choose an event at the top of the page first."))
    with as_usual(draft), locked(draft) as usual:
        event, rows = viewpoint.event_in(usual), filter(None, map(usual.by_uid(table).get, uids))
        edits = [edit for row in rows for edit in edits_of(usual, event, usual.tables[table], row)]
        options = {"reason": body["reason"], "token": body["token"]}
        return apply_edits(draft, edits, author=request.user, door=door, **options) is not None
