"""Lays a graph out in layers, so that its arrows run one way and seldom cross (Sugiyama's method)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from statistics import fmean

from economy.maths.graphs import finishing_order, reached_from

Arrow = tuple[str, str]
# A node in its layer, or the arrows to that node as they pass through an earlier layer. They share one way there.
Stop = tuple[str, int]

# In units of a node's height.
_PASSING_HEIGHT = 0.3
_SWEEPS = 8


@dataclass(frozen=True)
class Layout:
    layer: dict[str, int]
    # Of each stop's middle.
    heights: dict[Stop, float]
    # From the earlier layer to the later. An arrow that closes a circle runs against its way.
    ways: dict[Arrow, list[Stop]]


def laid_out(arrows: Sequence[Arrow]) -> Layout:
    """No arrow may lead to its own start. Parts that no arrow joins stand below each other."""
    layout, top = Layout({}, {}, {}), 0.0
    for part in _parts(arrows):
        layer = _layers(part)
        ways = {arrow: _way(layer, *sorted(arrow, key=layer.__getitem__)) for arrow in part}
        heights = _heights(layer, ways.values())
        shift = top + 0.5 - min(heights.values())
        layout.layer.update(layer)
        layout.ways.update(ways)
        layout.heights.update({stop: height + shift for stop, height in heights.items()})
        top = max(layout.heights.values()) + 0.8
    return layout


def _parts(arrows: Sequence[Arrow]) -> list[list[Arrow]]:
    neighbours = defaultdict(list)
    for start, end in arrows:
        neighbours[start].append(end)
        neighbours[end].append(start)
    first_of: dict[str, str] = {}
    for node in neighbours:
        if node not in first_of:
            first_of |= dict.fromkeys(reached_from(neighbours, [node]), node)
    parts = defaultdict(list)
    for arrow in arrows:
        parts[first_of[arrow[0]]].append(arrow)
    return sorted(parts.values(), key=len, reverse=True)


def _layers(arrows: Sequence[Arrow]) -> dict[str, int]:
    onward = defaultdict(list)
    for start, end in arrows:
        onward[start].append(end)
    order = {node: place for place, node in enumerate(reversed(finishing_order(dict(onward))))}
    earlier, later = defaultdict(list), defaultdict(list)
    for arrow in arrows:
        start, end = sorted(arrow, key=order.__getitem__)
        earlier[end].append(start)
        later[start].append(end)
    layer: dict[str, int] = {}
    for node in order:
        layer[node] = max((layer[each] + 1 for each in earlier[node]), default=0)
    # A node moves up to those that it points at, where that shortens more arrows than it lengthens.
    for node in reversed(order):
        if len(later[node]) > len(earlier[node]):
            layer[node] = min(layer[each] for each in later[node]) - 1
    return layer


def _way(layer: Mapping[str, int], start: str, end: str) -> list[Stop]:
    return [(start, layer[start]), *((end, each) for each in range(layer[start] + 1, layer[end] + 1))]


def _heights(layer: Mapping[str, int], ways: Iterable[list[Stop]]) -> dict[Stop, float]:
    """Each layer in turn goes as near as it can to its neighbours. The sweep with the fewest crossings is kept."""
    steps = list(dict.fromkeys(step for way in ways for step in pairwise(way)))
    neighbours, by_layer = defaultdict(list), defaultdict(list)
    for one, other in steps:
        neighbours[one].append(other)
        neighbours[other].append(one)
    for stop in neighbours:
        by_layer[stop[1]].append(stop)
    heights = {stop: float(place) for stops in by_layer.values() for place, stop in enumerate(stops)}
    tried = []
    for sweep in range(_SWEEPS):
        for number in sorted(by_layer, reverse=sweep % 2 == 0):
            wishes = {stop: fmean(heights[each] for each in neighbours[stop]) for stop in by_layer[number]}
            stops = sorted(wishes, key=wishes.__getitem__)
            sizes = [1.0 if layer[name] == number else _PASSING_HEIGHT for name, _ in stops]
            heights.update(zip(stops, _spread([wishes[stop] for stop in stops], sizes), strict=True))
        tried.append(dict(heights))
    return min(reversed(tried), key=lambda each: _crossings(steps, each))


def _spread(wishes: Sequence[float], sizes: Sequence[float]) -> list[float]:
    """The middles nearest to the wishes at which nothing overlaps: those that would overlap move as one block."""
    packed = [bottom - size / 2 for bottom, size in zip(accumulate(sizes), sizes, strict=True)]
    blocks: list[list[float]] = []
    for wish, middle in zip(wishes, packed, strict=True):
        blocks.append([wish - middle])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    shifts = [shift for block in blocks for shift in [fmean(block)] * len(block)]
    return [middle + shift for middle, shift in zip(packed, shifts, strict=True)]


def _crossings(steps: Sequence[tuple[Stop, Stop]], heights: Mapping[Stop, float]) -> int:
    by_layer = defaultdict(list)
    for start, end in steps:
        by_layer[start[1]].append((heights[start], heights[end]))
    pairs = (pair for lines in by_layer.values() for pair in combinations(lines, 2))
    return sum((one[0] - other[0]) * (one[1] - other[1]) < 0 for one, other in pairs)
