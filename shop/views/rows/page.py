"""One row: its cells as a form, the rows that lead to it, its findings and its history."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from economy.changes import Delete, Problem, Refused, Update
from economy.changes.typed_names import key_typed, with_keys_for_names
from economy.formulas.order import computed_columns
from economy.tables.derived import grid_of
from economy.tables.row_names import built_in_table_behind
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.text.messages import Message, excerpt
from shop import history
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Request, draft_view, render_page
from shop.views.formulas.computed_cells import computed_cell
from shop.views.rows.form import RowForm
from shop.views.rows.gone import row_gone
from shop.views.rows.users import users_around

_RECENT_CHANGES = 5
_MOST_FINDINGS = 10
_MOST_PROBLEMS = 20


@draft_view
def row_page(request: Request, draft: Draft, table: str, uid: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    form = RowForm(snapshot, shown, request.POST)
    problems: Sequence[Problem] = ()
    if request.method == "POST" and (row := snapshot[shown].by_uid.get(uid)):
        try:
            return _delete(request, draft, form, row) if "delete" in request.POST else _save(request, draft, form, row)
        except Refused as refusal:
            problems, snapshot = refusal.problems, snapshot_of(draft)
    if table not in snapshot.tables or (row := snapshot.rows(table).by_uid.get(uid)) is None:
        return row_gone(request, draft, shown, uid, form.typed)
    form = RowForm(snapshot, snapshot.tables[table], request.POST)
    context = _surroundings(draft, snapshot, form.table, row) | form.context(row, problems)
    context |= {"problems": problems[:_MOST_PROBLEMS], "more_problems": len(problems[_MOST_PROBLEMS:])}
    status = 409 if any(each.conflict for each in problems) else 422 if problems else 200
    return render_page(request, draft, "shop/rows/row.html", context, partial="row", status=status)


def _surroundings(draft: Draft, snapshot: Snapshot, table: Table[Row], row: Row) -> dict[str, object]:
    users, scope = users_around(snapshot, table, row), history.Scope(table.name, row.uid)
    findings = [each for each in seen_findings(draft) if each.uid == row.uid or users.holds(each.uid or "")]
    findings.sort(key=lambda each: each.uid != row.uid)
    return {
        "table": table,
        "row": row,
        "title": row_title(snapshot, table, row),
        "figures": [
            (each, each.spellings(each.figures(snapshot).get(row.uid))[0])
            for each in grid_of(snapshot, table.name).derived
        ],
        "computed_cells": {
            name: computed_cell(draft, snapshot, table, row, table.column_by_name[name])
            for name in computed_columns(snapshot).get(table.name, ())
        },
        "users": users,
        "row_findings": findings[:_MOST_FINDINGS],
        "not_shown": len(findings[_MOST_FINDINGS:]),
        "scope": scope,
        "entries": history.entries(snapshot, scope.change_sets(draft)[:_RECENT_CHANGES], scope, 1),
    }


def _save(request: Request, draft: Draft, form: RowForm, row: Row) -> HttpResponse:
    edits = with_keys_for_names(form.snapshot, [Update(form.table.name, row.uid, form.typed, form.drawn)])
    saved = apply_edits(draft, edits, author=request.user, door=Door.PAGE, reason=request.POST.get("reason", ""))
    messages.success(request, gettext("Saved.") if saved else gettext("Nothing was changed"))
    return redirect(draft.url("row", form.table.name, row.uid))


def _delete(request: Request, draft: Draft, form: RowForm, row: Row) -> HttpResponse:
    edit, title = Delete(form.table.name, row.uid, form.drawn), row_title(form.snapshot, form.table, row)
    apply_edits(draft, [edit], author=request.user, door=Door.PAGE, reason=request.POST.get("reason", ""))
    messages.success(request, gettext("Deleted %(item)s. Undo brings it back.") % {"item": excerpt(title)})
    return redirect(draft.url("table", form.table.name))


@draft_view
def referred_row(request: Request, draft: Draft, table: str) -> HttpResponse:
    """Leads from an entry of a reference column to its row. The grid knows only the key."""
    snapshot, typed = snapshot_of(draft), request.GET.get("key", "")
    column = snapshot.tables[table].column_by_name.get(request.GET.get("column", ""))
    if column is None or column.refers_to is None:
        raise Http404
    target = snapshot.tables[column.refers_to]
    if row := snapshot[target].find(key_typed(column, typed)):
        return redirect(draft.url("row", target.name, row.uid))
    if built_in := built_in_table_behind(snapshot, target.name, typed):
        return redirect(draft.url("table", built_in.name))
    messages.warning(request, str(Message("{table} has no “{key}”.", table=target.title, key=excerpt(typed))))
    return redirect(draft.url("table", target.name))
