"""These pages show every row of a table at a glance, and answer a question about the row that the address names."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpResponse
from django_htmx.http import replace_url

from economy.columns import between, decimal
from economy.messages import Message, excerpt
from economy.numbers import BadValue
from economy.snapshot import Snapshot
from economy.tables import R, Table
from economy.values import read_value
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import draft_findings
from shop.views.base import Request, render_page
from shop.views.circle.forms import Question, WholeField

Context = dict[str, Any]
MOST_RATES = 5
_MOST_FINDINGS = 5


class AmountField(forms.Field):
    """A number of 0 or more, read as a cell is. Blank is None."""

    def __init__(self, label: Message, placeholder: object = "", **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "placeholder": placeholder})
        super().__init__(label=str(label), required=False, widget=widget, **options)

    def to_python(self, value: Any) -> Any:
        return None if value is None else _number(value, least=0)


class LevelField(WholeField):
    """Blank is None: the track decides."""

    def __init__(self, label: Message, highest: int) -> None:
        super().__init__(0, highest, label=str(label), required=False)

    def to_python(self, value: Any) -> Any:
        return None if value is None else super().to_python(value)


class RatesField(forms.Field):
    def to_python(self, value: Any) -> list[float]:
        words = [word for word in re.split(r"[\s,;]+", value or "") if word]
        if len(words) > MOST_RATES:
            raise forms.ValidationError(str(Message("Give at most {count}.", count=MOST_RATES)))
        return [_number(word, least=None) for word in words]


def _number(raw: object, least: float | None) -> float:
    try:
        number = read_value(between(least, None, decimal(Message("The field"))), raw)
    except BadValue as bad:
        raise forms.ValidationError(str(bad.message)) from None
    assert isinstance(number, float)
    return number


def chosen_row(snapshot: Snapshot, table: Table[R], name: str, first: R | None = None) -> R | None:
    return snapshot[table].find(name) if name else first or next(iter(snapshot[table]), None)


def row_page(
    request: Request,
    draft: Draft,
    view: str,
    table: Table[R],
    row: R | None,
    fields: dict[str, forms.Field],
    answer: Callable[..., Context],
    glance: Context,
) -> HttpResponse:
    """Calls `answer(snapshot, row, **the fields' values)`, or says what is wrong with the question."""
    snapshot, question = snapshot_of(draft), Question(request.GET, **fields)
    asked = table.key_text(row) if row else request.GET.get("id", "")
    problems: list[object] = [*question.problems()]
    context = glance | {"question": question, "table": table, "row": row, "asked": asked, "address": draft.url(view)}
    if row and not problems:
        context |= question.cleaned_data | answer(snapshot, row, **question.cleaned_data) | {"answered": True}
        context["row_findings"] = [
            finding
            for finding in draft_findings(draft)
            if not finding.accepted
            and finding.table.module == table.module
            and (finding.key or "").split("/")[0] == asked
        ][:_MOST_FINDINGS]
    elif not row and snapshot[table]:
        problems.append(Message("{table} has no row “{name}”.", table=table.title, name=excerpt(asked)))
    context |= {"problems": problems, "has_rows": bool(snapshot[table])}
    response = render_page(request, draft, f"shop/growth/{view}.html", context, status=400 if problems else 200)
    if request.htmx:
        replace_url(response, draft.url(view, **{name: request.GET.get(name) or None for name in ("id", *fields)}))
    return response
