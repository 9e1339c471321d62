"""The shop's part of the economy map: where its purses stand on the page, and the ways from Ochl to gold."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from economy.flows.costs import cheapest_way
from economy.flows.wording import Figure
from economy.modules.academy.circle.cell import cell_odds
from economy.modules.academy.circle.weights import NoOdds, weigher_of
from economy.modules.academy.exchange import Exchange, best_exchanges
from economy.modules.academy.flow_map import Arrow, flow_map
from economy.modules.academy.flows import first_floor_offering, gold_in, ochl_in
from economy.modules.academy.tables import BIOMES, GOLD_PRICES, Biome
from economy.tables.snapshot import Snapshot
from economy.text.chances import percent
from shop.views.flows.lines import way_line

_MOST_EXCHANGES = 8
_HALF_WIDTH, _HALF_HEIGHT, _GAP = 78, 25, 4
# Ochl runs along the top and gold along the bottom.
_CENTRES = {
    "vault": (390, 85),
    "wallet": (730, 85),
    "ladder": (1050, 35),
    "passes": (1050, 150),
    "clears": (90, 205),
    "reserve": (390, 205),
    "rerolls": (730, 240),
    "circle": (390, 315),
    "loot": (90, 425),
    "warehouse": (390, 425),
    "gold": (730, 425),
    "basics": (1050, 425),
}
# How far a flow's middle is pushed down, to pass round a node or beside its twin.
_BENDS = {
    ("vault", "ladder"): (-38,),
    ("vault", "passes"): (42,),
    ("warehouse", "gold"): (22, -22),
    ("basics", "warehouse"): (62,),
}


@dataclass(frozen=True)
class Curve:
    flow: Arrow
    path: str
    label_at: tuple[int, int]


def _arrow(flow: Arrow, bend: int) -> Curve:
    (x1, y1), (x2, y2) = _CENTRES[flow.start], _CENTRES[flow.end]
    pull = (x1 + x2) / 2, (y1 + y2) / 2 + 2 * bend
    start, end = _on_edge((x1, y1), pull), _on_edge((x2, y2), pull)
    path = "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *pull, *end)
    x, y = (round((a + 2 * b + c) / 4) for a, b, c in zip(start, pull, end, strict=True))
    return Curve(flow, path, (x, y))


def _on_edge(centre: tuple[int, int], towards: tuple[float, float]) -> tuple[float, float]:
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    scale = 1 / max(abs(dx) / (_HALF_WIDTH + _GAP), abs(dy) / (_HALF_HEIGHT + _GAP))
    return centre[0] + dx * scale, centre[1] + dy * scale


def purses(snapshot: Snapshot) -> dict[str, Any]:
    graph, arrows, drawn = flow_map(snapshot), [], Counter[tuple[str, str]]()
    for flow in graph.flows:
        ends = flow.start, flow.end
        arrows.append(_arrow(flow, _BENDS.get(ends, (0,))[drawn[ends]]))
        drawn[ends] += 1
    context: dict[str, Any] = {"nodes": [(node, *_CENTRES[node.name]) for node in graph.nodes], "arrows": arrows}
    context |= _best_rate(snapshot) | {"is_partial": len(graph.nodes) < len(_CENTRES)}
    try:
        return context | _exchanges(snapshot)
    except NoOdds as trouble:
        return context | {"problems": [trouble.message]}


def _best_rate(snapshot: Snapshot) -> dict[str, Any]:
    """By any way at all, the merchant's too."""
    way, exchanges = cheapest_way(snapshot, ochl_in(snapshot), gold_in(snapshot)), best_exchanges(snapshot)
    if exchanges and not exchanges[0].ochl:
        return {"rate": exchanges[0].rate_text}
    return {"rate": Figure(1 / way.cost), "way": way_line(snapshot, way)} if way else {}


def _exchanges(snapshot: Snapshot) -> dict[str, Any]:
    on_the_same_terms = defaultdict(list)
    for each in best_exchanges(snapshot):
        on_the_same_terms[each.ochl, each.gold].append(each)
    groups = list(on_the_same_terms.values())[:_MOST_EXCHANGES]
    shown: dict[str, Any] = {"exchanges": [(first, *_where(snapshot, first), len(rest)) for first, *rest in groups]}
    if groups and (shelf := snapshot[GOLD_PRICES]):
        price, best = min(row.price for row in shelf), groups[0][0]
        shown |= {"cheapest_gold": price, "cheapest_ochl": -(-price // best.gold) * best.ochl}
    return shown


def _where(snapshot: Snapshot, exchange: Exchange) -> tuple[int, Biome, str]:
    """The first floor that offers it, the biome where it weighs most there, and its chance."""
    floor, weigher = first_floor_offering(snapshot, exchange.item) or 1, weigher_of(snapshot)

    def share(biome: Biome) -> float:
        weights = weigher.weights(floor, biome, False)
        return float(weights[weigher.place_of[exchange.item.uid]] / (weights.sum() or 1))

    biome = max(snapshot[BIOMES], key=share)
    return floor, biome, percent(cell_odds(snapshot, floor, biome.id).chance_of_item(exchange.item))
