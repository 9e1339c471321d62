"""Seeded games of offers with lines, packs for money, and levels with further costs."""

import random

from tests.building import add, edited, empty_snapshot

# An item and a currency share an id, and one id is a member of every JavaScript object.
_GOODS = [{"currency": "gold"}, {"currency": "constructor"}, {"item": "gold"}, {"item": "광석"}]


def random_bundles(seed):
    rng = random.Random(seed)
    steps = [
        add("modules", module="shop", on=False),
        *(add("modules", module=name) for name in ("merchant", "loot", "earners")),
        add("currencies", id="gold", name="Gold", maximum=500, overflow="refuse"),
        add("currencies", id="constructor", name="Gems"),
        *(add("items", id=name, name=name, category="material") for name in ("gold", "광석")),
        add("merchant_categories", id="all", name="All"),
        *(add("loot_tables", id=name, name=name) for name in ("box", "chest")),
        *(add("loot_entries", loot_table=name, slot=1, item="광석") for name in ("box", "chest")),
        add("upgrade_tracks", id="car", name="Car", currency="gold", top_level=8, cost_first=10, cost_growth=1.15),
        add("upgrade_tracks", id="free", name="Free", item="광석", top_level=4),
        add("earners", id="taxi", name="Taxi", price=0, base_income=0.37, currency="gold", track="car"),
        add("earners", id="stall", name="Stall", price=5, base_income=1, currency="gold"),
    ]
    for track, level, slot in (
        (t, level, s) for t in ("car", "free") for level in rng.sample(range(10), 4) for s in (1, 2)
    ):
        steps.append(
            add("upgrade_costs", track=track, level=level, slot=slot, amount=rng.randint(1, 9), **rng.choice(_GOODS))
        )
    for name in (f"o{number}" for number in range(12)):
        own = rng.choice([{}, rng.choice(_GOODS) | {"amount": rng.randint(1, 90)}])
        paid = {f"price_{column}": key for column, key in rng.choice([{}, *_GOODS]).items()}
        terms = own | paid | {"price": rng.randint(0, 40) * bool(paid), "limit": rng.choice([None, None, 3])}
        steps.append(add("merchant_offers", id=name, category="all", **terms))
        for side, more in (("get", [{"loot_table": "box"}, {"loot_table": "chest"}]), ("pay", [])):
            for slot in rng.sample(range(12), rng.choice([0, 0, 1, 4])):
                line = rng.choice(_GOODS + more) | {"amount": rng.randint(1, 50)}
                steps.append(add("offer_lines", offer=name, side=side, slot=slot, **line))
        if rng.random() < 0.3:
            steps.append(add("merchant_products", offer=name, product_id=f"store.{name}"))
            steps.append(add("merchant_product_prices", offer=name, money="USD", price=rng.choice([0.99, 4.99])))
    return edited(empty_snapshot(), *steps)
