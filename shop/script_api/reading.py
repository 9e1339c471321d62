"""What any member's token may read."""

from datetime import datetime
from itertools import islice

from django.http import HttpResponse, JsonResponse
from ninja import Field, Query, Router, Schema

from economy.export.table_outlines import table_outline
from economy.tables.snapshot import Snapshot
from economy.tables.timing import game_at
from economy.text.dates import read_moment
from economy.text.numbers import BadValue
from shop.actions.permissions import role_in, visible_games
from shop.management.findings import findings_document
from shop.management.tables import find_table
from shop.models import Draft, Role
from shop.script_api import shapes
from shop.script_api.access import DRAFT, OwnersRequest, find_draft
from shop.script_api.refusals import Declined
from shop.sheets.exporting import table_records
from shop.snapshots import snapshot_of
from shop.versions import find_version, findings_at, release_findings

router = Router()


class Version(Schema):
    revision: int | None = Field(None, description="An earlier revision. Without it, the present one.")


class AtATime(Version):
    at: str | None = Field(None, description="With the events that hold then. Without an offset, in the game's zone.")


class RowRange(AtATime):
    player: str | None = Field(None, description="With `at`: also the tests that this player is in.")
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(1000, ge=1, le=shapes.MOST_ROWS)


def answer(document: dict[str, object]) -> HttpResponse:
    """As it is: checking each row against its shape would cost more than all the rest."""
    return JsonResponse(document, json_dumps_params={"ensure_ascii": False}, headers={"Cache-Control": "no-store"})


@router.get("/games/", response={200: shapes.Games, 401: shapes.Refusal})
def games(request: OwnersRequest) -> HttpResponse:
    """The games that the token's owner is in, with the owner's role in each."""
    listed = [
        {
            "slug": game.slug,
            "name": game.name,
            "role": (role_in(request.auth, game) or Role.VIEWER).name.lower(),
            "drafts": [draft.name for draft in game.drafts.all()],
        }
        for game in visible_games(request.auth).prefetch_related("drafts")
    ]
    return answer({"user": request.auth.get_username(), "games": listed})


@router.get(f"{DRAFT}/schema", url_name="schema", response={200: shapes.Tables, **shapes.READ_REFUSALS})
def schema(request: OwnersRequest, game: str, draft: str, asked: Query[Version]) -> HttpResponse:
    """The tables, with their keys, their columns' types and their references."""
    revision, snapshot = _version(find_draft(request, game, draft), asked)
    tables = [table_outline(table, table.key_columns, table.data_columns) for table in snapshot.active_tables.values()]
    return answer({"revision": revision, "tables": tables})


@router.get(f"{DRAFT}/tables/{{table}}/rows", response={200: shapes.Rows, **shapes.READ_REFUSALS})
def rows(request: OwnersRequest, game: str, draft: str, table: str, asked: Query[RowRange]) -> HttpResponse:
    """A table's rows in the grid's order, with the results of its formulas. Follow `next` for the rest."""
    revision, snapshot = _version(find_draft(request, game, draft), asked)
    if asked.player is not None and asked.at is None:
        raise Declined(422, "player needs at, since a test holds only for a time.")
    snapshot = game_at(snapshot, _moment(snapshot, asked), asked.player)
    found = find_table(snapshot, table)
    total, end = len(snapshot[found]), asked.offset + asked.limit
    page = list(islice(snapshot[found], asked.offset, end))
    listed = [
        {"uid": row.uid, "key": found.key_text(row), "values": values, "overrides": row.overrides}
        for row, values in zip(page, table_records(found, page), strict=True)
    ]
    following = request.GET.copy()
    following["revision"], following["offset"] = str(revision), str(end)
    next_url = request.build_absolute_uri(f"?{following.urlencode()}") if end < total else None
    return answer({"revision": revision, "total": total, "next": next_url, "rows": listed})


@router.get(f"{DRAFT}/findings", url_name="findings", response={200: shapes.Findings, **shapes.READ_REFUSALS})
def findings(request: OwnersRequest, game: str, draft: str, asked: Query[AtATime]) -> HttpResponse:
    """What a release would be judged by. An error blocks it."""
    found = find_draft(request, game, draft)
    revision, snapshot = _version(found, asked)
    time = _moment(snapshot, asked)
    judged = findings_at(snapshot, time) if time else release_findings(found.game, snapshot)
    return answer({"revision": revision, **findings_document(judged)})


def _moment(snapshot: Snapshot, asked: AtATime) -> datetime | None:
    try:
        return None if asked.at is None else read_moment(asked.at, snapshot.time_zone)
    except BadValue as bad:
        raise Declined(422, f"at: {bad.message}") from bad


def _version(draft: Draft, asked: Version) -> tuple[int, Snapshot]:
    snapshot = snapshot_of(draft)  # First, because it may move `draft` on.
    if asked.revision is None or asked.revision == draft.revision:
        return draft.revision, snapshot
    return asked.revision, find_version(draft.game, f"{draft.name}@{asked.revision}").snapshot
