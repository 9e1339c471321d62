"""The preview of a bulk change. It writes nothing: the grid applies the previewed cells as an ordinary save."""

import json
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from economy.changes import Plan, Refused, Update, plan_edits
from economy.changes.bulk import CURVES, Operation, Recipe, default_step, read_amount, read_value_for
from economy.changes.causes import causes_in
from economy.changes.diff import diff
from economy.changes.typed_names import with_keys_for_names
from economy.tables.charts import Chart, Series
from economy.tables.columns import Column
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.stand_ins import stand_in_for, standing_in
from economy.tables.table import Row, Table
from economy.tables.values import Value, show_value
from economy.text.amounts import span
from economy.text.messages import Message, Wording
from economy.text.numbers import BadValue
from shop.models import Draft
from shop.snapshots import as_seen, snapshot_of, usual_snapshot
from shop.versions import findings_changed
from shop.views.base import Request, draft_view, render_fragment
from shop.views.formulas.moves import percent_change
from shop.views.grid.columns import grid_value
from shop.views.grid.saving import MOST_CELLS

_MOST_LINES = 200
_MOST_POINTS = 2000
_MOST_MESSAGES = 6


class BulkForm(forms.Form):
    operation = forms.TypedChoiceField(
        coerce=Operation,
        choices=[
            (Operation.PERCENT.value, gettext_lazy("Change by a percentage")),
            (Operation.ADD.value, gettext_lazy("Add an amount")),
            (Operation.MULTIPLY.value, gettext_lazy("Multiply")),
            (Operation.SET.value, gettext_lazy("Set to")),
            (Operation.LINEAR.value, gettext_lazy("Fit to a straight line")),
            (Operation.GEOMETRIC.value, gettext_lazy("Fit to a geometric curve")),
            (Operation.GROWTH.value, gettext_lazy("Grow by a percentage each row")),
        ],
        widget=forms.Select(attrs={"class": "form-select form-select-sm"}),
    )
    amount = forms.CharField(required=False)
    first = forms.CharField(required=False)
    last = forms.CharField(required=False)
    step = forms.CharField(required=False)
    # {"rows": [uid, …], "columns": [name, …]}, in the order on screen.
    selection = forms.CharField()

    def clean_selection(self) -> dict[str, list[str]]:
        try:
            selection = json.loads(self.cleaned_data["selection"])
        except (ValueError, RecursionError):  # forms.JSONField lets huge numbers and deep nesting through as a 500.
            selection = None
        match selection:
            case {"rows": list(rows), "columns": list(columns)} if len(rows) * len(columns) <= MOST_CELLS:
                return {"rows": [*map(str, rows)], "columns": [*map(str, columns)]}
        raise forms.ValidationError(gettext("Select at most %(limit)s cells.") % {"limit": f"{MOST_CELLS:,}"})


@dataclass(frozen=True)
class ChangedCell:
    row: Row
    key: Wording
    column: Column
    before: Value
    after: Value
    # What stands for the result, where an event keeps a percentage.
    scaling: str | None = None
    # The lowest and highest number that the cell stood for, where it was empty.
    stand_in: tuple[int, int] | None = None

    @property
    def percent(self) -> str:
        changes = (percent_change(self.column, each, self.after) for each in self.stand_in or (self.before,))
        return " … ".join(dict.fromkeys(filter(None, changes)))

    @property
    def stood_for(self) -> Wording:
        return span(*self.stand_in) if self.stand_in else ""

    @property
    def entry(self) -> tuple[str, str, str, object]:
        """What the grid saves, and what it has seen there."""
        text = self.scaling or self.column.type.show(self.after)
        return self.row.uid, self.column.name, text, grid_value(self.column, self.before)


@require_POST
@draft_view
def preview(request: Request, draft: Draft, table: str) -> HttpResponse:
    snapshot = snapshot_of(draft)
    shown = snapshot.tables[table]
    form = BulkForm(request.POST)
    problems = [str(error) for errors in form.errors.values() for error in errors]
    context: dict[str, Any] = {}
    try:
        context = {} if problems else _previewed(draft, snapshot, shown, form.cleaned_data)
    except BadValue as bad:
        problems = [str(bad.message)]
    except Refused as refusal:
        rows = snapshot[shown].by_uid
        problems = [
            f"{row_title(snapshot, shown, row)}: {each.message}"
            if (row := rows.get(each.uid or ""))
            else str(each.message)
            for each in refusal.problems
        ]
    context |= {"problems": problems[:_MOST_MESSAGES], "more_problems": len(problems[_MOST_MESSAGES:])}
    return render_fragment(request, draft, "shop/grid/bulk_preview.html", context)


