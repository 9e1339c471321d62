"""The sample, by the design's own arithmetic."""

from tests.building import add, edited, sample_snapshot


def game():
    def relic(name, **values):
        return add("items", id=name, name=name, category="weapon", tier=4, tags=["Relic"], **values)

    return edited(
        sample_snapshot(),
        add("tiers", tier=4, price=990),
        add("scrap_prices", scrap_tier=1, gold=3),
        add("carriage_passes", hours=48, price=151),
        *(relic(name, shop_pool=True) for name in ("relic.a", "relic.b")),
        relic("relic.kept", shop_pool=False),
        add("biome_weights", biome="forge", tag="RELIC", percent=100),
    )


WORKED = {
    # Tier 1 costs 18 and 1 a floor, and the dagger is on floors 1 to 12.
    ("items", "Ochl in the circle"): {"dagger.basic": "19–30", "tome.founder": "180", "relic.kept": None},
    ("items", "Sells for (gold)"): {"mat.ink": 10, "dagger.basic": 5, "item.wallet.ochl.s": None},
    ("gold_prices", "Sells back for"): {"dagger.basic": 5},
    # 220 and 250, at 4 each.
    ("gold_prices", "★1 materials to buy"): {"dagger.basic": 55, "staff.basic": 63},
    # The bandage, for 100.
    ("material_prices", "Sales to buy the cheapest basic"): {1: 25, 3: 5},
    ("gear_prices", "Sales to buy the cheapest basic"): {1: 20, 2: 9},
    ("scrap_prices", "Sales to buy the cheapest basic"): {1: 34},
    ("wallet_ladder", "Running total"): {2: 170 + 240, 15: 43_860},
    ("wallet_ladder", "Clears for this step"): {1: 170 / 138},
    # 3,460 / 138 is just over 25.
    ("wallet_ladder", "Clears in all"): {1: 2, 7: 26},
    ("wallet_ladder", "Cost growth"): {1: None, 8: 40},
    ("carriage_passes", "Ochl an hour"): {12: 7.5, 24: 6.25},
    # Step 1 holds exactly 150.
    ("carriage_passes", "Wallet step needed"): {24: 1, 48: 2},
    ("wallet_migrations", "Capacity after"): {"m": 1150},
    ("biomes", "Favours"): {"forge": "fire 300%, metal 200%"},
    ("biome_weights", "Pool items"): {("forge", "RELIC"): 2},
    ("floor_weights", "Floors"): {(5, 1): "5–9", (24, 1): "24–30"},
    ("tiers", "Ochl, first to top floor"): {1: "19–48", 4: "991–1,020"},
    ("tiers", "Pool items"): {4: 2},
    # 138 for each of the 85% of runs that are cleared, less the 20% that the circle takes.
    ("personas", "Ochl brought home a run"): {"regular": 138 * 0.85 * 0.8, "steady": 138},
    # 60% of 6 × 4 + 2 × 10 + 0.4 × 24.
    ("personas", "Gold from materials a run"): {"regular": 32.16, "steady": 0},
    ("targets", "Meaning"): {"first-unlock": "50% of Regular players reach step 1 in 2–3 runs."},
    ("settings", "Meaning"): {"floorCount": "Floors in the tower"},
}
