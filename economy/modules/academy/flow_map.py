"""The economy as a graph: sources, currencies and sinks, joined wherever the tables let one become another."""

from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from economy.modules.academy import tables
from economy.modules.academy.catalog import catalog_of, is_material, sell_gold
from economy.modules.academy.circle.offers import circle_of
from economy.modules.academy.circle.weights import NoOdds
from economy.modules.academy.exchange import best_exchanges
from economy.modules.academy.tables import GEAR, setting
from economy.modules.academy.wallet import capacity_at, first_step_holding, steps_on_sale
from economy.modules.items.tables import ITEMS, Item
from economy.tables.snapshot import Snapshot
from economy.text.amounts import span
from economy.text.messages import Message, Plural, Wording


@dataclass(frozen=True)
class Node:
    name: str
    kind: Literal["source", "ochl", "gold", "goods", "sink"]
    title: Wording
    detail: Wording
    # Where its numbers are edited.
    table: str


@dataclass(frozen=True)
class Flow:
    start: str
    end: str
    label: Wording
    both_ways: bool = False
    # Part of the way from Ochl to gold.
    exchanges: bool = False


@dataclass(frozen=True)
class FlowMap:
    nodes: list[Node]
    flows: list[Flow]


def flow_map(snapshot: Snapshot) -> FlowMap:
    """Only what takes part in some flow is on it."""
    flows = [*_ochl_flows(snapshot), *_circle_flows(snapshot), *_gold_flows(snapshot)]
    joined = {name for flow in flows for name in (flow.start, flow.end)}
    return FlowMap([node for node in _nodes(snapshot) if node.name in joined], flows)


def _ochl(numbers: Iterable[int]) -> Message:
    return Message("{amount} Ochl", amount=span(*numbers))


def _gold(numbers: Iterable[int]) -> Message:
    return Message("{amount} gold", amount=span(*numbers))


def _materials(snapshot: Snapshot) -> list[Item]:
    return [item for item in snapshot[ITEMS] if is_material(item)]


def _kinds(goods: Sized) -> Message:
    return Plural("{count:,} kind", "{count:,} kinds", count=len(goods))


def _nodes(snapshot: Snapshot) -> list[Node]:
    steps = steps_on_sale(snapshot)
    largest = max((row.capacity for row in steps), default=0)
    total = sum(row.cost for row in steps)
    passes = _ochl(row.price for row in snapshot[tables.CARRIAGE_PASSES])
    rerolls = Message("{ochl:,} more each time", ochl=setting(snapshot, "rerollCostStep"))
    slots = Plural("{count:,} slot", "{count:,} slots", count=setting(snapshot, "warehouseSlots"))
    return [
        Node("clears", "source", Message("Clears"), Message("Chapter I"), "settings"),
        Node("loot", "source", Message("Materials found"), _kinds(_materials(snapshot)), "items"),
        Node("reserve", "ochl", Message("Run’s reserve"), "ochlReserve", "settings"),
        Node("vault", "ochl", Message("Vault"), "vaultOchl", "wallet_ladder"),
        Node("wallet", "ochl", Message("Wallet"), Message("Holds up to {ochl:,}", ochl=largest), "wallet_ladder"),
        Node("ladder", "sink", Message("Wallet ladder"), Message("{ochl:,} Ochl in all", ochl=total), "wallet_ladder"),
        Node("passes", "sink", Message("Carriage passes"), passes, "carriage_passes"),
        Node("rerolls", "sink", Message("Rerolling"), rerolls, "settings"),
        Node("circle", "sink", Message("Summon circle"), _kinds(circle_of(snapshot).items), "tiers"),
        Node("warehouse", "goods", Message("Warehouse"), slots, "settings"),
        Node("gold", "gold", Message("Gold"), "metaGold", "material_prices"),
        Node("basics", "sink", Message("Basics"), _kinds(snapshot[tables.GOLD_PRICES]), "gold_prices"),
    ]


def _ochl_flows(snapshot: Snapshot) -> Iterator[Flow]:
    steps = steps_on_sale(snapshot)
    yield Flow("clears", "reserve", _ochl([setting(snapshot, "firstChapterSpill")]))
    yield Flow("reserve", "vault", Message("Set out, settle"), both_ways=True)
    if any(row.capacity for row in steps):
        yield Flow("vault", "wallet", Message("Deposit, withdraw"), both_ways=True)
    from_vault = [row for row in steps if row.pay_source in ("vault", "either")]
    from_wallet = [
        row
        for row in steps
        if row.pay_source in ("wallet", "either") and row.cost <= capacity_at(snapshot, row.step - 1)
    ]
    for purse, payable in (("vault", from_vault), ("wallet", from_wallet)):
        if payable:
            some = Plural(
                "{some:,} of {count:,} step", "{some:,} of {count:,} steps", some=len(payable), count=len(steps)
            )
            yield Flow(purse, "ladder", some)
    if passes := snapshot[tables.CARRIAGE_PASSES]:
        yield Flow("vault", "passes", Message("At step 0"))
        if first := first_step_holding(steps, min(each.price for each in passes)):
            yield Flow("wallet", "passes", Message("From step {step}", step=first.step))


def _circle_flows(snapshot: Snapshot) -> Iterator[Flow]:
    circle = circle_of(snapshot)
    prices = [
        price
        for item, (first, last) in ((item, circle.floor_limits(item)) for item in circle.items)
        if first <= last
        for floor in (first, last)
        if (price := circle.price(item, floor)) is not None
    ]
    if prices and snapshot[tables.BIOMES]:
        exchanges = _best_rate(snapshot) is not None
        yield Flow("reserve", "circle", _ochl(prices), exchanges=exchanges)
        yield Flow("reserve", "rerolls", Message("From {ochl:,} Ochl", ochl=circle.reroll_cost(0)))
        yield Flow("circle", "warehouse", Message("Purchases come home"), exchanges=exchanges)


def _best_rate(snapshot: Snapshot) -> Wording | None:
    with suppress(NoOdds):
        return next((exchange.rate_text for exchange in best_exchanges(snapshot)), None)
    return None


def _gold_flows(snapshot: Snapshot) -> Iterator[Flow]:
    catalog, materials = catalog_of(snapshot), _materials(snapshot)
    if materials:
        yield Flow("loot", "warehouse", f"★{span(*(item.tier for item in materials))}")
    if prices := [gold for item in materials if (gold := sell_gold(snapshot, item))]:
        yield Flow("warehouse", "gold", Message("Materials: {gold}", gold=_gold(prices)))
    gear = [item for item in snapshot[ITEMS] if catalog.category(item) in GEAR]
    if prices := [gold for item in gear if (gold := sell_gold(snapshot, item))]:
        label = Message("Gear: {gold}", gold=_gold(prices))
        yield Flow("warehouse", "gold", label, exchanges=_best_rate(snapshot) is not None)
    if shelf := snapshot[tables.GOLD_PRICES]:
        yield Flow("gold", "basics", _gold(row.price for row in shelf))
        yield Flow("basics", "warehouse", Message("Bought into the warehouse"))
