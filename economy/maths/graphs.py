"""Walks over rows that lead to one another. None recurses, so a chain can be of any length."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from economy.text.messages import Wording, joined

N = TypeVar("N", bound=Hashable)


def finishing_order(onward: Mapping[N, Sequence[N]]) -> list[N]:
    """Each node after all that it leads to, except where they lead back to it."""
    met: set[N] = set()
    order: list[N] = []
    for start in onward:
        path = [] if start in met else [(start, iter(onward[start]))]
        met.add(start)
        while path:
            node, rest = path[-1]
            for following in rest:
                if following not in met:
                    met.add(following)
                    path.append((following, iter(onward.get(following, ()))))
                    break
            else:
                order.append(node)
                path.pop()
    return order


def strong_components(onward: Mapping[N, Sequence[N]]) -> dict[N, N]:
    """For each node, one that stands for all those it can both reach and be reached from (Kosaraju)."""
    backward = defaultdict(list)
    for node, followers in onward.items():
        for following in followers:
            backward[following].append(node)
    component_of: dict[N, N] = {}
    for start in reversed(finishing_order(onward)):
        waiting = [start]
        while waiting:
            if (node := waiting.pop()) not in component_of:
                component_of[node] = start
                waiting += backward[node]
    return component_of


def reached_from(onward: Mapping[N, Sequence[N]], starts: Iterable[N]) -> dict[N, N | None]:
    """Every node that can be reached, with the one before it on a shortest way."""
    before: dict[N, N | None] = dict.fromkeys(starts)
    waiting = deque(before)
    while waiting:
        node = waiting.popleft()
        for following in onward.get(node, ()):
            if following not in before:
                before[following] = node
                waiting.append(following)
    return before


def way_to(before: Mapping[N, N | None], end: N) -> list[N]:
    way = [end]
    while (earlier := before[way[-1]]) is not None:
        way.append(earlier)
    return way[::-1]


def way_text(names: Sequence[Wording]) -> Wording:
    return joined(*(names if len(names) <= 9 else [*names[:6], "…", *names[-2:]]), by=" → ")
