"""Short ways to give a game a calendar."""

from datetime import UTC, datetime, timedelta
from functools import cache

from economy.changes import Add
from economy.tables.timing import game_at
from tests.building import add, edited, empty_snapshot, row_of
from tests.own_tables import hero_edits, own_table, with_edits

ON = add("modules", module="calendar")
# Far enough ahead that no test's events are over.
FIRST_DAY = datetime(2090, 1, 1, tzinfo=UTC)


def day(number):
    return FIRST_DAY + timedelta(days=number)


def event(name, start=0, end=2, **values):
    return add("events", id=name, name=name.title(), starts=day(start), ends=end and day(end), **values)


def sets(name, table, key, column, value):
    return add("event_changes", event=name, table=table, key=str(key), column=column, how="set", value=str(value))


def percent(name, table, key, column, value):
    return add("event_changes", event=name, table=table, key=str(key), column=column, how="percent", value=str(value))


def only(name, table, key):
    return add("event_changes", event=name, table=table, key=str(key), how="only")


def cell_at(snapshot, time, table, key, column, player=None):
    then = game_at(snapshot, day(time), player)
    return then.tables[table].column_by_name[column].of(row_of(then, table, key))


def store(*steps):
    """A sword costs 100 and sells back for 70, and a shield costs 45."""
    return edited(_store(), *steps)


@cache
def _store():
    offer = {"category": "all", "amount": 1}
    return edited(
        empty_snapshot(),
        ON,
        add("modules", module="shop", on=False),
        add("modules", module="merchant"),
        add("currencies", id="gold", name="Gold"),
        add("rule_levels", code="no-source", level="off"),
        add("items", id="sword", name="Sword", category="weapon"),
        add("items", id="shield", name="Shield", category="armor"),
        add("merchant_categories", id="all", name="All"),
        add("merchant_offers", id="buy", item="sword", price_currency="gold", price=100, **offer),
        add("merchant_offers", id="guard", item="shield", price_currency="gold", price=45, **offer),
        add("merchant_offers", id="sell", currency="gold", price_item="sword", price=1, **offer | {"amount": 70}),
    )


def heroes(*steps):
    """Own tables with every kind of key, and levels whose cost and worth are computed."""
    return edited(_heroes(), *steps)


@cache
def _heroes():
    columns = {"id": "whole", "cost": "whole", "worth": "whole", "souls": "big", "opens": "datetime"}
    return with_edits(
        store(),
        [
            *hero_edits(),
            *own_table("levels", columns, [(level, None, None, 10**30 + level) for level in (1, 2, 3)]),
            Add("constants", {"name": "base", "value": "100"}),
            Add("formulas", {"table": "levels", "column": "cost", "formula": "IF(id = 1, base, PREV(cost) * 2)"}),
            Add("formulas", {"table": "levels", "column": "worth", "formula": "cost + 1"}),
        ],
    )
