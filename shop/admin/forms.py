"""One row's form. It sends only the cells that were changed, with what was shown, as the grid does."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext

from economy.changes import Add, Edit, Problem, Refused, Update, plan_edits
from economy.formulas.explaining import formula_texts
from economy.modules.items.lookup import NoSuchItem, find_item
from economy.modules.items.tables import ITEMS
from economy.tables.columns import Column
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Row, Table
from economy.tables.values import show_value
from economy.text.messages import Message
from economy.text.numbers import BadValue
from shop.actions.edit import locked
from shop.actions.guards import clean_reason
from shop.actions.permissions import Author
from shop.actions.rule_guard import require_role_for_rules
from shop.models import Door, Draft, StoredRow
from shop.snapshots import snapshot_of
from shop.views.picker import LONGEST_DROP_DOWN, Picker

# No column's name can start with "_".
REASON = "_reason"
_SEEN, _THEIRS, _KEEP = "_seen", "_theirs", "_keep."


@dataclass(frozen=True)
class Conflict:
    column: Column
    seen: str
    theirs: str
    mine: str


class RowForm(forms.Form):
    """`row_form` makes its subclasses. Once it is valid, `edit` is what to save."""

    draft: Draft
    author: Author
    table: Table[Row]
    # By column.
    formulas: Mapping[str, str]
    edit: Edit

    def __init__(self, data: Any = None, files: Any = None, *, instance: StoredRow | None = None, **_: Any) -> None:
        row = instance.as_row() if instance else None
        values = {column.name: column.of(row) if row else column.default for column in self.table.columns}
        if row is None:
            values |= {column.name: None for column in self.table.columns if column.is_position}
            values |= dict.fromkeys(self.formulas)
        shown = {column.name: column.type.show(values[column.name]) for column in self.table.columns}
        super().__init__(None if data is None else data.copy(), initial=shown)
        self.instance = instance
        self.uid = row.uid if row else None
        self.seen = shown | self._texts(_SEEN)
        self.conflicts: list[Conflict] = []
        self._take_choices()
        for name in row.overrides if row else ():
            self.fields[name].label = f"{self.fields[name].label} ({Message('Overrides the formula')})"
        for name, text in self.seen.items():
            if "\n" in text:  # A one-line box would drop the line breaks.
                self.fields[name].widget = _text_area()
            elif isinstance(widget := self.fields[name].widget, forms.Select) and text not in dict(widget.choices):
                widget.choices = [*widget.choices, (text, text)]  # A reference that points nowhere must stay.

    @property
    def seen_json(self) -> str:
        return json.dumps(self.seen)

    @property
    def theirs_json(self) -> str:
        return json.dumps({conflict.column.name: conflict.theirs for conflict in self.conflicts})

    def clean(self) -> None:
        if self.errors:
            return
        typed = {
            column.name: show_value(self.cleaned_data[column.name]).replace("\r\n", "\n")
            for column in self.table.columns
        }
        self._find_items(typed)
        if self.errors:
            return
        changed = {name: text for name, text in typed.items() if text != self.seen[name].replace("\r\n", "\n")}
        seen = {name: _as_stored(self.table.column_by_name[name], self.seen[name]) for name in changed}
        self.edit = Update(self.table.name, self.uid, changed, seen) if self.uid else Add(self.table.name, typed)
        try:
            clean_reason(self.cleaned_data[REASON])
            # The admin's transaction keeps this lock until the edit is saved.
            with locked(self.draft) as snapshot:
                require_role_for_rules(self.draft, plan_edits(snapshot, [self.edit]), self.author, Door.ADMIN)
        except Refused as refusal:
            for problem in refusal.problems:
                self._show(problem, typed)

    def _find_items(self, typed: dict[str, str]) -> None:
        """An item may be given by its name."""
        for column in self.table.columns:
            if _picked_from(column) == ITEMS.name and typed[column.name] not in ("", self.seen[column.name]):
                try:
                    typed[column.name] = find_item(snapshot_of(self.draft), typed[column.name]).id
                except NoSuchItem as wrong:
                    self.add_error(column.name, str(wrong.message))

    def _show(self, problem: Problem, typed: dict[str, str]) -> None:
        name = problem.column if problem.uid == self.edit.uid and problem.column in typed else None
        self.add_error(name, str(problem.message))
        if problem.conflict and name:
            column = self.table.column_by_name[name]
            self.conflicts.append(Conflict(column, self.seen[name], column.type.show(problem.current), typed[name]))

    def _take_choices(self) -> None:
        """Choosing either side of a conflict means having seen theirs."""
        for name, theirs in self._texts(_THEIRS).items():
            if keep := self.data.get(_KEEP + name):
                self.seen[name] = theirs
                if keep == "theirs":
                    self.data[name] = theirs  # type: ignore[index]

    def _texts(self, hidden_field: str) -> dict[str, str]:
        try:
            texts = dict(json.loads(self.data.get(hidden_field, "{}")))
        except (ValueError, TypeError):
            return {}
        return {name: str(text) for name, text in texts.items() if name in self.table.column_by_name}


def _as_stored(column: Column, shown: str) -> object:
    """A date is shown in the game's zone, and a list with its own separator."""
    try:
        return shown if column.type.is_empty(shown) else column.type.parse(shown, ".")
    except BadValue:
        return shown


