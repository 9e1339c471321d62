"""The map of the economy: where goods come from, where they go, the best exchange rates, and the loops."""

from collections.abc import Iterator, Sized

from django.http import HttpResponse

from economy.flows import Good
from economy.flows.overview import ALL_ITEMS, OTHER_CURRENCIES, Overview, overview_of
from economy.flows.wording import Figure
from economy.flows.worth import Price, daily_income, exchange_rates
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, Plural, Wording, excerpt
from shop.models import Draft
from shop.snapshots import snapshot_of
from shop.views.base import Context, Request, draft_view, render_page
from shop.views.flows.lines import goods_line, loops_panel, way_line
from shop.views.paging import page_of

_LEFT, _MIDDLE, _RIGHT = 110, 570, 1030
_HALF_OF_A_KIND, _HALF_OF_A_GOOD = 100, 130
_HEADING, _ROW_HEIGHT = 28, 52
_LONGEST_IN_A_BOX = 20
_RATES_A_PAGE = 30


@draft_view
def map_page(request: Request, draft: Draft) -> HttpResponse:
    snapshot = snapshot_of(draft)
    rates = page_of(request, list(exchange_rates(snapshot).values()), _RATES_A_PAGE, "rates")
    lines = [_rate_line(snapshot, price) for price in rates]
    context = _drawing(snapshot, overview_of(snapshot)) | loops_panel(draft) | {"rates": rates, "rate_lines": lines}
    return render_page(request, draft, "shop/flows/map.html", context, partial="map")


def _rate_line(snapshot: Snapshot, price: Price) -> Context:
    """The smaller side is 1."""
    times = price.rate if price.rate > 1 else 1
    pay, get = ({price.paid: price.way.cost}, {price.way.good: 1})
    lines = {"pay": goods_line(snapshot, pay, times), "get": goods_line(snapshot, get, times)}
    return lines | {"way": way_line(snapshot, price.way)}


def _drawing(snapshot: Snapshot, overview: Overview) -> Context:
    sides = (("source", _LEFT, overview.sources), ("use", _RIGHT, overview.uses))
    height = _ROW_HEIGHT * max(len(overview.goods), *(len(side.kinds) for _, _, side in sides))

    def spread(boxes: Sized) -> Iterator[int]:
        return (_HEADING + round(height * (place + 0.5) / len(boxes)) for place in range(len(boxes)))

    level_of = dict(zip(overview.goods, spread(overview.goods), strict=True))
    kinds, ties = [], []
    for name, x, side in sides:
        levels = dict(zip(side.kinds, spread(side.kinds), strict=True))
        kinds += [(kind, name, count, x, levels[kind]) for kind, count in side.kinds.items()]
        for (kind, good), count in side.ties.items():
            ends = [(x, levels[kind], _HALF_OF_A_KIND), (_MIDDLE, level_of[good], _HALF_OF_A_GOOD)]
            (x1, y1, half1), (x2, y2, half2) = sorted(ends)
            bend = (x1 + x2) // 2
            path = f"M{x1 + half1} {y1}C{bend} {y1} {bend} {y2} {x2 - half2 - 2} {y2}"
            ties.append((kind, name, _box_title(snapshot, good), count, path))
    goods = [
        (
            good,
            excerpt(_box_title(snapshot, good), _LONGEST_IN_A_BOX),
            _box_detail(snapshot, good, count),
            level_of[good],
        )
        for good, count in overview.goods.items()
    ]
    return {"kinds": kinds, "ties": ties, "goods": goods, "height": _HEADING + height}


def _box_title(snapshot: Snapshot, good: Good) -> Wording:
    return {ALL_ITEMS: Message("Items"), OTHER_CURRENCIES: Message("Other currencies")}.get(good) or good.name(snapshot)


def _box_detail(snapshot: Snapshot, good: Good, count: int) -> Wording:
    if not good.id:
        return Plural("{count:,} kind", "{count:,} kinds", count=count)
    income = daily_income(snapshot).get(good)
    return Message("{amount} a day from rewards", amount=Figure(income)) if income else Message("No regular reward")
