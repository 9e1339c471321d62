"""Making and changing a team's check, beside the rows that fail it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Add, Delete
from economy.checks import Severity, validate
from economy.checks.team_checks import findings_of
from economy.formulas.compiling import compiled
from economy.formulas.conditions import fault_of
from economy.formulas.syntax import BadFormula
from economy.tables import new_uid
from economy.tables.module import ALWAYS
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.team_rules import CHECKS, RowCheck
from shop.actions.permissions import has_role
from shop.models import Draft, Role
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, leave_for, render_page
from shop.views.modules.team.forms import DefinitionForm, shown_values
from shop.views.modules.team.trials import Trial, tried
from shop.views.paging import page_of

_CHECKS_A_PAGE = 50
_MOST_ROWS = 100


@draft_view
def check_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, asked = snapshot_of(draft), request.GET.get("check")
    check = snapshot[CHECKS].by_uid.get(asked or "")
    if asked and check is None and request.method != "POST":
        raise Http404
    tables = _checkable(snapshot, check)
    shown = shown_values(CHECKS.data_columns, check)
    shown["table"] = shown["table"] or request.GET.get("table", "")
    form, uid = DefinitionForm(request, draft, CHECKS.data_columns, shown), asked or new_uid()
    deleting = form.posted.get("save") == "delete"
    if form.saved(partial(_trial, form, uid, is_new=not asked, deleting=deleting)):
        messages.success(request, gettext("The check is deleted.") if deleting else gettext("The check is saved."))
        return leave_for(request, draft.url("check_editor", check=None if deleting else uid))
    values = form.values if form.is_sent else shown
    failing = Counter(finding.code for finding in validate(snapshot))
    checks = page_of(request, list(snapshot[CHECKS]), _CHECKS_A_PAGE, "checks")
    context = form.context | {
        "check": check,
        "tables": tables,
        "checks": checks,
        "listed": [(each, snapshot.tables.get(each.table), failing[each.id]) for each in checks],
        "may_publish": has_role(request.user, draft.game, Role.PUBLISHER),
    }
    context |= _failing_rows(snapshot, values)
    if trial := form.context.get("change"):
        # The box marks its own fault, and a field that is still empty is no mistake until the form is saved.
        quiet = {name for name, text in values.items() if not text.strip() and "save" not in form.posted}
        quiet |= {"condition"} if "fault" in context else set()
        told = (each for each in trial.problems if each.column not in quiet)
        context["problems"] = [(CHECKS.label_of(each.column or ""), each.message) for each in told]
    return render_page(request, draft, "shop/modules/team/check_editor.html", context, partial="outcome")


def _checkable(snapshot: Snapshot, check: RowCheck | None) -> list[Table[Row]]:
    """A team's own tables first."""
    tables = [
        table
        for table in snapshot.tables.values()
        if (table.own or (table.module != ALWAYS and table.module in snapshot.modules and not table.defines))
        or (check and check.table == table.name)
    ]
    return sorted(tables, key=lambda table: not table.own)


def _trial(form: DefinitionForm, uid: str, snapshot: Snapshot, *, is_new: bool, deleting: bool) -> Trial:
    if is_new:
        return tried(snapshot, [Add(CHECKS.name, form.values, uid)])
    return tried(
        snapshot, [Delete(CHECKS.name, uid, form.seen) if deleting else form.update(CHECKS.name, uid, form.values)]
    )


def _failing_rows(snapshot: Snapshot, values: Mapping[str, str]) -> Context:
    """Whether or not the check has an id or a sound message yet."""
    table, condition = values["table"], values["condition"]
    if table not in snapshot.tables or not condition.strip():
        return {}
    try:
        compiled(snapshot, table, condition)
    except BadFormula as bad:
        return {"fault": bad}
    severity = Severity.WARNING if values["severity"] == Severity.WARNING else Severity.ERROR
    check = RowCheck(id=values["id"].strip() or "…", table=table, condition=condition, severity=severity)
    worded = replace(check, message=values["message"].strip())
    failing = findings_of(snapshot, check if fault_of(snapshot, worded) else worded)
    return {
        "tested": snapshot.tables[table],
        "row_count": len(snapshot.rows(table)),
        "failing": failing[:_MOST_ROWS],
        "failing_count": len(failing),
    }
