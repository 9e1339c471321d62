"""Adding an own table, and changing its names, its key and how it goes out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Add, Edit, Update
from economy.tables import new_uid
from economy.tables.column_types import TextType, WholeType
from economy.tables.own_tables import OWN_COLUMNS, OWN_TABLES
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from shop.actions.permissions import require_editor
from shop.models import Draft
from shop.sheets.naming import table_names
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, leave_for, render_page
from shop.views.modules.team.forms import DefinitionForm, shown_values
from shop.views.modules.team.trials import Trial, tried

_ASKED_FIRST = [OWN_TABLES.column_by_name[name] for name in ("title", "name", "group", "about")]
# The rows around the header are kept with the columns, and come only from a file.
_FIELDS = [each for each in OWN_TABLES.data_columns if each.name not in ("rows_above", "rows_below", "empty_columns")]
_ASKED_ABOVE = {*(each.name for each in _ASKED_FIRST), "shape", "parent", "designers_only", "server_only"}
_ID_TYPES = (TextType.called, WholeType.called)


@draft_view
def new_table_page(request: Request, draft: Draft) -> HttpResponse:
    require_editor(request.user, draft)
    shown = shown_values(_ASKED_FIRST, None) | {"id_type": _ID_TYPES[0].value}
    form = DefinitionForm(request, draft, _ASKED_FIRST, shown)
    uid = new_uid()
    if form.saved(partial(_adding, form, uid)):
        messages.success(request, gettext("The table is made. Give it its columns."))
        return leave_for(request, draft.url("custom_column", table=snapshot_of(draft)[OWN_TABLES].by_uid[uid].name))
    context = form.context | {"id_types": _ID_TYPES, "groups": _groups(snapshot_of(draft))}
    return render_page(request, draft, "shop/modules/team/new_table.html", context, partial="outcome")


@draft_view
def table_page(request: Request, draft: Draft, uid: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    table = own_table(snapshot, uid)
    if table is None and request.method != "POST":
        raise Http404
    shown = shown_values(_FIELDS, table.definition if table else None) | {"key": " ".join(_key_of(table))}
    form, key = DefinitionForm(request, draft, _FIELDS, shown), request.POST.getlist("key")
    if form.saved(partial(_changing, form, uid, key)):
        messages.success(request, gettext("The table is saved."))
        return leave_for(request, draft.url("table", snapshot_of(draft)[OWN_TABLES].by_uid[uid].name))
    context: Context = form.context | {
        "table": table,
        "stands_under": draft.url("table", table.name) if table else "",
        "key": key if form.is_sent else _key_of(table),
        "groups": _groups(snapshot),
        "file_fields": [each.name for each in _FIELDS if each.name not in _ASKED_ABOVE],
        "parents": [each for each in snapshot.tables.values() if each.own and each is not table],
    }
    return render_page(request, draft, "shop/modules/team/table_editor.html", context, partial="outcome")


def own_table(snapshot: Snapshot, uid: str) -> Table[Row] | None:
    """By the uid of its definition, which a rename keeps."""
    definition = snapshot[OWN_TABLES].by_uid.get(uid)
    return snapshot.tables[definition.name] if definition else None


def _groups(snapshot: Snapshot) -> list[str]:
    return sorted({table.group for table in snapshot[OWN_TABLES] if table.group})


def _key_of(table: Table[Row] | None) -> list[str]:
    """The uids of its columns' definitions."""
    return [column.definition.uid for column in table.key_columns if column.definition] if table else []


def _adding(form: DefinitionForm, uid: str, snapshot: Snapshot) -> Trial:
    values = form.values
    if values["title"].strip() and not values["name"].strip():
        values["name"] = form.context["made_name"] = table_names([values["title"]], snapshot)[0]
    edits: list[Edit] = [Add(OWN_TABLES.name, values, uid)]
    if values["name"].strip() and (id_type := form.posted.get("id_type")):
        edits.append(Add(OWN_COLUMNS.name, {"table": values["name"], "name": "id", "type": id_type, "key_position": 1}))
    # A name that is refused would be refused once more for the column.
    alone = tried(snapshot, edits[:1])
    return tried(snapshot, edits) if alone.plan else alone


def _changing(form: DefinitionForm, uid: str, key: list[str], snapshot: Snapshot) -> Trial:
    if (table := own_table(snapshot, uid)) is None:
        return Trial(snapshot, gone=True)
    # The form hides the parent of a table that is not nested.
    values = form.values | ({} if form.values["shape"] == "nested" else {"parent": ""})
    edits: list[Edit] = [form.update(OWN_TABLES.name, uid, values)]
    if set(key) != set(seen := form.seen.get("key", "").split()):
        edits += _rekeying(table, key, seen)
    trial = tried(snapshot, edits)
    # Rows that share a key make their children share one too, and are the ones to mend.
    return replace(trial, unfit=[each for each in trial.unfit if each.cell.table is table] or trial.unfit)


def _rekeying(table: Table[Row], key: list[str], seen: list[str]) -> Iterator[Update]:
    """A colleague's change of the key since it was shown is a conflict."""
    present = _key_of(table)
    for definition in (column.definition for column in table.columns if column.definition):
        uid = definition.uid
        if uid in key or uid in present:
            as_seen = {} if seen == present else {"key_position": seen.index(uid) + 1 if uid in seen else None}
            yield Update(OWN_COLUMNS.name, uid, {"key_position": key.index(uid) + 1 if uid in key else None}, as_seen)
