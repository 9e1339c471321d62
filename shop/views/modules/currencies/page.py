"""What each currency holds, what a gain does near its maximum, and where it is earned and spent."""

from itertools import islice

from django import forms
from django.http import HttpResponse

from economy.modules.currencies.balances import add_currency
from economy.modules.currencies.goods import Good
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.modules.currencies.uses import dearest_prices, uses_of
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view
from shop.views.number_fields import AmountField
from shop.views.row_pages import asked_row, glance_page, row_page

_MOST_LISTED = 12
_OVERFLOW = CURRENCIES.column_by_name["overflow"]


@draft_view
def currencies_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    fields: dict[str, forms.Field] = {
        "balance": AmountField(Message("A player holds"), Message("nearly the maximum")),
        "gain": AmountField(Message("and gains"), Message("more than fits")),
    }
    row = asked_row(request, snapshot, CURRENCIES)
    glanced = glance_page(request, list(snapshot[CURRENCIES]), row)
    glance = [
        {
            "row": row,
            "overflow": _OVERFLOW.choice_label(row.overflow),
            "uses": sum(len(use.rows) for use in uses_of(snapshot, row)),
            "dearest": next(iter(dearest_prices(snapshot).get(Good(CURRENCIES.name, row.id), ())), None),
        }
        for row in glanced
    ]
    return row_page(
        request,
        draft,
        "shop/modules/currencies/currencies.html",
        CURRENCIES,
        row,
        fields,
        _answer,
        {"glance": glance, "glanced": glanced},
    )


def _answer(snapshot: Snapshot, currency: Currency, balance: float | None, gain: float | None) -> Context:
    tenth = max(1, (currency.maximum or 1000) // 10)
    balance = (currency.maximum or 1000) - tenth if balance is None else balance
    gain = 2 * tenth if gain is None else gain
    prices = dearest_prices(snapshot).get(Good(CURRENCIES.name, currency.id), [])[:_MOST_LISTED]
    return {
        "balance": balance,
        "gain": gain,
        "outcomes": [
            (each, add_currency(CURRENCIES.make_row({"overflow": each.value}, currency), balance, gain))
            for each in _OVERFLOW.choices
            if currency.maximum is not None or each.value == currency.overflow
        ],
        "prices": [(price, currency.maximum and 100 * price.amount / currency.maximum) for price in prices],
        "uses": [
            (
                use,
                [(row, row_title(snapshot, use.table, row)) for row in islice(use.rows, _MOST_LISTED)],
                max(len(use.rows) - _MOST_LISTED, 0),
            )
            for use in uses_of(snapshot, currency)
        ],
    }
