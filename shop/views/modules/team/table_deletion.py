"""Deleting an own table, with what is lost and what refers to it shown first."""

from collections.abc import Iterator
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Delete, Edit, Update
from economy.tables.column_types import TextType, WholeType
from economy.tables.columns import Column
from economy.tables.own_tables import OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.actions.permissions import require_editor
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, leave_for, render_page
from shop.views.modules.team.forms import DefinitionForm
from shop.views.modules.team.table_editor import own_table
from shop.views.modules.team.trials import Trial, tried


@draft_view
def deletion_page(request: Request, draft: Draft, uid: str) -> HttpResponse:
    require_editor(request.user, draft)
    form = DefinitionForm(request, draft, (), {})
    if form.saved(partial(_deleting, uid)):
        messages.success(request, gettext("The table is deleted. Reverting this change brings it back."))
        return leave_for(request, draft.url("change_set", draft.revision))
    snapshot = snapshot_of(draft)
    if (table := own_table(snapshot, uid)) is None:
        raise Http404
    users = [
        (user, column, sum(bool(column.entries(row)) for row in snapshot[user]))
        for user, column in _referring(snapshot, table)
    ]
    context = {"table": table, "row_count": len(snapshot[table]), "users": users, "nested": _nested(snapshot, table)}
    context["stands_under"] = draft.url("table", table.name)
    shown = form.context if form.is_sent else {"change": _deleting(uid, snapshot)}
    return render_page(request, draft, "shop/modules/team/delete_table.html", context | shown)


def _referring(snapshot: Snapshot, table: Table[Row]) -> list[tuple[Table[Row], Column]]:
    return [(user, each) for user, each in snapshot.referring_columns(table.name) if user is not table and each.custom]


def _nested(snapshot: Snapshot, table: Table[Row]) -> list[Table[Row]]:
    return [snapshot.tables[each.name] for each in snapshot[OWN_TABLES] if each.parent == table.name]


def _deleting(uid: str, snapshot: Snapshot) -> Trial:
    table = own_table(snapshot, uid)
    return tried(snapshot, list(_edits(snapshot, table, uid))) if table else Trial(snapshot, gone=True)


def _edits(snapshot: Snapshot, table: Table[Row], uid: str) -> Iterator[Edit]:
    """The columns that refer to it keep their values, as plain ones."""
    yield Delete(OWN_TABLES.name, uid)
    for user, column in _referring(snapshot, table):
        holder = snapshot.schema.column_definitions(user.name)
        assert holder and column.definition
        numbers = all(isinstance(entry, int) for row in snapshot[user] for entry in column.entries(row))
        plain = (WholeType if numbers and table.key_columns[0].numeric else TextType).called.value
        field = "entry_type" if column.type.is_list else "type"
        yield Update(holder.name, column.definition.uid, {field: plain, "references": None})
    for child in _nested(snapshot, table):
        assert child.definition
        yield Update(OWN_TABLES.name, child.definition.uid, {"parent": None, "shape": None})
