"""What the table page writes. Requests and answers are JSON; every answer carries the grid's new state."""

import json
import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from economy.changes import Add, Delete, Edit, Problem, Refused, Update
from economy.changes.placing import places_above
from economy.changes.typed_names import with_keys_for_names
from economy.tables.row_order import RowOrder
from economy.tables.snapshot import Snapshot
from economy.tables.values import LARGEST_WHOLE, show_value
from shop.actions import undo as undo_actions
from shop.actions.edit import apply_edits
from shop.actions.findings import confirm_cells
from shop.history import headline
from shop.models import Change, Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view
from shop.views.grid.columns import grid_value
from shop.views.grid.state import grid_state

MOST_CELLS = 50_000
_TOKEN = re.compile(r"[0-9a-zA-Z]{1,32}")

Body = dict[str, Any]


class UnreadableRequest(ValueError):
    pass


class StillBeingTyped(Refused):
    """New rows that only lack some cells. They are not saved yet, but nothing has gone wrong."""


def grid_write(write: Callable[[Request, Draft, str, Body], str]) -> Callable[..., HttpResponseBase]:
    """`write` does the work and returns what to tell the designer, if anything."""

    @require_POST
    @draft_view
    def view(request: Request, draft: Draft, table: str) -> HttpResponse:
        answer: Body
        try:
            body = _read_body(request)
            answer, status = {"notice": write(request, draft, table, body)}, 200
        except UnreadableRequest as error:
            return JsonResponse({"error": str(error) or gettext("The request could not be read.")}, status=400)
        except PermissionDenied as error:
            return JsonResponse({"error": str(error)}, status=403)
        except Refused as refusal:
            answer = {"problems": [_problem(snapshot_of(draft), problem) for problem in refusal.problems]}
            status = 409 if any(problem.conflict for problem in refusal.problems) else 422
            status = 202 if isinstance(refusal, StillBeingTyped) else status
        # An undo can take the table's name, or the table, away. The grid then looks for it.
        if table not in snapshot_of(draft).tables:
            return JsonResponse(answer, status=status)
        answer["state"] = grid_state(draft, table, body["since"], at_once=True)
        answer["byOthers"] = _changed_by_others(request, draft, table, body["revision"], answer["state"])
        return JsonResponse(answer, status=status)

    return view


@grid_write
def save(request: Request, draft: Draft, table: str, body: Body) -> str:
    snapshot, asked = snapshot_of(draft), [of_type(each, dict) for each in of_type(body.get("edits"), list)]
    places = _places(snapshot, table, asked)
    edits = [_edit(table, each, places) for each in asked]
    if sum(len(edit.values) for edit in edits if isinstance(edit, Add | Update)) > MOST_CELLS:
        raise UnreadableRequest(
            gettext("One change holds at most %(limit)s cells. Use Import for more.") % {"limit": f"{MOST_CELLS:,}"}
        )
    try:
        edits = with_keys_for_names(snapshot, edits)
        apply_edits(draft, edits, author=request.user, door=Door.GRID, reason=body["reason"], token=body["token"])
    except Refused as refusal:
        new = {edit.uid: edit.values for edit in edits if isinstance(edit, Add)}
        if all(each.uid in new and each.column not in new[each.uid or ""] for each in refusal.problems):
            raise StillBeingTyped(refusal.problems) from refusal
        raise
    return ""


@grid_write
def confirm(request: Request, draft: Draft, table: str, body: Body) -> str:
    seen = {_token(uid): of_type(cells, dict) for uid, cells in of_type(body.get("seen"), dict).items()}
    confirm_cells(draft, table, seen, author=request.user, door=Door.GRID)
    return gettext("Confirmed.")


@grid_write
def undo(request: Request, draft: Draft, table: str, body: Body) -> str:
    """Says nothing when it has done nothing. The grid may then have a step of its own to take back."""
    passing, after = _count(body.get("passing", 0)), _count(body.get("after", 0))
    done = undo_actions.undo(
        draft, author=request.user, door=Door.GRID, token=body["token"], passing=passing, after=after
    )
    return gettext("Undone: %(what)s") % {"what": headline(snapshot_of(draft), done)} if done else ""


@grid_write
def redo(request: Request, draft: Draft, table: str, body: Body) -> str:
    after = _count(body.get("after", 0))
    done = undo_actions.redo(draft, author=request.user, door=Door.GRID, token=body["token"], after=after)
    return gettext("Redone: %(what)s") % {"what": headline(snapshot_of(draft), done)} if done else ""


def _changed_by_others(
    request: Request, draft: Draft, table: str, revision: int | None, state: Body
) -> list[tuple[str, str]]:
    """(uid, ",its,changed,columns,") since the grid's revision. Whatever else has moved is the designer's own doing."""
    if revision is None:
        return []
    theirs = draft.change_sets.filter(revision__gt=revision).exclude(author=request.user)
    if draft.viewpoint:
        # Their changes may lie in another table, so any row that has moved may be their doing.
        return [(row[0], "") for row in state["rows"]] if theirs.exists() else []
    return list(Change.objects.filter(change_set__in=theirs, table=table).values_list("uid", "columns"))


def _read_body(request: Request) -> Body:
    if request.content_type != "application/json":
        raise UnreadableRequest
    try:
        body: Body = {"since": "", "reason": "", "token": ""} | of_type(json.loads(request.body), dict)
    except (ValueError, RecursionError):
        raise UnreadableRequest from None
    of_type(body["since"], str)
    of_type(body["reason"], str)
    body["revision"] = _count(body["revision"]) if "revision" in body else None
    return body | {"token": "" if body["token"] == "" else _token(body["token"])}


def _places(snapshot: Snapshot, table: str, asked: list[Body]) -> dict[str, RowOrder]:
    """For the rows that are inserted or moved. With no row to stand above, a moved one goes last."""
    placed = (each for each in asked if each.get("above") or each.get("op") == "move")
    wishes = {_token(each.get("uid")): _token(each["above"]) if each.get("above") else None for each in placed}
    if wishes and not snapshot.tables[table].own:
        raise UnreadableRequest
    return places_above(snapshot.rows(table), wishes) if wishes else {}


def _edit(table: str, asked: Body, places: dict[str, RowOrder]) -> Edit:
    uid, values, seen = _token(asked.get("uid")), of_type(asked.get("values", {}), dict), asked.get("seen", {})
    match asked.get("op"):
        case "add":
            return Add(table, values, uid, places.get(uid))
        case "move":
            return Update(table, uid, {}, row_order=places[uid])
        case "update":
            return Update(table, uid, values, of_type(seen, dict))
        case "delete":
            return Delete(table, uid, of_type(seen, dict))
    raise UnreadableRequest


def of_type(value: object, expected: type) -> Any:
    if not isinstance(value, expected):
        raise UnreadableRequest
    return value


def _count(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value <= LARGEST_WHOLE:
        raise UnreadableRequest
    return value


def _token(value: object) -> str:
    if not isinstance(value, str) or not _TOKEN.fullmatch(value):
        raise UnreadableRequest
    return value


def _problem(snapshot: Snapshot, problem: Problem) -> Body:
    table = snapshot.tables.get(problem.table)
    column = table.column_by_name.get(problem.column or "") if table else None
    return {
        "table": problem.table,
        "uid": problem.uid,
        "column": problem.column,
        "message": str(problem.message),
        "conflict": problem.conflict,
        "current": grid_value(column, problem.current) if column else problem.current,
        "entered": show_value(problem.value),
    }
