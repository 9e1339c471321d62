"""Steps that a designer takes in the academy sample to try what its design leaves for later."""

from tests.building import add


def offer(name, item, currency, price, **more):
    return add("merchant_offers", id=name, category="looks", item=item, price_currency=currency, price=price, **more)


SCRAP_SELLS = add("scrap_prices", scrap_tier=1, gold=3)
COSMETICS = (
    add("modules", module="merchant"),
    add("currencies", id="gold", name="골드", name_en="Gold"),
    add("currencies", id="ochl", name="오클", name_en="Ochl"),
    add("merchant_categories", id="looks", name="치장"),
    offer("uniform", "skin.uniform", "gold", 1200, limit=1, reset="daily"),
    offer("petals", "vfx.petals", "ochl", 90),
    offer("tassel", "deco.tassel", "gold", 50),
    add("offer_lines", offer="tassel", side="pay", slot=1, item="scrap.gear", amount=10),
    offer("potion", "potion.basic", "gold", 500),
)
