"""Offers that another beats outright: it has no limit, takes no more of anything, and gives no less."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from economy.checks import Finding, Severity
from economy.flows.flow import Amount, Amounts, Flow, FlowId, Flows
from economy.flows.goods import Good
from economy.flows.network import Network, steps_of
from economy.flows.wording import full_title, goods_text, place_of
from economy.tables.caching import cached, cached_from_last
from economy.tables.patches import changed_keys, patched
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message

_Pairs = Mapping[FlowId, tuple[Flow, Flow]]


class _Compared(NamedTuple):
    steps: Network
    # The worse and the better, by the worse.
    pairs: _Pairs


def _covers(better: Flow, pay: Amounts, get: Amounts) -> bool:
    cheap = all(amount <= pay.get(good, 0) for good, amount in better.pay.items())
    return cheap and all(amount <= better.get.get(good, 0) for good, amount in get.items())


def _beats(better: Flow, worse: Flow) -> bool:
    return _covers(better, worse.pay, worse.get) and (better.pay, better.expected) != (worse.pay, worse.get)


@cached_from_last
def _compared(snapshot: Snapshot, last: _Compared | None) -> _Compared:
    steps, parts = steps_of(snapshot), snapshot.parts(Flows)
    earlier, pairs = (last.steps.flows, last.pairs) if last else ({}, {})
    touched = set(changed := changed_keys(earlier, steps.flows))
    if last:
        versions = (flow for key in changed for flow in (earlier.get(key), steps.flows.get(key)) if flow and flow.pay)
        for pay, get in {(frozenset(flow.pay), frozenset(flow.get)) for flow in versions}:
            touched |= _in_all_and_any(list(map(steps.wiring.taking, pay)), map(steps.wiring.giving, get))
    now = {
        worse.id: (worse, better)
        for worse, better in _beaten(steps, (steps.flows[key] for key in touched if key in steps.flows))
        if not any(part.reports_worse(worse, better) for part in parts)
    }
    return _Compared(steps, patched(pairs, {key: now.get(key) for key in touched if now.get(key) != pairs.get(key)}))


def _in_all_and_any(all_of: list[frozenset[FlowId]], any_of: Iterable[frozenset[FlowId]]) -> set[FlowId]:
    all_of.sort(key=len)
    return {key for some in any_of for key in some.intersection(*all_of)}


def _beaten(steps: Network, offers: Iterable[Flow]) -> Iterator[tuple[Flow, Flow]]:
    """What an offer may give by luck is beyond compare."""
    alike = defaultdict(list)
    for offer in offers:
        if offer.get and offer.mean is None:
            alike[frozenset(offer.pay), frozenset(offer.get)].append(offer)
    for (pay, get), group in alike.items():
        rivals = _rivals(steps, pay, get)
        prices = [_in_all(rival.pay) for rival in rivals]
        for offer in group if rivals else ():
            for place in reversed(range(bisect_right(prices, _in_all(offer.pay)))):
                if _beats(rivals[place], offer):
                    yield offer, rivals[place]
                    break
                # The cheaper swaps give less still.
                if offer.is_swap and rivals[place].get[next(iter(get))] < _in_all(offer.get):
                    break


def _rivals(steps: Network, pay: frozenset[Good], get: frozenset[Good]) -> list[Flow]:
    """Cheapest first, without those that the one before makes needless."""
    keys = _in_all_and_any(list(map(steps.wiring.giving, get)), map(steps.wiring.taking, pay))
    flows = (flow for flow in map(steps.flows.__getitem__, keys) if not flow.limit)
    fitting = [flow for flow in flows if flow.pay.keys() <= pay and get <= flow.get.keys()]

    def order(flow: Flow) -> tuple[Amount, Amount, Amount, FlowId]:
        return _in_all(flow.pay), -sum(flow.get[good] for good in get), -_in_all(flow.expected), flow.id

    rivals: list[Flow] = []
    for flow in sorted(fitting, key=order):
        if not (rivals and _covers(rivals[-1], flow.pay, {good: flow.get[good] for good in get})):
            rivals.append(flow)
    return rivals


def _in_all(amounts: Amounts) -> Amount:
    return sum(amounts.values())


@cached
def beaten_pairs(snapshot: Snapshot) -> _Pairs:
    """The worse and the better, where no module's own rule tells of it."""
    return _compared(snapshot).pairs


def beaten_offers(snapshot: Snapshot) -> Iterator[Finding]:
    pairs = beaten_pairs(snapshot)
    for worse, better in map(pairs.__getitem__, sorted(pairs)):
        yield Finding(
            "offer-beaten",
            Severity.WARNING,
            place_of(snapshot, worse),
            Message(
                "{offer} gives {goods} for {price}, but {other} gives {more} for {less}, with no limit.",
                offer=full_title(snapshot, worse),
                goods=goods_text(snapshot, worse.get),
                price=goods_text(snapshot, worse.pay),
                other=full_title(snapshot, better),
                more=goods_text(snapshot, better.get),
                less=goods_text(snapshot, better.pay),
            ),
            Message("No player has a reason to take it."),
            Message("Make it better, or limit the other offer."),
            evidence=(better.key, *(list(side.items()) for each in (worse, better) for side in (each.pay, each.get))),
        )
