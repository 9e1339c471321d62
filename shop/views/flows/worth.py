"""What is it worth? The cheapest ways to a currency or an item, the days that it takes, and each source and use."""

from fractions import Fraction
from functools import partial
from itertools import islice
from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.translation import gettext
from django_htmx.http import replace_url

from economy.flows import Amount, Flow, Good
from economy.flows.goods import CURRENCY, ITEM
from economy.flows.network import sources_of, uses_of
from economy.flows.wording import Figure, limit_of, title_of
from economy.flows.worth import Saving, currencies_in_use, daily_income, prices_of, saving_for
from economy.maths.amounts import exactly
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from economy.text.names import Named
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.flows.lines import flow_line, goods_line, way_line
from shop.views.flows.naming import find_good, matching_goods, spelling_of
from shop.views.number_fields import AmountField
from shop.views.paging import page_of
from shop.views.picker import MOST_SUGGESTIONS, Faces, PickerField, suggest, typed_so_far
from shop.views.questions import Question

_FLOWS_A_PAGE = 30
_MOST_CHIPS, _MOST_FINDINGS, _MOST_RECIPES = 20, 5, 3


@draft_view
def worth_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    read, address = partial(find_good, snapshot), draft.url("worth")
    question = Question(
        request.GET,
        of=PickerField(read, draft.url("good_suggestions"), label=gettext("Currency or item"), required=False),
        amount=AmountField(Message("Amount"), 1),
    )
    context: Context = {"question": question, "problems": question.problems(), "address": address}
    context["currencies"] = currencies_in_use(snapshot)[:_MOST_CHIPS]
    if question.is_valid() and (good := question.cleaned_data["of"]):
        context |= _answer(request, draft, snapshot, good, exactly(question.cleaned_data["amount"] or 1))
    status = 400 if context["problems"] else 200
    response = render_page(request, draft, "shop/flows/worth.html", context, status=status)
    if request.htmx:
        filled = {name: value for name in question.fields if (value := request.GET.get(name))}
        replace_url(response, f"{address}?{urlencode(filled)}" if filled else address)
    return response


@draft_view
def suggestions(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    goods = matching_goods(snapshot, typed_so_far(request))
    spelt = {spelling_of(snapshot, good): good for good in islice(goods, MOST_SUGGESTIONS + 1)}
    return suggest(((key, good.name(snapshot)) for key, good in spelt.items()), faces=Faces(draft, spelt))


def item_link(snapshot: Snapshot, row: Named) -> Context:
    return {"good": Good(ITEM, row.id)}


def currency_link(snapshot: Snapshot, row: Named) -> Context:
    return {"good": Good(CURRENCY, row.id)}


def _answer(request: Request, draft: Draft, snapshot: Snapshot, good: Good, amount: Amount) -> Context:
    def best_first(flow: Flow) -> tuple[object, ...]:
        share = flow.expected[good]
        return -share * (flow.per_day or 0), list(flow.pay), Fraction(sum(flow.pay.values())) / share

    sources, uses = sorted(sources_of(snapshot, good), key=best_first), uses_of(snapshot, good)
    row, income = good.row(snapshot), daily_income(snapshot).get(good)
    # Not the costs: a finding on an upgrade's effect says nothing about the gold that pays for it.
    marked = {row.uid if row else "", *(flow.cell.uid for flow in (*sources, *uses) if flow.expected)}
    about = (each for each in seen_findings(draft) if each.uid in marked and not each.accepted)
    answer: Context = {
        "good": good,
        "row": row if good.table in snapshot.active_tables else None,
        "amount": Figure(amount),
        "income": income and Figure(income),
        "prices": (prices := _prices(snapshot, good, amount)),
        "recipes": [] if prices else _recipes(snapshot, good, amount, sources),
        "saving": (saving := saving_for(snapshot, good, amount)) and _saving(snapshot, saving),
        "good_findings": list(about)[:_MOST_FINDINGS],
    }
    for name, flows in (("sources", sources), ("uses", uses)):
        answer[name] = page = page_of(request, flows, _FLOWS_A_PAGE, name)
        answer[f"{name}_lines"] = [flow_line(snapshot, flow, about=good) for flow in page]
    return answer


def _prices(snapshot: Snapshot, good: Good, amount: Amount) -> list[Context]:
    """In each currency, the cheapest way. Where that has a purchase limit, also the cheapest that has none."""
    unlimited, lines = dict(prices_of(snapshot, good, limited=False)), []
    for paid, way in prices_of(snapshot, good):
        other = unlimited.get(paid)
        for each in [way] if other is None else [other] if other.cost <= way.cost else [way, other]:
            lines.append({"cost": goods_line(snapshot, {paid: each.cost}, amount), "way": way_line(snapshot, each)})
    return lines


def _recipes(snapshot: Snapshot, good: Good, amount: Amount, sources: list[Flow]) -> list[Context]:
    """Where no one currency buys it: the cheapest step for each set of goods to pay."""
    steps = reversed([flow for flow in sources if flow.kind.is_step])
    cheapest = sorted({tuple(step.pay): step for step in steps}.items(), key=lambda each: (bool(each[1].mean), each[0]))
    return [
        {
            "cost": goods_line(snapshot, step.pay, Fraction(amount) / step.expected[good]),
            "way": {
                "steps": [(step, title_of(snapshot, step))],
                "by_luck": step.get.get(good) != step.expected[good],
                "limit": step.limit and limit_of(step),
            },
        }
        for _, step in cheapest[:_MOST_RECIPES]
    ]


def _saving(snapshot: Snapshot, saving: Saving) -> Context:
    income, slowest = daily_income(snapshot), saving.held_back_by
    return {
        "days": Figure(saving.days),
        "way": way_line(snapshot, saving.way),
        "earned": [
            (goods_line(snapshot, {good: need}), Figure(income[good]), Figure(need / income[good]))
            for good, need in list(saving.earned.items())[:_FLOWS_A_PAGE]
        ],
        "held_back_by": slowest and {"title": title_of(snapshot, slowest), "limit": limit_of(slowest)},
    }
