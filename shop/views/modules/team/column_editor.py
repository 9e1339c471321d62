"""Adding, changing and deleting a team's column of any table, with what that does to the rows shown first."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Add, Edit, Update
from economy.tables.column_types import TYPE_BY_NAME, TextType, TypeDefinition
from economy.tables.columns import Column
from economy.tables.defined_columns import ColumnsOf
from economy.tables.definitions import COLUMN_TYPES, ColumnDefinition
from economy.tables.snapshot import Snapshot
from economy.tables.table import PROVENANCE, Row, Table, declared_columns
from economy.tables.values import show_value
from shop.models import Draft
from shop.sheets.naming import custom_column_names, own_column_names
from shop.sheets.spelling_guesses import form_with_signs
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, leave_for, render_page
from shop.views.definable import data_tables, referable_tables
from shop.views.modules.team.forms import DefinitionForm, shown_values
from shop.views.modules.team.trials import Trial, tried

_FIELDS = [each for each in declared_columns(ColumnDefinition) if each.name not in (*PROVENANCE, "position")]
_READ_BY_SOME = {name for each in TYPE_BY_NAME.values() for name in each.reads}
# Where a column can be put, beside behind another one, which goes by that one's uid.
_FIRST = "first"


@draft_view
def column_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, uid = snapshot_of(draft), request.GET.get("uid", "")
    table = _asked_table(snapshot, request.GET.get("table"), uid)
    stored = _definitions(table).get(uid)
    if uid and not stored and request.method != "POST":
        raise Http404
    form = DefinitionForm(request, draft, _FIELDS, _shown(table, stored))
    if form.saved(partial(_trial, form, table, uid)):
        deleted = stored and "delete" in form.posted
        notice = gettext("The column is deleted. Undo brings it back.") if deleted else gettext("The column is saved.")
        messages.success(request, notice)
        if form.posted["save"] == "and-add":
            return leave_for(request, draft.url("custom_column", table=table.name))
        name = form.context.get("made_name") or form.values["name"].strip()
        return leave_for(request, draft.url("table", table.name, **({} if deleted else {"column": name, "whole": 1})))
    context = form.context | {"stored": stored} | _offered(snapshot, table, stored)
    if request.GET:
        context["stands_under"] = draft.url("table", table.name)
    return render_page(request, draft, "shop/modules/team/column_editor.html", context, partial="outcome")


def _asked_table(snapshot: Snapshot, name: str | None, uid: str) -> Table[Row]:
    """The column's, else the one that is named, else one that is likely to be meant."""
    tables = [table for table in snapshot.tables.values() if snapshot.schema.column_definitions(table.name)]
    if owner := next((table for table in tables if uid and uid in _definitions(table)), None):
        return owner
    if name is None:
        return min(
            tables, key=lambda table: (table.module not in snapshot.modules, not _has_own_holder(snapshot, table))
        )
    if table := next((table for table in tables if table.name == name), None):
        return table
    raise Http404


def _has_own_holder(snapshot: Snapshot, table: Table[Row]) -> bool:
    return _holder(snapshot, table).defines == ColumnsOf(table.name)


def _holder(snapshot: Snapshot, table: Table[Row]) -> Table[ColumnDefinition]:
    holder = snapshot.schema.column_definitions(table.name)
    assert holder is not None
    return holder


def _definitions(table: Table[Row]) -> dict[str, ColumnDefinition]:
    """By uid, in the columns' order."""
    return {column.definition.uid: column.definition for column in table.columns if column.definition}


def _shown(table: Table[Row], stored: ColumnDefinition | None) -> dict[str, str]:
    uids = [_FIRST, *_definitions(table)]
    if stored is None:
        return shown_values(_FIELDS, None) | {"type": COLUMN_TYPES[0].value, "behind": uids[-1]}
    return shown_values(_FIELDS, stored) | {"behind": uids[uids.index(stored.uid) - 1]}


def _offered(snapshot: Snapshot, table: Table[Row], stored: ColumnDefinition | None) -> Context:
    filled = Counter(chain.from_iterable(row.extra for row in snapshot.by_uid(table.name).values()))
    # It may be a table whose module is off.
    present_target = snapshot.tables.get(stored.references or "") if stored else None
    return {
        "table": table,
        "tables": data_tables(snapshot),
        "types": TYPE_BY_NAME,
        "targets": list(dict.fromkeys(filter(None, (*referable_tables(snapshot), present_target)))),
        "columns": [(each, _type_called(snapshot, each), filled[each.name]) for each in table.columns if each.custom],
        "choice_tables": snapshot.schema.custom_choices(table.name).values(),
    }


