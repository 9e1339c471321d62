"""Prices and rewards that are more than a player can hold of their currency, and maximums that fall."""

import math
from collections.abc import Iterator
from typing import Any

from economy.checks import Finding, Place, Rule, Severity, row_rule, set_cell
from economy.flows import Good, OwnCurrencies
from economy.flows.network import uses_of
from economy.flows.wording import place_of
from economy.modules.currencies.tables import CURRENCIES, Currency
from economy.modules.currencies.uses import maximums_of
from economy.tables.row_titles import row_title
from economy.tables.snapshot import Snapshot
from economy.tables.table import Table
from economy.text.amounts import amount
from economy.text.messages import Message
from economy.text.names import mention, name_of


def _overfilled(snapshot: Snapshot, currency_id: str | None, given: float) -> Currency | None:
    maximum = maximums_of(snapshot).get(currency_id) if currency_id else None
    return snapshot[CURRENCIES].find(currency_id) if maximum and given > maximum else None


def price_above_maximum(snapshot: Snapshot, place: Place, currency_id: str | None, price: float) -> Iterator[Finding]:
    if place.row and (currency := _overfilled(snapshot, currency_id, price)):
        yield Finding(
            "price-above-maximum",
            Severity.ERROR,
            place,
            Message(
                "{row} costs {price:,} {currency}, but a player holds at most {most:,.0f}.",
                row=row_title(snapshot, place.table, place.row),
                price=price,
                currency=name_of(currency),
                most=currency.maximum,
            ),
            Message("No player could pay it."),
            Message("Lower the price, or raise the currency's maximum."),
            evidence=(price, currency.maximum),
        )


def reward_above_maximum(snapshot: Snapshot, place: Place, currency_id: str | None, given: float) -> Iterator[Finding]:
    if place.row and (currency := _overfilled(snapshot, currency_id, given)) and currency.overflow != "mailbox":
        yield Finding(
            "reward-above-maximum",
            Severity.WARNING,
            place,
            Message(
                "{row} gives {amount:,} {currency}, but a player holds at most {most:,.0f}.",
                row=row_title(snapshot, place.table, place.row),
                amount=given,
                currency=name_of(currency),
                most=currency.maximum,
            ),
            Message("No player could receive all of it."),
            Message("Give less, raise the currency's maximum, or let the rest go to the mailbox."),
            evidence=(given, currency.maximum, currency.overflow),
        )


def unpayable_prices(table: Table[Any]) -> Rule:
    @row_rule(table)
    def rule(snapshot: Snapshot, row: Any) -> Iterator[Finding]:
        return price_above_maximum(snapshot, Place(table, row, "price"), row.price_currency, row.price or 0)

    return rule


def unpayable_own_prices(snapshot: Snapshot) -> Iterator[Finding]:
    """The same for a module whose prices are in currencies of its own, once those have rows."""
    for part in snapshot.parts(OwnCurrencies):
        for currency in filter(None, map(snapshot[CURRENCIES].find, part.names)):
            good = Good(CURRENCIES.name, currency.id)
            for flow in uses_of(snapshot, good) if currency.maximum else ():
                if flow.kind.name in part.priced:
                    yield from price_above_maximum(snapshot, place_of(snapshot, flow), good.id, int(flow.pay[good]))


def overflowing_rewards(table: Table[Any]) -> Rule:
    columns = [name for name in ("amount", "max_amount") if name in table.column_by_name]

    @row_rule(table)
    def rule(snapshot: Snapshot, row: Any) -> Iterator[Finding]:
        for column in columns:
            if _overfilled(snapshot, row.currency, given := getattr(row, column) or 0):
                yield from reward_above_maximum(snapshot, Place(table, row, column), row.currency, given)
                return

    return rule


_AS_LIVE = Message("Set it as it is live")


def lowered_maximums(snapshot: Snapshot, live: Snapshot) -> Iterator[Finding]:
    for row in snapshot[CURRENCIES]:
        was = live[CURRENCIES].find(row.id)
        if was and row.maximum is not None and row.maximum < (limit := was.maximum or math.inf):
            yield Finding(
                "maximum-below-live",
                Severity.WARNING,
                Place(CURRENCIES, row, "maximum"),
                Message(
                    "{currency} holds {now}, but {live} is live.",
                    currency=mention(row),
                    now=amount(row.maximum),
                    live=amount(limit),
                ),
                Message("Players who hold more would gain none until they have spent it."),
                Message("Keep the maximum, or tell players first."),
                evidence=(row.maximum, was.maximum),
                mend=set_cell(_AS_LIVE, CURRENCIES, row, "maximum", was.maximum),
            )
