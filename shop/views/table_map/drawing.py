"""Boxes and arrows, with their places in an SVG."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from economy.maths.layers import Stop, laid_out
from economy.text.messages import Wording

# In pixels.
_BOX_HEIGHT, _ROW_PITCH, _LAYER_GAP, _MARGIN = 36, 46, 54, 4
_LETTER_WIDTH, _PADDING, _NARROWEST = 7.5, 42, 104
_MOST_LETTERS = 22


@dataclass(frozen=True)
class Box:
    title: Wording
    note: Wording
    url: str
    # Leads to the map around it.
    focus_url: str = ""
    is_focus: bool = False
    is_outside: bool = False


@dataclass(frozen=True)
class Link:
    start: str
    end: str
    about: Wording
    # Its rows are parts of the rows that they name.
    is_part: bool = False


@dataclass(frozen=True)
class PlacedBox:
    name: str
    box: Box
    label: str
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    boxes: list[PlacedBox]
    # Each with the data of its <path>.
    paths: list[tuple[Link, str]]
    box_height: int = _BOX_HEIGHT


def drawn(boxes: Mapping[str, Box], links: Sequence[Link]) -> Drawing | None:
    """Only the boxes that a link joins to another."""
    links = [link for link in links if link.start != link.end]
    if not links:
        return None
    layout = laid_out([(link.start, link.end) for link in links])
    labels = {name: _fitted(str(boxes[name].title)) for name in layout.layer}
    widths = [_NARROWEST] * (max(layout.layer.values()) + 1)
    for name, layer in layout.layer.items():
        widths[layer] = max(widths[layer], round(_letters(labels[name]) * _LETTER_WIDTH) + _PADDING)
    lefts = list(accumulate((width + _LAYER_GAP for width in widths), initial=_MARGIN))

    def middle(stop: Stop) -> int:
        return round(layout.heights[stop] * _ROW_PITCH)

    def path(link: Link) -> str:
        way = layout.ways[link.start, link.end]
        edges = [(lefts[stop[1]] + side * widths[stop[1]], middle(stop)) for stop in way for side in (0, 1)][1:-1]
        (x, y), *rest = edges if way[0][0] == link.start else edges[::-1]
        # A part's arrow starts apart from the others, so that its mark is plainly its own.
        return _curve([(x, y - _BOX_HEIGHT // 4 * link.is_part), *rest])

    placed = [
        PlacedBox(name, boxes[name], labels[name], lefts[at], middle((name, at)) - _BOX_HEIGHT // 2, widths[at])
        for name, at in layout.layer.items()
    ]
    height = max(map(middle, layout.heights)) + _ROW_PITCH // 2
    placed.sort(key=lambda each: (each.x, each.y))
    return Drawing(lefts[-1] - _LAYER_GAP + _MARGIN, height, placed, [(link, path(link)) for link in links])


def _curve(points: Sequence[tuple[int, int]]) -> str:
    """Level at every point."""
    bends = (
        f"C{(x + to_x) // 2} {y} {(x + to_x) // 2} {to_y} {to_x} {to_y}" for (x, y), (to_x, to_y) in pairwise(points)
    )
    return f"M{points[0][0]} {points[0][1]}{''.join(bends)}"


def _letters(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def _fitted(title: str) -> str:
    """SVG neither wraps text nor cuts it."""
    if _letters(title) <= _MOST_LETTERS:
        return title
    start = title[:_MOST_LETTERS]
    while _letters(start) >= _MOST_LETTERS:
        start = start[:-1]
    return f"{start}…"
