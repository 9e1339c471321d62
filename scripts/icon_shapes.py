"""The samples' icons as paths on a square of 32. By the words in an id that choose it, each is `paint:path` parts.

The paints are in draw_sample_icons.py. A shape that starts with / is drawn upright and then tilted.
"""


def _disc(x: float, y: float, radius: float) -> str:
    return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"


_SHAFT = "wood:M15 6h2v27h-2z"
SHAPES = {
    "coupon|ticket": "/tint:M9 3h4a3 3 0 0 0 6 0h4v26h-4a3 3 0 0 0-6 0H9z|paper:M16 10l4 6-4 6-4-6z",
    "wallet|pouch": "tint:M12 10L9 4h14l-3 6c10 7 10 19-4 19S2 17 12 10z|gold:M11 9h10v3H11z|gold:"
    + _disc(16, 20, 3.5),
    "dagger|knife|fang|needle": "/tint:M16 2l4 9-1 9h-6l-1-9z|wood:M14.5 22h3v8h-3z|gold:M10 19h12v3H10z|line:M16 8v9",
    "sword|rapier": "/tint:M16-2l3 5v19h-6V3z|wood:M14.5 24h3v7h-3z|gold:M9 21h14v3H9z|line:M16 4v15|gold:"
    + _disc(16, 32, 2),
    "bow": "/line:M19 1v30|wood:M20 0C3 8 3 24 20 32C8 22 8 10 20 0z|line:M6 16h19"
    "|tint:M1 16l6-3v6zM22 16l2-3h4l-2 3 2 3h-4z",
    "spear|lance": f"/{_SHAFT}|tint:M16-3l5 11-5 4-5-4z|gold:M13 12h6v2h-6z",
    "axe": f"/{_SHAFT}|tint:M14 5h4l7-3c3 5 3 10 0 15l-7-5h-4z",
    "scythe": f"/{_SHAFT}|tint:M19 3C10-1 2 6 1 15c5-6 10-7 18-6z",
    "hammer|mace": f"/{_SHAFT}|tint:M7 3h18v10H7z|gold:M14 2h4v12h-4z",
    "staff|wand": f"/{_SHAFT}|gold:M11 8l3 6h4l3-6z|tint:{_disc(16, 5, 5)}|shine:M13.5 5a3 3 0 0 1 2-2.5",
    "torch": f"/{_SHAFT}|red:M16-2c8 8 7 14 0 15s-8-7 0-15z|gold:M16 5c4 5 3 7 0 7s-4-2 0-7z|steel:M12 12h8l-2 4h-4z",
    "cannon": "/steel:M13 2h6v16h-6z|tint:M10 15h12v14H10zM11 0h10v4H11z|line:M13 20h6M13 24h6",
    "fan": "tint:M16 27L2 12C9 2 23 2 30 12z|line:M16 27L9 7M16 27V5M16 27l7-20|gold:" + _disc(16, 26, 2.5),
    "tome|mission": "paper:M8 24h18v5H8z|tint:M6 6q0-3 3-3h17v21H9q-3 0-3 3z|gold:M17 8l4 5-4 6-4-6z|line:M10 3v21",
    "scroll": "paper:M8 7h16v18H8z|tint:M5 3h22v5H5zM5 24h22v5H5z|line:M12 12h8M12 16h8M12 20h5",
    "shield|buckler|wall": "steel:M16 2l12 4v9c0 8-6 12-12 15C10 27 4 23 4 15V6z"
    "|tint:M16 5.5l9 3V15c0 6-4 9-9 11.5C11 24 7 21 7 15V8.5z|gold:" + _disc(16, 15, 3),
    "cloak|robe|uniform": "tint:M16 2c5 0 6 5 5 8l7 18q-12 4-24 0l7-18c-1-3 0-8 5-8z|dark:M16 5q4 4 0 7-4-3 0-7z"
    "|line:M16 13l-3 16M16 13l3 16|gold:" + _disc(16, 13, 1.7),
    "armor|mail|hull": "tint:M11 4q5 5 10 0l8 4-2 7-4-1v13q-7 3-14 0V14l-4 1-2-7z|gold:M9 21h14v3H9z|line:M16 7v14",
    "helm": "tint:M5 21C4 1 28 1 27 21z|steel:M2 21h28v4H2z|gold:" + _disc(16, 14, 3.5),
    "boots": "tint:M9 8h11v11l8 4v5H8z|paper:M7 3h15v6H7z|wood:M8 26h20v3H8z",
    "gauntlet": "tint:M9 21V7q7-7 15 0v14zM9 20l-5-7 2-2 3 3z|steel:M8 21h17l1 8H7z|line:M14 5v8M19 5v8",
    "belt|rope": "wood:M2 12h28v8H2z|gold:M10 9h12v14H10z|tint:M13 12h6v8h-6z",
    "crown": "gold:M3 8l7 7 6-11 6 11 7-7-3 19H6z|tint:" + _disc(16, 20, 3),
    "ring": f"gold:{_disc(16, 20, 9)}{_disc(16, 20, 5.5)}|tint:M12 3h8l3 4-7 7-7-7z|shine:M13 7h5",
    "amulet|charm|brooch|tassel": f"gold:M6 3l10 11L26 3h-3l-7 8-7-8z|gold:{_disc(16, 21, 8)}|tint:M16 15l4 6-4 6-4-6z",
    "lens": f"/{_SHAFT}|gold:{_disc(16, 9, 9)}|glass:{_disc(16, 9, 6.5)}|shine:M12 9a4 4 0 0 1 4-4",
    "potion|antidote|elixir|tonic|water|ink|revive": "glass:M13 5h6v6a9.5 9.5 0 1 1-6 0z"
    "|tint:M7 18h18a9.3 9.3 0 1 1-18 0z|wood:M12 2h8v4h-8z|shine:M10.5 21q0 3 3 5",
    "bomb": f"line:M19 9q3-6 7-4|steel:M15 7l6 2-1 4-6-2z|tint:{_disc(15, 20, 9.5)}|gold:{_disc(27, 5, 2.2)}"
    "|shine:M9 19a6 6 0 0 1 4-5",
    "kit|bandage|ration": "line:M12 10V6h8v4|tint:M3 10h26v17H3z|paper:M14 13h4v3.5h3.5v4H18V24h-4v-3.5h-3.5v-4H14z",
    "herb|petals": "tint:M6 26C1 10 14 3 28 4c1 14-6 27-22 22z|line:M3 29L21 11M12 20v-7M12 20h7",
    "hide|scale": "tint:M16 2C32 10 28 24 16 30 4 24 0 10 16 2z|line:M9 12l7 5 7-5M10 19l6 5 6-5",
    "iron|alloy": "tint:M3 23l3-8 15-7 6 3 3 7-19 9z|line:M6 15l6 4 15-8M12 19l-1 8",
    "gear|engine": "tint:M13 3h6l1 5 5-2 3 5-4 5 4 5-3 5-5-2-1 5h-6l-1-5-5 2-3-5 4-5-4-5 3-5 5 2z|dark:"
    + _disc(16, 16, 4),
    "tablet|rune|sleeve|stone": "tint:M7 29V8l4-5h10l4 5v21z|shine:M16 8v16M12 12l8 4-8 4",
    "dust": "tint:M14 6l3 9 9 3-9 3-3 9-3-9-9-3 9-3z|gold:M25 2l1.5 3.5L30 7l-3.5 1.5L25 12l-1.5-3.5L20 7l3.5-1.5z",
    "gem|diamond|crystal|shard": "tint:M9 5h14l7 8-14 16L2 13z|shine:M5 13h22M12 13l4 12 4-12-4-6z",
    "gold|coin": f"gold:{_disc(16, 16, 13)}|line:{_disc(16, 16, 9.5)}|paper:M16 10l4 6-4 6-4-6z",
    "token": f"red:M16 2l12 7v14l-12 7-12-7V9z|gold:{_disc(16, 16, 7)}|dark:M14 14h4v4h-4z",
    "seal|compass": f"gold:M10 2h12l8 8v12l-8 8H10l-8-8V10z|tint:{_disc(16, 16, 10)}"
    "|paper:M16 8l2 6 6 2-6 2-2 6-2-6-6-2 6-2z",
    "orb|core": f"gold:M8 30l3-7h10l3 7z|tint:{_disc(16, 14, 11)}|shine:M9 13a7 7 0 0 1 6-6",
    "skin.aurora": "tint:M16 2l3 10 11 9v3l-11-3-1 5 3 4H11l3-4-1-5-11 3v-3l11-9z|glass:M16 9q3 7 0 8-3-1 0-8z",
}
_EYES = f"dark:{_disc(12, 19, 1)}{_disc(20, 19, 1)}"
# For every row of these tables.
PORTRAITS = {
    "heroes": f"tint:M3 30C2 10 8 2 16 2s14 8 13 28z|skin:{_disc(16, 18, 9)}"
    "|wood:M7 17C6 5 26 5 25 17q-6-1-8-5-4 5-10 5z"
    f"|{_EYES}|line:M14 23q2 1.5 4 0",
    "monsters": f"paper:M7 13L5 3l8 6zM25 13l2-10-8 6z|tint:M2 25C2 1 30 1 30 25q-14 7-28 0z|{_EYES}"
    "|paper:M12 23h8l-2 3-2-2-2 2z",
}
