"""Beside the grids of offers and their parts, and on their rows' pages: the whole offer, and the way to its card."""

from typing import Any

from django.http import HttpResponse

from economy.modules.merchant.offers import USUAL_DAYS
from economy.modules.merchant.tables import MERCHANT_OFFERS, MERCHANT_PRODUCT_PRICES, MERCHANT_PRODUCTS, OFFER_LINES
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_fragment
from shop.views.modules.merchant.tiles import tile

OF_OFFERS = (MERCHANT_OFFERS, OFFER_LINES, MERCHANT_PRODUCTS, MERCHANT_PRODUCT_PRICES)


def whole_offer(snapshot: Snapshot, row: Any) -> Context:
    offer = snapshot[MERCHANT_OFFERS].find(getattr(row, "offer", None) or row.id) if row else None
    return {"tile": offer and tile(snapshot, offer), "days": USUAL_DAYS}


@draft_view
def offer_panel(request: Request, draft: Draft) -> HttpResponse:
    snapshot, uid = snapshot_of(draft), request.GET.get("row", "")
    row = next((found for table in OF_OFFERS if (found := snapshot.by_uid(table.name).get(uid))), None)
    return render_fragment(request, draft, "shop/modules/merchant/panel.html", whole_offer(snapshot, row))
