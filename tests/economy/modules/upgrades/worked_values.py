from tests.building import add
from tests.economy.modules.games import game_of


def game():
    track = {"name": "t", "currency": "gold", "start_level": 0, "top_level": 4, "effect_first": 10, "effect_growth": 3}
    return game_of(
        "upgrades",
        ["gold", "gem"],
        # By its formulas, levels 1 to 4 cost 100, 200, 400 and 800, and levels 0 to 4 give 10, 13, 16, 19 and 22.
        add("upgrade_tracks", id="hp", cost_formula="geometric", cost_first=100, cost_last=800, **track),
        add("upgrade_levels", track="hp", level=0, effect=9),
        add("upgrade_levels", track="hp", level=1, cost=90),
        add("upgrade_levels", track="hp", level=3, cost=500, effect=21),
        add("upgrade_levels", track="hp", level=9, cost=1),
        add("upgrade_costs", track="hp", level=3, slot=1, currency="gem", amount=2),
        add("upgrade_costs", track="hp", level=3, slot=2, currency="gold", amount=50),
        add("upgrade_costs", track="hp", level=9, slot=1, currency="gem"),
    )


START, FIRST, THIRD, PAST_THE_TOP = (("hp", level) for level in (0, 1, 3, 9))
WORKED = {
    ("upgrade_tracks", "Growth in use"): {"hp": 2},
    ("upgrade_tracks", "Up to level"): {"hp": 4},
    ("upgrade_tracks", "Its cost"): {"hp": 800},
    ("upgrade_tracks", "Running total"): {"hp": 90 + 200 + 500 + 800},
    ("upgrade_tracks", "Its effect"): {"hp": 22},
    ("upgrade_levels", "Formula's cost"): {START: None, FIRST: 100, THIRD: 400, PAST_THE_TOP: None},
    ("upgrade_levels", "Cost rise"): {START: None, FIRST: None, THIRD: 150},
    ("upgrade_levels", "Running total"): {FIRST: 90, THIRD: 90 + 200 + 500, PAST_THE_TOP: None},
    ("upgrade_levels", "Formula's effect"): {START: 10, THIRD: 19},
    ("upgrade_levels", "Effect gained"): {START: None, FIRST: 13 - 9, THIRD: 21 - 16},
    ("upgrade_levels", "Further costs"): {FIRST: None, THIRD: "2 gem, 50 gold"},
    ("upgrade_costs", "The level costs in all"): {(*THIRD, 1): "550 gold, 2 gem", (*PAST_THE_TOP, 1): None},
}
