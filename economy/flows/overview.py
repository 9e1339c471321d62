"""The economy at a glance: which kinds of flow give each currency and the items, and which take them."""

from collections import Counter
from dataclasses import dataclass

from economy.flows.flow import Kind
from economy.flows.goods import CURRENCY, ITEM, Good
from economy.flows.network import wiring_of
from economy.flows.worth import currencies_in_use
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot

_MOST_CURRENCIES = 8
# Each stands for many goods.
ALL_ITEMS, OTHER_CURRENCIES = Good(ITEM, ""), Good(CURRENCY, "")


@dataclass(frozen=True)
class Side:
    """Where goods come from, or where they go."""

    # With the number of their flows.
    kinds: dict[Kind, int]
    ties: dict[tuple[Kind, Good], int]


@dataclass(frozen=True)
class Overview:
    # With the number of goods that each stands for.
    goods: dict[Good, int]
    sources: Side
    uses: Side


@cached
def overview_of(snapshot: Snapshot) -> Overview:
    own_box = {good: good for good in currencies_in_use(snapshot)[:_MOST_CURRENCIES]}
    flows = [flow for of_steps in (False, True) for flow in wiring_of(snapshot, of_steps).flows.values()]

    def box_of(good: Good) -> Good:
        return own_box.get(good) or (OTHER_CURRENCIES if good.is_currency else ALL_ITEMS)

    counts = Counter(map(box_of, {good for flow in flows for good in (*flow.pay, *flow.expected)}))
    goods = {box: counts[box] for box in (*own_box, OTHER_CURRENCIES, ALL_ITEMS) if counts[box]}
    places = {box: place for place, box in enumerate(goods)}

    def side(giving: bool) -> Side:
        boxes = [(flow.kind, set(map(box_of, flow.expected if giving else flow.pay))) for flow in flows]
        kinds = Counter(kind for kind, tied in boxes if tied)
        ties = Counter((kind, box) for kind, tied in boxes for box in tied)

        def height(kind: Kind) -> tuple[float, bool, str]:
            """Level with its goods, so that few lines cross."""
            own = [places[box] for box in goods if (kind, box) in ties]
            return sum(own) / len(own), kind.is_step, kind.name

        ordered = sorted(kinds, key=height)
        return Side(
            {kind: kinds[kind] for kind in ordered},
            {(kind, box): ties[kind, box] for kind in ordered for box in goods if (kind, box) in ties},
        )

    return Overview(goods, side(giving=True), side(giving=False))
