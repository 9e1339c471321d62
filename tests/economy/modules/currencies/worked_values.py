from tests.building import add, change
from tests.economy.modules.games import delivery


def game():
    return delivery(
        change("upgrade_tracks", "vehicle", top_level=2),
        change("currencies", "coin", maximum=90_000),
        add("currencies", id="gem", name="Gem", maximum=10),
    )


WORKED = {
    # One track and four earners.
    ("currencies", "Rows that use it"): {"coin": 5, "gem": 0},
    # The scooter. Its one upgrade costs 3,450.
    ("currencies", "Dearest upgrade or earner"): {"coin": 15_000, "gem": None},
    ("currencies", "Of the maximum"): {"coin": 16.7, "gem": None},
}
