"""The games on which Python, TypeScript and C# are compared. Add one for whatever a runtime learns to do."""

import random
from functools import cache, partial

from shop.samples import SAMPLES
from tests.building import MODULES, add, edited, empty_snapshot, sample_snapshot
from tests.economy.checks.test_rules_switched_off import broken_games
from tests.economy.modules.calendar.random_calendars import random_calendar
from tests.economy.modules.games import wild_snapshot
from tests.economy.modules.idle_game import idle_game
from tests.economy.modules.loot.games import random_loot
from tests.economy.modules.merchant.games import random_bundles
from tests.odd_data import odd_snapshot

# By name: what makes the game, and how many rounds of each module's `Vectors` it gets.
GAMES = {
    **{name: (partial(sample_snapshot, name), 250) for name in SAMPLES},
    "odd": (odd_snapshot, 250),
    **{f"bundles {seed}": (partial(random_bundles, seed), 80) for seed in range(3)},
    # With every error that a team can switch off.
    **{f"broken {name}": (lambda name=name: broken_games()[name], 60) for name in ("academy", "store", "calendar")},
    "idle": (idle_game, 150),
    **{f"calendar {seed}": (partial(random_calendar, seed), 40) for seed in range(2)},
    **{f"wild {seed}": (partial(wild_snapshot, seed), 100) for seed in range(4)},
    **{f"loot {seed}": (lambda seed=seed: random_loot(random.Random(seed)), 60) for seed in range(10)},
}


@cache
def with_every_module():
    """It has no rows. The code that is made from it must read the data of any game."""
    return edited(empty_snapshot(), *(add("modules", module=name) for name in MODULES))
