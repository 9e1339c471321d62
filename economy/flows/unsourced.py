"""Goods that something needs, and that players have no way to get."""

from collections import defaultdict
from collections.abc import Iterator

from economy.checks import Finding, Place, Severity
from economy.flows.flow import Flow
from economy.flows.goods import Good
from economy.flows.network import wiring_of
from economy.flows.wording import place_of, title_of
from economy.maths.graphs import strong_components
from economy.tables.caching import cached
from economy.tables.snapshot import Snapshot
from economy.text.messages import Message, listing


@cached
def obtainable(snapshot: Snapshot) -> frozenset[Good]:
    """Given for nothing or for money, or for goods that can themselves be had."""
    return _had_among(snapshot, {*wiring_of(snapshot, True).givers, *wiring_of(snapshot, False).givers})


def _had_among(snapshot: Snapshot, goods: set[Good]) -> frozenset[Good]:
    """`goods` has all that can be paid. Flows that give none of them are not looked at."""
    wirings = wiring_of(snapshot, True), wiring_of(snapshot, False)
    waiting = [each.flows[key] for each in wirings for key in each.giving_any(goods)]
    had, held_up = set[Good](), defaultdict[Good, list[Flow]](list)
    while waiting:
        flow = waiting.pop()
        if lacking := next((good for good in flow.pay if good not in had), None):
            held_up[lacking].append(flow)
        else:
            had.update(flow.expected)
            waiting += (each for good in flow.expected for each in held_up.pop(good, ()))
    return frozenset(had & goods)


def _wired(snapshot: Snapshot, good: Good, *, taking: bool) -> list[Flow]:
    wirings = wiring_of(snapshot, False), wiring_of(snapshot, True)
    return [each.flows[key] for each in wirings for key in sorted((each.taking if taking else each.giving)(good))]


@cached
def _unsourced(snapshot: Snapshot) -> dict[Good, list[Flow]]:
    """With the flows that need each. Only where the lack begins: what is made from these is mended with them."""
    taken = {*wiring_of(snapshot, True).takers, *wiring_of(snapshot, False).takers}
    uses = {good: _wired(snapshot, good, taking=True) for good in sorted(taken - _had_among(snapshot, taken))}
    # That an item can be sold is no need of it.
    needs = {good: needing for good in uses if (needing := [flow for flow in uses[good] if not flow.is_sale])}
    rests_on = {
        good: [paid for flow in _wired(snapshot, good, taking=False) for paid in flow.pay if paid in needs]
        for good in needs
    }
    circle = strong_components(rests_on)
    told = {circle[good] for good in needs if any(circle[paid] != circle[good] for paid in rests_on[good])}
    firsts = {circle[good]: good for good in reversed(needs) if circle[good] not in told}
    return {good: needs[good] for good in sorted(firsts.values())}


def unsourced_goods(snapshot: Snapshot) -> Iterator[Finding]:
    for good, needs in _unsourced(snapshot).items():
        row = good.row(snapshot) if good.table in snapshot.active_tables else None
        terms = {"good": good.name(snapshot), "uses": listing([title_of(snapshot, each) for each in needs[:3]])}
        if more := len(needs[3:]):
            terms["uses"] = Message("{shown} and {count:,} more", shown=terms["uses"], count=more)
        yield Finding(
            "no-source",
            Severity.WARNING,
            Place(snapshot.tables[good.table], row, "id") if row else place_of(snapshot, needs[0]),
            Message("{good} is needed for {uses}, but every way to get it takes what players cannot have.", **terms)
            if _wired(snapshot, good, taking=False)
            else Message("{good} is needed for {uses}, but nothing gives or sells it.", **terms),
            Message("Players could never pay that, unless the game's own code gives it to them."),
            Message("Add a reward, a drop or an offer that gives it, or accept this warning."),
            variant="" if row else good.id,
        )
