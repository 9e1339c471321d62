"""Small economies, written as briefly as they are read. A name that starts with a capital is an item."""

from economy.flows.loops import profit_loops
from economy.tables.snapshot import Snapshot
from tests.building import add, edited, sample_snapshot
from tests.economy.modules.games import game_of

CATEGORY = add("merchant_categories", id="all", name="All")


def named(good, prefix=""):
    return {prefix + ("item" if good.istitle() or "." in good else "currency"): good}


def offer(name, pay, get, limit=None, reset="never", rolls=None):
    """The rows of one offer. The first good on each side is the offer's own, and the others are lines."""
    (paid, price), *more_paid = pay.items() or [(None, 0)]
    (given, amount), *more_given = get.items() or [(None, 1)]
    own = (named(paid, "price_") if paid else {}) | (named(given) if given else {})
    lines = [("pay", named(good), count) for good, count in more_paid]
    lines += [("get", named(good), count) for good, count in more_given]
    lines += [("get", {"loot_table": table}, times) for table, times in (rolls or {}).items()]
    return [
        add("merchant_offers", id=name, category="all", price=price, amount=amount, limit=limit, reset=reset, **own),
        *(
            add("offer_lines", offer=name, side=side, slot=slot, amount=count, **good)
            for slot, (side, good, count) in enumerate(lines)
        ),
    ]


def roulette(name, pay, *entries, **values):
    """Each entry is (weight, good, amount), with None for a blank, and perhaps more of its cells."""
    price = {**named(next(iter(pay)), "price_"), "price": sum(pay.values())} if pay else {}
    return [
        add("loot_tables", id=name, name=name, **{"kind": "roulette"} | price | values),
        *(
            add("loot_entries", loot_table=name, slot=slot, weight=weight, amount=amount, **cells)
            for slot, (weight, good, amount, *more) in enumerate(entries)
            for cells in [(named(good) if good else {}) | dict(*more)]
        ),
    ]


def economy(goods, *rows, modules=("loot",)):
    goods = goods.split() if isinstance(goods, str) else goods
    items = (add("items", id=good, name=good, category="utility") for good in goods if good[0].isupper())
    switches = (add("modules", module=name) for name in modules)
    currencies = [good for good in goods if not good[0].isupper()]
    return game_of("merchant", currencies, *switches, CATEGORY, *items, *(row for each in rows for row in each))


def market(*trades):
    """Each trade is (price, paid in, amount, given) and perhaps (limit, reset)."""
    offers = (
        offer(f"o{n}", {paid: price}, {given: amount}, *limit)
        for n, (price, paid, amount, given, *limit) in enumerate(trades)
    )
    return economy(sorted({trade[place] for trade in trades for place in (1, 3)}), *offers)


def academy_with(*rows, gold="gold"):
    """The academy with a merchant."""
    currencies = add("currencies", id=gold, name="Gold"), add("currencies", id="ochl", name="Ochl")
    switch = add("modules", module="merchant")
    return edited(sample_snapshot(), switch, *currencies, CATEGORY, *(row for each in rows for row in each))


def loops_in(snapshot):
    loops = profit_loops(snapshot)
    assert loops.unfinished is None
    return loops.found


def afresh(snapshot):
    return Snapshot.of(snapshot.declared, snapshot.by_table)
