from tests.building import add
from tests.economy.modules.games import game_of


def random_loot(rng):
    """Three tables over the currencies a, b and c, each of which may nest the next. 룰렛 is the outermost."""
    names, steps = ["룰렛", "middle", "inner"], []
    for depth, name in enumerate(names):
        steps.append(add("loot_tables", id=name, name=name, pity=None if depth else rng.choice([None, 1, 2, 5])))
        for slot in range(4):
            kind = rng.choice(["currency", "currency", "blank", *["nested"] * 2 * (depth < 2)])
            values = {"currency": {"currency": rng.choice("abc")}, "blank": {}}.get(kind) or {}
            if kind == "nested":
                values = {"nested": names[depth + 1]}
            elif kind == "currency":
                values["max_amount"] = rng.choice([None, 4])
            values |= {"weight": rng.randint(slot == 0, 9), "amount": rng.randint(1, 2)}
            values |= {
                "jackpot": slot == 0 or (slot == 1 and rng.random() < 0.5),
                "always": slot == 3 and rng.random() < 0.4,
            }
            steps.append(add("loot_entries", loot_table=name, slot=slot, **values))
    ticket = add("items", id="ticket", name="ticket", category="consumable")
    return game_of(
        "loot", "abc", *steps, ticket, add("loot_coupons", loot_table="룰렛", coupon="ticket", guarantees="middle")
    )
