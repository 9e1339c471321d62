"""The shop's flows drawn through its purses: the vault, the wallet, a run's reserve and the warehouse.

What is earned and paid comes from the flows. The tables say only which purse it passes through, and what each holds.
"""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass
from typing import Literal

from economy.flows import Flow, Kind
from economy.flows.network import others_of, steps_of
from economy.modules.academy import tables
from economy.modules.academy.catalog import catalog_of
from economy.modules.academy.exchange import best_exchanges, steps_of_kind
from economy.modules.academy.flows import BASICS, CIRCLE, CLEARS, FINDS, LADDER, PASSES, REROLLS, SALES
from economy.modules.academy.tables import GEAR, setting
from economy.modules.academy.wallet import capacity_at, first_step_holding, steps_on_sale
from economy.modules.items.tables import ITEMS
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
class Arrow:
    start: str
    end: str
    label: Wording
    both_ways: bool = False
    # Part of the way from Ochl to gold.
    exchanges: bool = False


@dataclass(frozen=True)
class FlowMap:
    nodes: list[Node]
    flows: list[Arrow]


def flow_map(snapshot: Snapshot) -> FlowMap:
    """Only what takes part in some flow is on it."""
    flows = [*_ochl_flows(snapshot), *_circle_flows(snapshot), *_gold_flows(snapshot)]
    joined = {name for flow in flows for name in (flow.start, flow.end)}
    return FlowMap([node for node in _nodes(snapshot) if node.name in joined], flows)


def _ochl(numbers: Iterable[int]) -> Message:
    return Message("{amount} Ochl", amount=span(*numbers))


def _gold(numbers: Iterable[int]) -> Message:
    return Message("{amount} gold", amount=span(*numbers))


def _of_kind(snapshot: Snapshot, kind: Kind) -> list[Flow]:
    flows = steps_of(snapshot) if kind.is_step else others_of(snapshot)
    return [flow for flow in flows.flows.values() if flow.kind is kind]


def _prices(snapshot: Snapshot, kind: Kind) -> list[int]:
    return [int(sum(flow.pay.values())) for flow in _of_kind(snapshot, kind)]


def _kinds(goods: Sized) -> Message:
    return Plural("{count:,} kind", "{count:,} kinds", count=len(goods))


def _nodes(snapshot: Snapshot) -> list[Node]:
    steps = steps_on_sale(snapshot)
    largest = max((row.capacity for row in steps), default=0)
    total = sum(_prices(snapshot, LADDER))
    passes = _ochl(_prices(snapshot, PASSES))
    rerolls = Message("{ochl:,} more each time", ochl=setting(snapshot, "rerollCostStep"))
    slots = Plural("{count:,} slot", "{count:,} slots", count=setting(snapshot, "warehouseSlots"))
    return [
        Node("clears", "source", Message("Clears"), Message("Chapter I"), "settings"),
        Node("loot", "source", Message("Materials found"), _kinds(_of_kind(snapshot, FINDS)), "items"),
        Node("reserve", "ochl", Message("Run’s reserve"), "ochlReserve", "settings"),
        Node("vault", "ochl", Message("Vault"), "vaultOchl", "wallet_ladder"),
        Node("wallet", "ochl", Message("Wallet"), Message("Holds up to {ochl:,}", ochl=largest), "wallet_ladder"),
        Node("ladder", "sink", Message("Wallet ladder"), Message("{ochl:,} Ochl in all", ochl=total), "wallet_ladder"),
        Node("passes", "sink", Message("Carriage passes"), passes, "carriage_passes"),
        Node("rerolls", "sink", Message("Rerolling"), rerolls, "settings"),
        Node("circle", "sink", Message("Summon circle"), _kinds(_of_kind(snapshot, CIRCLE)), "tiers"),
        Node("warehouse", "goods", Message("Warehouse"), slots, "settings"),
        Node("gold", "gold", Message("Gold"), "metaGold", "material_prices"),
        Node("basics", "sink", Message("Basics"), _kinds(_of_kind(snapshot, BASICS)), "gold_prices"),
    ]


def _ochl_flows(snapshot: Snapshot) -> Iterator[Arrow]:
    steps = steps_on_sale(snapshot)
    for clear in _of_kind(snapshot, CLEARS):
        yield Arrow("clears", "reserve", _ochl(map(int, clear.get.values())))
    yield Arrow("reserve", "vault", Message("Set out, settle"), both_ways=True)
    if any(row.capacity for row in steps):
        yield Arrow("vault", "wallet", Message("Deposit, withdraw"), both_ways=True)
    ladder = snapshot[tables.WALLET_LADDER].by_uid
    costs = [(ladder[flow.cell.uid], sum(flow.pay.values())) for flow in _of_kind(snapshot, LADDER)]
    from_vault = [row for row, _ in costs if row.pay_source in ("vault", "either")]
    from_wallet = [
        row
        for row, cost in costs
        if row.pay_source in ("wallet", "either") and cost <= capacity_at(snapshot, row.step - 1)
    ]
    for purse, payable in (("vault", from_vault), ("wallet", from_wallet)):
        if payable:
            some = Plural(
                "{some:,} of {count:,} step", "{some:,} of {count:,} steps", some=len(payable), count=len(steps)
            )
            yield Arrow(purse, "ladder", some)
    if passes := _prices(snapshot, PASSES):
        yield Arrow("vault", "passes", Message("At step 0"))
        if first := first_step_holding(steps, min(passes)):
            yield Arrow("wallet", "passes", Message("From step {step}", step=first.step))


def _circle_flows(snapshot: Snapshot) -> Iterator[Arrow]:
    if offered := _prices(snapshot, CIRCLE):
        exchanges, cheapest = bool(best_exchanges(snapshot)), min(offered)
        yield Arrow("reserve", "circle", Message("From {ochl:,} Ochl", ochl=cheapest), exchanges=exchanges)
        # Where the first reroll is free, no flow stands for it.
        first = min(_prices(snapshot, REROLLS), default=0)
        yield Arrow("reserve", "rerolls", Message("From {ochl:,} Ochl", ochl=first))
        yield Arrow("circle", "warehouse", Message("Purchases come home"), exchanges=exchanges)


def _gold_flows(snapshot: Snapshot) -> Iterator[Arrow]:
    if materials := [snapshot[ITEMS].by_uid[flow.cell.uid] for flow in _of_kind(snapshot, FINDS)]:
        yield Arrow("loot", "warehouse", f"★{span(*(item.tier for item in materials))}")
    gear, others = list[int](), list[int]()
    for uid, sale in steps_of_kind(snapshot, SALES).items():
        is_gear = catalog_of(snapshot).category(snapshot[ITEMS].by_uid[uid]) in GEAR
        (gear if is_gear else others).extend(map(int, sale.get.values()))
    if others:
        yield Arrow("warehouse", "gold", Message("Materials: {gold}", gold=_gold(others)))
    if gear:
        label = Message("Gear: {gold}", gold=_gold(gear))
        yield Arrow("warehouse", "gold", label, exchanges=bool(best_exchanges(snapshot)))
    if shelf := _prices(snapshot, BASICS):
        yield Arrow("gold", "basics", _gold(shelf))
        yield Arrow("basics", "warehouse", Message("Bought into the warehouse"))
