from tests.building import add
from tests.economy.modules.games import game_of


def offer(name, category, amount, price, paid_in="gem", **values):
    given = {"item": "sword"} if name == "sword" else {"currency": "gold"}
    terms = {"amount": amount, "price": price, "price_currency": paid_in}
    return add("merchant_offers", id=name, category=category, **given, **terms, **values)


def line(name, side, slot, amount, **good):
    return add("offer_lines", offer=name, side=side, slot=slot, amount=amount, **good)


def pack(name, gems, limit=None, **prices):
    def of(table, **values):
        return add(table, offer=name, **values)

    return (
        add("merchant_offers", id=name, category="more", currency="gem", amount=gems, price=0, limit=limit),
        of("merchant_products", product_id=f"store.{name}"),
        *(of("merchant_product_prices", money=money, price=price) for money, price in prices.items()),
    )


def game():
    return game_of(
        "merchant",
        ["gold", "gem"],
        add("items", id="sword", name="Sword", category="weapon"),
        *(add("merchant_categories", id=name, name=name) for name in ("deals", "arms", "empty", "more")),
        offer("daily", "deals", 100, 5, limit=2, reset="daily"),
        offer("weekly", "deals", 800, 30, limit=3, reset="weekly"),
        offer("monthly", "deals", 4000, 110, limit=1, reset="monthly"),
        offer("endless", "deals", 8, 1),
        offer("sword", "arms", 1, 2500, "gold", limit=4),
        add("items", id="crown", name="Crown", category="weapon"),
        add("merchant_offers", id="forge", category="more", item="crown", price=0),
        line("forge", "pay", 1, 2, item="sword"),
        line("forge", "pay", 2, 400, currency="gold"),
        *pack("small", 100, USD=1, KRW=1500),
        *pack("large", 600, USD=5, KRW=6000),
        *pack("starter", 100, limit=1, USD=2, KRW=3000),
        # At the cheapest, a gem buys 4,000 / 110 gold. So these are worth 220 and 68.75 gems.
        line("starter", "get", 1, 8000, currency="gold"),
        line("starter", "get", 2, 1, item="sword"),
    )


# 30 days touch 5 weeks and 1 month, so the offers are bought 60, 15, 1 and 4 times.
WORKED = {
    ("merchant_offers", "Gives"): {"daily": "gold", "sword": "Sword", "starter": "100 gem, 8,000 gold, 1 Sword"},
    ("merchant_offers", "Takes in all"): {"daily": None, "forge": "2 Sword, 400 gold", "small": "real money"},
    ("offer_lines", "The whole offer"): {("forge", "pay", 1): "1 Crown for 2 Sword, 400 gold"},
    ("merchant_products", "Gives"): {"small": "100 gem"},
    ("merchant_products", "Worth"): {"large": "600 gem", "starter": "389 gem"},
    ("merchant_product_prices", "Against the base pack"): {
        ("small", "USD"): 100,
        ("large", "USD"): 120,
        ("large", "KRW"): 150,
        ("starter", "USD"): 194,
    },
    ("merchant_offers", "Unit price"): {"daily": 0.05, "weekly": 0.0375, "sword": 2500, "small": None, "forge": None},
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
