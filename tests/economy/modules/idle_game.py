"""An idle game whose amounts pass 2^53 in every module, and whose loot has decimal weights."""

from functools import cache

from tests.building import add, edited, empty_snapshot

# No double holds it, or either of its neighbours.
ODD = 10**26 + 1


def idle_rows():
    modules = ("earners", "merchant", "loot", "rewards")
    yield from (add("modules", module="shop", on=False), *(add("modules", module=name) for name in modules))
    yield add("currencies", id="ore", name="광석", maximum=7 * 10**40 + 3, overflow="mailbox")
    yield add("currencies", id="gem", name="보석", maximum=9999.5, overflow="refuse")
    yield add("currencies", id="dust", name="가루")
    yield add("items", id="drill", name="드릴", category="utility")
    yield add("merchant_categories", id="gear", name="장비")
    for name, gives, amount, paid_in, price in (
        ("drill", {"item": "drill"}, 1, "ore", ODD),
        ("spare", {"item": "drill"}, 1, "gem", 250),
        ("heap", {"currency": "dust"}, 3 * 10**19 + 7, "ore", 8_999_999_999_999_999),
    ):
        yield add(
            "merchant_offers", id=name, category="gear", amount=amount, price_currency=paid_in, price=price, **gives
        )
    yield add("merchant_offers", id="kit", category="gear", item="drill", amount=2, price_currency="ore", price=ODD * 3)
    yield add("offer_lines", offer="kit", side="pay", slot=1, currency="ore", amount=2)
    yield add("offer_lines", offer="kit", side="pay", slot=2, currency="dust", amount=ODD + 4)
    yield add("loot_tables", id="vein", name="광맥", pity=4, price_currency="ore", price=ODD * 2)
    yield add("loot_tables", id="pocket", name="틈", kind="group")
    yield add("loot_entries", loot_table="vein", slot=1, currency="ore", weight=61.35, amount=ODD, max_amount=ODD + 9)
    yield add("loot_entries", loot_table="vein", slot=2, currency="dust", weight=0.1, max_amount=10**30, jackpot=True)
    yield add("loot_entries", loot_table="vein", slot=3, nested="pocket", weight=38, amount=3)
    yield add("loot_entries", loot_table="pocket", slot=1, currency="dust", weight=0.2, amount=2**53 - 1)
    yield add("loot_entries", loot_table="pocket", slot=2, currency="gem", weight=0.7)
    yield add("reward_tracks", id="login", name="출석", kind="attendance", pace=5)
    yield add("track_rewards", track="login", step=1, lane="free", slot=1, currency="ore", amount=ODD)
    yield add("track_rewards", track="login", step=2, lane="free", slot=1, currency="gem", amount=5)
    yield from _tracks()
    yield add("earners", id="pick", name="곡괭이", price=0, base_income=1.5, currency="ore", track="depth")
    yield add(
        "earners",
        id="rig",
        name="굴착기",
        price=ODD,
        base_income=10**22 + 1,
        currency="ore",
        track="steps",
        cost_scale=1,
    )


def _tracks():
    paid = {"name": "x", "currency": "ore", "effect_growth": 1}
    yield add("upgrade_tracks", id="depth", top_level=20_000, cost_first=12.5, cost_last=10**30 + 1, **paid)
    yield add("upgrade_tracks", id="steps", top_level=60, cost_formula="linear", cost_first=ODD, cost_growth=3, **paid)
    yield add("upgrade_tracks", id="round", top_level=9, cost_first=ODD, cost_growth=1.5, rounding=1e14, **paid)
    yield add("upgrade_tracks", id="typed", cost_formula="table", **paid)
    for level, cost in enumerate([0.1, 12.25, 2**53, 2**53 + 1, ODD, ODD + 1], 2):
        yield add("upgrade_levels", track="typed", level=level, cost=cost)
    yield add("upgrade_costs", track="steps", level=50, slot=1, currency="dust", amount=ODD)


@cache
def idle_game():
    return edited(empty_snapshot(), *idle_rows())
