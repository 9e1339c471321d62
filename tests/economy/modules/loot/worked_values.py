from tests.building import add
from tests.economy.modules.games import game_of


def entry(table, slot, weight, **values):
    return add("loot_entries", loot_table=table, slot=slot, weight=weight, **values)


def game():
    return game_of(
        "loot",
        ["gold", "gem"],
        *(add("items", id=name, name=name.title(), category="material") for name in ("crown", "ticket")),
        add("loot_tables", id="wheel", name="Wheel", price=100, price_currency="gem", pity=2),
        entry("wheel", 1, 1, item="crown", jackpot=True),
        entry("wheel", 2, 3, nested="bag"),
        entry("wheel", 3, 4),
        entry("wheel", 4, 0, currency="gem"),
        add("loot_tables", id="bag", name="Bag"),
        entry("bag", 1, 3, currency="gold"),
        entry("bag", 2, 1),
        add("loot_tables", id="chest", name="Chest"),
        entry("chest", 1, 7, currency="gem", always=True),
        entry("chest", 2, 2, item="crown", jackpot=True),
        entry("chest", 3, 3),
        add("loot_coupons", loot_table="wheel", coupon="ticket", guarantees="bag"),
        *(add("never_drops", item=name, reason="Sold only") for name in ("crown", "ticket")),
    )


WORKED = {
    # What comes with every try is not drawn.
    ("loot_tables", "Total weight"): {"wheel": 8, "bag": 4, "chest": 5},
    # Of the wheel's 8, the blank has 4, and a quarter of the bag's 3 is blank too.
    ("loot_tables", "Gives nothing"): {"wheel": 100 * 4.75 / 8, "bag": 25, "chest": 0},
    # One first try in 8 wins and the other 7 win on the second, so 8 jackpots take 15 tries.
    ("loot_tables", "Jackpot, with pity"): {"wheel": 100 * 8 / 15, "bag": None, "chest": 40},
    ("loot_tables", "Jackpot's expected cost"): {"wheel": 187.5, "chest": None},
    ("loot_entries", "Gives"): {
        ("wheel", 1): "Crown",
        ("wheel", 2): "↳ Bag",
        ("wheel", 3): "Nothing",
        ("bag", 1): "gold",
    },
    ("loot_entries", "Chance in its table"): {("wheel", 2): 37.5, ("wheel", 4): 0, ("chest", 1): 100, ("chest", 2): 40},
    # 8 rounds from one jackpot to the next take 15 tries, and 3 of them begin with the bag. The round that does
    # ends the hunt after 1 try, not 2: 15 / 3 - 1.
    ("loot_entries", "Tries on average"): {
        ("wheel", 1): 15 / 8,
        ("wheel", 2): 4,
        ("wheel", 4): None,
        ("bag", 1): 4 / 3,
        ("chest", 1): 1,
    },
    ("loot_coupons", "Gives"): {("wheel", "ticket"): "gold 75.00%"},
    ("never_drops", "Listed in"): {"crown": "Chest, Wheel", "ticket": ""},
}
