"""Adding, changing and deleting a custom item column, with what that does to the items shown first."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext

from economy.changes import Add, Delete, Edit, Problem, Refused, Update, plan_edits
from economy.modules.items.definitions import CUSTOM_COLUMNS
from economy.modules.items.tables import ITEMS
from economy.tables.defined_columns import defined_column
from economy.tables.definitions import COLUMN_TYPES, CustomColumn
from economy.tables.snapshot import Snapshot
from economy.tables.values import show_value
from economy.text.names import mention
from shop.actions.edit import apply_edits, locked
from shop.actions.permissions import require_editor
from shop.models import Door, Draft
from shop.snapshots import snapshot_of
from shop.views.base import Request, draft_view, leave_for, render_page

_FIELDS = [column.name for column in CUSTOM_COLUMNS.data_columns]
_TICKS = [column.name for column in CUSTOM_COLUMNS.data_columns if column.type.is_tick]
_MOST_LINES = 200


@dataclass
class ColumnChange:
    """What saving the form would do."""

    edits: list[Edit]
    problems: list[Problem] = field(default_factory=list)
    # The items whose value does not fit the new definition.
    unfit: list[Problem] = field(default_factory=list)
    # (item, before, after) wherever a value would read differently.
    converted: list[tuple[str, str, str]] = field(default_factory=list)
    possible: bool = False
    # Someone has deleted the column since its form was opened.
    gone: bool = False

    @property
    def fingerprint(self) -> str:
        return sha256(ascii(self.converted).encode()).hexdigest()


@draft_view
def column_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot, uid = snapshot_of(draft), request.GET.get("uid")
    stored = snapshot[CUSTOM_COLUMNS].by_uid.get(uid or "")
    if uid and not stored and request.method != "POST":
        raise Http404
    shown = {name: show_value(getattr(stored, name)) for name in _FIELDS} if stored else {"type": COLUMN_TYPES[0].value}
    context: dict[str, object] = {"values": shown, "seen": shown}
    if request.method == "POST":
        require_editor(request.user, draft)
        posted = {name: request.POST.get(name, "").replace("\r\n", "\n") for name in request.POST}
        seen = {name: posted[f"seen_{name}"] for name in _FIELDS if f"seen_{name}" in posted}
        if "save" in posted:
            with locked(draft) as snapshot:
                change = _planned(snapshot, uid, posted, seen)
                # Values are overwritten only as they were shown.
                if change.possible and (not change.converted or posted.get("fingerprint") == change.fingerprint):
                    apply_edits(draft, change.edits, author=request.user, door=Door.PAGE)
                    return _saved(request, draft, deleted=isinstance(change.edits[0], Delete))
            context["outdated"] = change.possible
        else:
            change = _planned(snapshot, uid, posted, seen)
        context |= {
            "values": posted,
            "seen": seen,
            "change": change,
            "unfit": change.unfit[:_MOST_LINES],
            "converted": change.converted[:_MOST_LINES],
        }
    labels = {each.value: each.label for each in COLUMN_TYPES}
    context |= {
        "stored": stored,
        "types": COLUMN_TYPES,
        "columns": [
            (row, labels[row.type], sum(row.name in item.extra for item in snapshot[ITEMS]))
            for row in snapshot[CUSTOM_COLUMNS]
        ],
    }
    return render_page(request, draft, "shop/modules/items/column_editor.html", context, partial="outcome")


def _definition(stored: CustomColumn | None, posted: Mapping[str, str], seen: Mapping[str, str]) -> Edit:
    values = {name: posted.get(name, "") for name in _FIELDS}
    values |= {name: show_value(name in posted) for name in _TICKS}
    if stored is None:
        return Add(CUSTOM_COLUMNS.name, values)
    if "delete" in posted:
        return Delete(CUSTOM_COLUMNS.name, stored.uid, seen)
    changed = {name: value for name, value in values.items() if value != seen.get(name)}
    return Update(CUSTOM_COLUMNS.name, stored.uid, changed, seen)


def _planned(snapshot: Snapshot, uid: str | None, posted: Mapping[str, str], seen: Mapping[str, str]) -> ColumnChange:
    stored = snapshot[CUSTOM_COLUMNS].by_uid.get(uid or "")
    gone = bool(uid) and stored is None
    if gone and ("anew" not in posted or "delete" in posted):
        return ColumnChange([], gone=True)
    definition = _definition(stored, posted, seen)
    change = ColumnChange([definition], gone=gone)
    try:
        plan = plan_edits(snapshot, change.edits)
    except Refused as refused:
        for problem in refused.problems:
            (change.unfit if problem.table == ITEMS.name else change.problems).append(problem)
        if change.problems or "replace_unfit" not in posted:
            return change
        replacement = posted.get("replacement", "")
        change.edits += [Update(ITEMS.name, each.uid or "", {each.column or "": replacement}) for each in change.unfit]
        try:
            plan = plan_edits(snapshot, change.edits)
        except Refused as refused_again:
            change.problems = list(refused_again.problems[:1])  # The same for every item.
            return change
    change.possible = True
    after = plan.after[CUSTOM_COLUMNS].by_uid.get(definition.uid)
    old_column, new_column = (row and defined_column(snapshot.schema, ITEMS.name, row) for row in (stored, after))
    for item in snapshot[ITEMS]:
        new_item = plan.after[ITEMS].by_uid[item.uid]
        if not item.same_as(new_item):
            was = show_value(old_column.of(item)) if old_column else ""
            now = show_value(new_column.of(new_item)) if new_column else ""
            if was != now:
                change.converted.append((str(mention(item)), was, now))
    return change


def _saved(request: Request, draft: Draft, *, deleted: bool) -> HttpResponse:
    notice = gettext("The column is deleted. Undo brings it back.") if deleted else gettext("The column is saved.")
    messages.success(request, notice)
    return leave_for(request, draft.url("table", ITEMS.name))