def _type_called(snapshot: Snapshot, column: Column) -> str:
    assert column.definition is not None
    names = filter(None, (column.definition.type, column.definition.entry_type))
    called = ": ".join(str(TYPE_BY_NAME[name].called.label) for name in names)
    return f"{called} → {snapshot.tables[column.refers_to].title}" if column.refers_to else called


def _trial(form: DefinitionForm, shown_table: Table[Row], uid: str, snapshot: Snapshot) -> Trial:
    if (table := snapshot.tables.get(shown_table.name)) is None:
        raise Http404
    holder, stored, posted = _holder(snapshot, table), _definitions(table).get(uid), form.posted
    gone = bool(uid) and stored is None
    if gone and ("anew" not in posted or "delete" in posted):
        return Trial(snapshot, gone=True)
    if stored and "delete" in posted:
        return tried(snapshot, [form.deletion(holder.name, uid)])
    values = _fitted(form.values, snapshot, table, stored)
    if not form.values["name"].strip():
        form.context["made_name"] = values["name"].strip()
    owner = {} if _has_own_holder(snapshot, table) else {"table": table.name}
    definition = form.update(holder.name, uid, values) if stored else Add(holder.name, owner | values)
    trial = tried(snapshot, list(_placed(definition, table, form)))
    if trial.unfit and not trial.problems and "replace_unfit" in posted:
        trial = _with_replacement(trial, posted.get("replacement", ""))
    return replace(trial, gone=gone)


def _fitted(
    values: Mapping[str, str], snapshot: Snapshot, table: Table[Row], stored: ColumnDefinition | None
) -> dict[str, str]:
    """Without what the form hides for this type, and with what can be told from the label and the cells."""
    named = TYPE_BY_NAME.get(values["type"], TextType)
    entry_type = values["entry_type"] if values["entry_type"] in TYPE_BY_NAME else None
    reads = {*named.reads, *TypeDefinition(named.called.value, entry_type).single_type.reads}
    fitted = {name: text if name in reads or name not in _READ_BY_SOME else "" for name, text in values.items()}
    fitted["open_choices"] = fitted["open_choices"] or show_value(False)
    if fitted["label"].strip() and not fitted["name"].strip():
        taken = (column.name for column in table.columns if not stored or column.name != stored.name)
        fitted["name"] = (own_column_names if table.own else custom_column_names)([fitted["label"]], taken)[0]
    if stored and "choices" in reads and not fitted["choices"].strip():
        fitted["choices"] = show_value(_held(snapshot, table, stored))
    if stored and "number_form" in reads and not fitted["number_form"].strip():
        fitted["number_form"] = form_with_signs(_held(snapshot, table, stored))
    return fitted


def _held(snapshot: Snapshot, table: Table[Row], stored: ColumnDefinition) -> tuple[str, ...]:
    """Each distinct value of the column, as text."""
    column = table.column_by_name[stored.name]
    held = (show_value(entry) for row in snapshot[table] for entry in column.entries(row))
    return tuple(dict.fromkeys(filter(None, held)))


def _placed(definition: Add | Update, table: Table[Row], form: DefinitionForm) -> Iterator[Edit]:
    """The edit with its position, and those that make room for it."""
    others = {uid: each for uid, each in _definitions(table).items() if uid != definition.uid}
    uids, behind = list(others), form.posted.get("behind")
    if behind == form.seen.get("behind") and isinstance(definition, Update):
        yield definition
        return
    place = 0 if behind == _FIRST else uids.index(behind) + 1 if behind in others else len(uids)
    for position, uid in enumerate([*uids[:place], definition.uid, *uids[place:]], 1):
        if uid == definition.uid:
            yield replace(definition, values={**definition.values, "position": position})
        elif others[uid].position != position:
            yield Update(definition.table, uid, {"position": position})


def _with_replacement(trial: Trial, replacement: str) -> Trial:
    cells = (each.problem for each in trial.unfit)
    replacing = (Update(each.table, each.uid or "", {each.column or "": replacement}) for each in cells)
    again = tried(trial.snapshot, [*trial.edits, *replacing])
    # Where the replacement is refused, that is the same for every row.
    refusals = [*again.problems, *(each.problem for each in again.unfit)][:1]
    return replace(again, problems=refusals, unfit=trial.unfit)
