"""The offers for real money side by side, each against the base pack."""

from django.http import HttpResponse

from economy.modules.merchant.money import money_text
from economy.modules.merchant.packs import Pack, base_pack, packs_of, value_for_money
from economy.modules.merchant.terms_text import given_text, taken_text, worth_text
from economy.modules.merchant.wording import limit_text
from economy.tables.snapshot import Snapshot
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.versions import seen_findings
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.modules.merchant.tiles import monies_for_reader, offer_behind, offer_ware, percent
from shop.views.paging import page_of

_PACKS_A_PAGE = 50
_MOST_FINDINGS = 20


@draft_view
def packs_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    monies, asked = monies_for_reader(snapshot), request.GET.get("money", "").upper()
    money = asked if asked in monies else next(iter(monies), "")
    packs = sorted(packs_of(snapshot), key=lambda pack: (money not in pack.prices, pack.prices.get(money, 0)))
    page = page_of(request, packs, _PACKS_A_PAGE)
    shown = {pack.offer.id for pack in page}
    findings = [each for each in seen_findings(draft) if not each.accepted and offer_behind(each) in shown]
    marked = {offer_behind(finding): finding for finding in reversed(findings)}
    lines: list[Context] = [_line(snapshot, pack, money) | {"finding": marked.get(pack.offer.id)} for pack in page]
    context = {
        "monies": sorted(monies),
        "money": money,
        "base": base_pack(snapshot),
        "page": page,
        "lines": lines,
        "best": max((line["bar"] for line in lines), default=0),
        "pack_findings": findings[:_MOST_FINDINGS],
    }
    return render_page(request, draft, "shop/modules/merchant/packs.html", context)


def _line(snapshot: Snapshot, pack: Pack, money: str) -> Context:
    value, price = value_for_money(snapshot, pack, money), pack.prices.get(money)
    return {
        "pack": pack,
        "gives": given_text(snapshot, pack.terms),
        "takes": taken_text(snapshot, pack.terms) if pack.terms.pay else "",
        "limit": limit_text(pack.offer) if pack.offer.limit else "",
        "price": money_text(money, price) if price else "",
        "ware": offer_ware(snapshot, pack.offer, money),
        "worth": worth_text(snapshot, pack),
        "value": percent(value),
        "bar": min(round(100 * value), 10**6) if value else 0,
    }
