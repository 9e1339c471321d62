"""Drafts that between them take a simulated player down every branch."""

from functools import cache

from tests.building import add, change, delete, edited, empty_snapshot, sample_snapshot

SCENARIOS = {
    "sample": (),
    "cramped warehouse": (
        change("settings", "warehouseSlots", value=9),
        change("items", "mat.ember_core", stack_size=4),
        change("personas", "regular", sold_percent=85, circle_percent=70),
    ),
    "cheap circle": (
        *(change("tiers", tier, price=0) for tier in (1, 2, 3)),
        change("personas", "regular", ochl_per_clear=2500, circle_percent=60),
    ),
    "dear circle": (
        *(change("tiers", tier, price=2000) for tier in (1, 2, 3)),
        change("personas", "regular", ochl_per_clear=2500, ochl_spread=3000, circle_percent=60),
    ),
    "many passes": (
        change("carriage_passes", 24, price=160),
        change("personas", "regular", passes_per_week=45.5, pass_hours=24, ochl_per_clear=330, runs_per_day=2.5),
    ),
    "paid from the wallet": (
        change("wallet_ladder", 1, cost=0),
        *(change("wallet_ladder", step, pay_source="wallet", cost=150) for step in (2, 3)),
        change("wallet_ladder", 5, pay_source="wallet", cost=601),
    ),
    "errors": (
        delete("material_prices", 2),
        delete("gear_prices", 2),
        delete("tiers", 3),
        delete("wallet_ladder", 4),
        change("items", "mat.dragon_scale", stack_size=0),
        add("gold_prices", item="mat.herb", price=7),
    ),
}


@cache
def scenario(name):
    return edited(sample_snapshot(), *SCENARIOS[name])


def empty_game():
    persona = {"ochl_per_clear": 100, "circle_percent": 50, "star1_per_run": 2, "passes_per_week": 7}
    return edited(empty_snapshot(), add("personas", id="regular", name="Regular", **persona))
