"""A page of the circle is a question in the address and its answer, which follows typing and the draft."""

from collections.abc import Callable
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse
from django_htmx.http import replace_url

from economy.modules.academy.circle.offers import NoSuchShop
from economy.modules.academy.tables import BIOMES
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, render_page
from shop.views.questions import Question


def answer_page(
    request: Request,
    draft: Draft,
    view: str,
    fields: dict[str, forms.Field],
    answer: Callable[..., Context],
    always: Context | None = None,
) -> HttpResponse:
    """Calls `answer(snapshot, **the fields' values)`, or says what is wrong with the question.

    The view `odds_why` has the template shop/modules/academy/circle/why.html, and so on.
    """
    snapshot = snapshot_of(draft)
    question = Question(request.GET, **fields)
    context: Context = {"question": question, "has_biomes": bool(snapshot[BIOMES]), "address": draft.url(view)}
    context |= always or {}
    if context["has_biomes"]:
        context["problems"] = question.problems()
        if not context["problems"]:
            try:
                context |= question.cleaned_data | answer(snapshot, **question.cleaned_data) | {"answered": True}
                context["arcane_flag"] = 1 if context.get("arcane") else None
            except NoSuchShop as wrong:
                context["problems"] = [wrong.message]
    template = f"shop/modules/academy/circle/{view.removeprefix('odds_')}.html"
    response = render_page(request, draft, template, context, status=400 if context.get("problems") else 200)
    if request.htmx:
        # A blank in a repeated field keeps the others in their rows.
        filled = [(name, values) for name, values in request.GET.lists() if values != [""]]
        replace_url(response, f"?{urlencode(filled, doseq=True)}")
    return response