def row_form(draft: Draft, table_name: str, author: Author) -> type[RowForm]:
    snapshot = snapshot_of(draft)
    table = snapshot.tables[table_name]
    formulas = formula_texts(snapshot, table_name)
    form = type("RowForm", (RowForm,), {"draft": draft, "author": author, "table": table, "formulas": formulas})
    assert issubclass(form, RowForm)
    reason = forms.CharField(label=gettext("Reason (optional)"), required=False, widget=_text_box())
    # Not as attributes of the class: a custom column may be called "draft" or "clean".
    fields = {column.name: _field(draft, snapshot, column, formulas.get(column.name)) for column in table.columns}
    form.base_fields = {**fields, REASON: reason}
    return form


def _field(draft: Draft, snapshot: Snapshot, column: Column, formula: str | None) -> forms.Field:
    """Plain text, or a tick: the write path reads and judges it."""
    options: dict[str, Any] = {"label": str(column.label), "help_text": str(column.help), "required": False}
    if formula:
        advice = gettext(
            "Worked out by %(formula)s. A typed value overrides that. Leave it empty to follow the formula."
        )
        options["help_text"] = escape(advice % {"formula": formula})
    # An own table's yes/no can be empty too, and so can a computed one, which a box cannot show.
    elif column.type.is_tick and column.type.empty is not None:
        return forms.BooleanField(**options, widget=forms.CheckboxInput(check_test=lambda on: on in (True, "TRUE")))
    options["strip"] = not column.custom
    if (target := _picked_from(column)) == ITEMS.name:
        return forms.CharField(**options, widget=Picker(draft.url("item_suggestions")))
    choices = [(each.value, str(each.label)) for each in column.type.options]
    if target and len(snapshot.rows(target)) > LONGEST_DROP_DOWN:
        return forms.CharField(**options, widget=Picker(draft.url("row_suggestions", target)))
    if target:
        rows = snapshot.rows(target)
        choices = [(snapshot.tables[target].key_text(row), str(row_title(snapshot, rows.table, row))) for row in rows]
    if choices:
        return forms.CharField(**options, widget=forms.Select(choices=[("", "—"), *choices]))
    return forms.CharField(**options, widget=_text_area() if column.prose else _text_box(column.numeric))


def _picked_from(column: Column) -> str | None:
    """A list of references is typed as text."""
    return None if column.type.is_list else column.refers_to


def _text_area() -> forms.Widget:
    return forms.Textarea(attrs={"rows": 3, "class": "vLargeTextField"})


def _text_box(numeric: bool = False) -> forms.Widget:
    return forms.TextInput(attrs={"class": "vBigIntegerField" if numeric else "vTextField"})
