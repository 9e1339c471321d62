"""A valid draft made of everything that Python and JavaScript treat differently."""

from functools import cache

from tests.building import add, change, edited, sample_snapshot

HOSTILE = "</script><!-- `${x}` \\ \"q\" 'r' */ a\u2028b\u2029c\n😀 = \n{0} %s"
ODD_IDS = ["1001", "007", "20", "constructor", "toString", "Zeta", "ΟΔΟΣ", "İstanbul", "단검", "𠀀.rare", "ｚ"]
ODD_BIOMES = ["9", "constructor", "숲", "𠀀Cave"]


@cache
def odd_snapshot():
    return edited(
        sample_snapshot(),
        add("custom_columns", name="attack_power", type="whole", minimum=0, maximum=999),
        add("custom_columns", name="공격-속도", type="decimal", label=HOSTILE),
        add("custom_columns", name="constructor", type="text"),
        add("custom_columns", name="2handed", type="yes_no"),
        add("custom_columns", name="element", type="choice", choices=['fi"re', "</script>", "${x}"]),
        add("custom_columns", name="icon.frames", type="list"),
        add("custom_columns", name="upgrades_to", type="reference"),
        add("custom_categories", name="Relic", counts_as="accessory"),
        add("custom_categories", name="알", counts_as="chimera_orb"),
        add("custom_rarities", name="plain", counts_as="common"),
        *(
            add(
                "items",
                id=item_id,
                name=HOSTILE,
                category="Relic" if index % 2 else "weapon",
                tier=1 + index % 3,
                tags=["ΟΔΟΣ", "Fire", "__proto__", "İ"][: index % 5],
                shop_pool=True,
                weight=7 + 13 * index,
                circle_price=0 if index == 4 else None,
                max_floor=20 if index == 5 else None,
            )
            for index, item_id in enumerate(ODD_IDS)
        ),
        add("items", id="egg", name="알", category="알", rarity="plain", shop_pool=True, shop_basic=True, weight=90),
        add("items", id="tierless", name="x", category="utility", tier=0, shop_pool=True, circle_price=3),
        add("items", id="heavy", name="x", category="utility", shop_pool=True, weight=2**31 - 1, min_floor=28),
        change("items", "bow.basic", attack_power=12, upgrades_to="constructor", element="${x}", constructor=HOSTILE),
        change("items", "bow.basic", **{"공격-속도": 0.0000001, "2handed": True, "icon.frames": "a, b"}),
        add("gold_prices", item="1001", price=300),
        add("gold_prices", item="constructor", price=301, position=0),
        *(add("biomes", id=biome_id, name=HOSTILE) for biome_id in ODD_BIOMES),
        *(
            add("biome_weights", biome=biome_id, tag=tag, percent=33 + 71 * row + 7 * column)
            for row, biome_id in enumerate(ODD_BIOMES)
            for column, tag in enumerate(["οδος", "FIRE", "__proto__", "relic", "accessory", "İ", "chimera_orb"])
        ),
        add("floor_weights", from_floor=10, tier=0, weight=33),
        add("floor_weights", from_floor=29, tier=1, weight=2**31 - 1),
        change("settings", "shopSlots", value=7),
        add("modules", module="items"),
    )
