from tests.building import add
from tests.economy.modules.games import game_of


def offer(name, category, amount, price, paid_in="gem", **values):
    given = {"item": "sword"} if name == "sword" else {"currency": "gold"}
    terms = {"amount": amount, "price": price, "price_currency": paid_in}
    return add("merchant_offers", id=name, category=category, **given, **terms, **values)


def game():
    return game_of(
        "merchant",
        ["gold", "gem"],
        add("items", id="sword", name="Sword", category="weapon"),
        *(add("merchant_categories", id=name, name=name) for name in ("deals", "arms", "empty")),
        offer("daily", "deals", 100, 5, limit=2, reset="daily"),
        offer("weekly", "deals", 800, 30, limit=3, reset="weekly"),
        offer("monthly", "deals", 4000, 110, limit=1, reset="monthly"),
        offer("endless", "deals", 8, 1),
        offer("sword", "arms", 1, 2500, "gold", limit=4),
    )


# 30 days touch 5 weeks and 1 month, so the offers are bought 60, 15, 1 and 4 times.
WORKED = {
    ("merchant_offers", "Gives"): {"daily": "gold", "sword": "Sword"},
    ("merchant_offers", "Unit price"): {"daily": 0.05, "weekly": 0.0375, "sword": 2500},
    ("merchant_offers", "Most in 30 days"): {
        "daily": 6000,
        "weekly": 12_000,
        "monthly": 4000,
        "endless": None,
        "sword": 4,
    },
    ("merchant_offers", "Buying out for 30 days"): {"daily": 300, "weekly": 450, "monthly": 110, "endless": None},
    ("merchant_categories", "Number of offers"): {"deals": 4, "arms": 1, "empty": 0},
    ("merchant_categories", "Buying out for 30 days"): {"deals": "gem 860", "arms": "gold 10,000", "empty": ""},
}