def _previewed(draft: Draft, snapshot: Snapshot, table: Table[Row], asked: dict[str, Any]) -> dict[str, Any]:
    rows = [row for uid in asked["selection"]["rows"] if (row := snapshot[table].by_uid.get(uid))]
    columns = [column for name in asked["selection"]["columns"] if (column := table.column_by_name.get(name))]
    if asked["operation"] is not Operation.SET:
        columns = [column for column in columns if column.type.is_amount]
    if not rows or not columns:
        raise BadValue(Message("Select cells in a column of numbers first."))
    if not asked["amount"] and asked["operation"] not in (Operation.LINEAR, Operation.GEOMETRIC):
        return {"waiting": True}
    values: dict[str, dict[str, object]] = defaultdict(dict)
    usual, scalings = usual_snapshot(draft), _scalings(draft, table, rows, columns, asked)
    empty = _empty_cells(draft, table, rows, columns, asked["operation"])
    for column in columns:
        old = [limits[0] if (limits := empty.get((row.uid, column.name))) else column.of(row) for row in rows]
        for row, value in zip(rows, _new_values(column, old, asked), strict=True):
            values[row.uid][column.name] = scalings.get((row.uid, column.name)) or _payable(row, column, value)
    edits = with_keys_for_names(snapshot, [Update(table.name, uid, cells) for uid, cells in values.items()])
    plan = plan_edits(usual, draft.viewpoint.usual_edits(usual, edits) if draft.viewpoint else edits)
    after = as_seen(draft, plan.after)
    new_rows = after[table].by_uid
    changed = [
        ChangedCell(
            row,
            row_title(snapshot, table, row),
            column,
            column.of(row),
            column.of(new_rows[row.uid]),
            scalings.get((row.uid, column.name)),
            empty.get((row.uid, column.name)),
        )
        for row in rows
        for column in columns
        if column.of(row) != column.of(new_rows[row.uid])
    ]
    raised, cleared = findings_changed(draft.game, usual, plan.after)
    causes = causes_in(Plan(snapshot, after, diff(snapshot, after)) if draft.viewpoint else plan)
    filled = [cell.column for cell in changed if cell.stand_in is not None]
    skipped = [name for (_, name), limits in empty.items() if limits is None]
    return {
        "filled": len(filled),
        "stand_ins": [part for each in columns if each in filled and (part := stand_in_for(snapshot, table, each))],
        "skipped": len(skipped),
        "skipped_columns": [column for column in columns if column.name in skipped],
        "lines": changed[:_MOST_LINES],
        "count": len(changed),
        "overridden": sum(
            cell.column.name in new_rows[cell.row.uid].overrides and not cell.scaling for cell in changed
        ),
        "followed": sum(map(len, causes.values())),
        "scaled": any(cell.scaling for cell in changed) and not filled,
        "cells": [cell.entry for cell in changed],
        "curve": _curves(table, columns[0], rows, after) if len(columns) == 1 and not filled else None,
        "raised": raised[:_MOST_MESSAGES],
        "raised_count": len(raised),
        "cleared_count": len(cleared),
    }


def _empty_cells(
    draft: Draft, table: Table[Row], rows: list[Row], columns: list[Column], operation: Operation
) -> dict[tuple[str, str], tuple[int, int] | None]:
    """Those that arithmetic meets, each with what it stands for. Only an event fills one, as that ends again."""
    if operation is Operation.SET or operation in CURVES:
        return {}
    snapshot = snapshot_of(draft)
    return {
        (row.uid, column.name): standing_in(snapshot, table, row, column) if draft.viewpoint else None
        for row in rows
        for column in columns
        if column.of(row) is None
    }


def _scalings(
    draft: Draft, table: Table[Row], rows: list[Row], columns: list[Column], asked: dict[str, Any]
) -> dict[tuple[str, str], str | None]:
    """As of an event, by uid and column. A percentage cannot round to a step, so with one the results are kept."""
    operation, usual = asked["operation"], usual_snapshot(draft)
    if not draft.viewpoint or asked["step"] or operation not in (Operation.PERCENT, Operation.MULTIPLY):
        return {}
    amount = read_amount(asked["amount"], operation, columns[0])
    factor = amount if operation is Operation.MULTIPLY else 1 + amount / 100
    scaling = draft.viewpoint.scaling
    return {(row.uid, each.name): scaling(usual, table, row, each, factor) for row in rows for each in columns}


def _new_values(column: Column, values: list[Value], asked: dict[str, Any]) -> list[Any]:
    operation = asked["operation"]
    if operation is Operation.SET and not (column.type.is_amount and asked["step"]):
        return [asked["amount"]] * len(values)
    old = [None if value is None else Decimal(show_value(value)) for value in values]

    def number(field: str, otherwise: Decimal | None) -> Decimal:
        if asked[field]:
            return read_value_for(asked[field], column)
        if otherwise is None:
            raise BadValue(Message("The selection starts or ends with an empty cell, so give both ends."))
        return otherwise

    step = number("step", default_step(column, old))
    if asked["step"] and step <= 0:
        raise BadValue(Message("The rounding step must be above 0."))
    has_two_ends = operation in (Operation.LINEAR, Operation.GEOMETRIC)
    recipe = Recipe(
        operation,
        amount=Decimal(0) if has_two_ends else read_amount(asked["amount"], operation, column),
        first=number("first", old[0]) if operation in CURVES else Decimal(0),
        last=number("last", old[-1]) if has_two_ends else Decimal(0),
        step=step,
    )
    return recipe.apply(old)


def _payable(row: Row, column: Column, value: object) -> object:
    """One column may hold dollars and yen, which no one rounding step fits."""
    if not (isinstance(value, Decimal) and (smallest := row.smallest_amount(column.name))):
        return value
    return column.type.from_number(Fraction(value) // smallest * smallest)


def _curves(table: Table[Row], column: Column, rows: list[Row], after: Snapshot) -> Chart | None:
    if not column.type.is_amount or not 2 <= len(rows) <= _MOST_POINTS:
        return None
    series = [
        Series(Message("Now"), [column.of(row) for row in rows], dashed=True),
        Series(Message("After"), [column.of(after[table].by_uid[row.uid]) for row in rows]),
    ]
    return Chart(column.label, "", "", [table.key_text(row) for row in rows], series)
