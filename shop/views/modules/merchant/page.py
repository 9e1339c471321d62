"""The merchant's shelves, what their limits come to, and the loops of trades that make a profit."""

from django.http import HttpResponse

from economy.modules.merchant.derived import spending_chart
from economy.modules.merchant.offers import USUAL_DAYS, buying_out, shelves_of
from economy.modules.merchant.tables import MERCHANT_CATEGORIES, MERCHANT_OFFERS, MerchantCategory
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Context, Request, draft_view
from shop.views.flows.lines import loops_panel
from shop.views.modules.merchant.tiles import offer_behind, tile
from shop.views.paging import page_of
from shop.views.questions import OptionalWholeField
from shop.views.row_pages import asked_row, glance_page, row_page

_TEMPLATE = "shop/modules/merchant/merchant.html"
_MOST_DAYS = 3_650
_OFFERS_A_PAGE = 60
_GOODS_A_PAGE = 50


@draft_view
def merchant_page(request: Request, draft: Draft) -> HttpResponse:
    def answer(snapshot: Snapshot, row: MerchantCategory, days: int | None) -> Context:
        days = days or USUAL_DAYS
        offers = next(offers for category, offers in shelves_of(snapshot) if category is row)
        page = page_of(request, offers, _OFFERS_A_PAGE)
        paid, received = buying_out(snapshot, snapshot[MERCHANT_OFFERS], days)
        findings = [finding for finding in seen_findings(draft) if offer_behind(finding)]
        marked = {offer_behind(finding): finding for finding in reversed(findings) if not finding.accepted}
        balance = [(good, paid[good], received[good]) for good in sorted(paid.keys() | received.keys())]
        return {
            "days": days,
            "page": page,
            "offers": [tile(snapshot, offer, days) | {"finding": marked.get(offer.id)} for offer in page],
            "balance": page_of(request, balance, _GOODS_A_PAGE, "goods"),
            **loops_panel(draft),
            "figure": spending_chart(snapshot, days),
        }

    snapshot = snapshot_of(draft)
    shelves = shelves_of(snapshot)
    row = asked_row(request, snapshot, MERCHANT_CATEGORIES, shelves[0][0] if shelves else None)
    glanced = glance_page(request, [category for category, _offers in shelves], row)
    glance = [
        (
            category,
            len(offers),
            sum(bool(offer.limit) for offer in offers),
            sorted(buying_out(snapshot, offers, USUAL_DAYS)[0].items()),
        )
        for category, offers in shelves[max(glanced.start_index() - 1, 0) : glanced.end_index()]
    ]
    fields: Context = {"days": OptionalWholeField(Message("Days of play"), 1, _MOST_DAYS, USUAL_DAYS, "days")}
    return row_page(
        request, draft, _TEMPLATE, MERCHANT_CATEGORIES, row, fields, answer, {"glance": glance, "glanced": glanced}
    )
