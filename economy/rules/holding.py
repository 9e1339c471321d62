"""Prices and rewards that are more than a player can hold of their currency."""

from collections.abc import Iterator
from typing import Any

from economy.messages import Message
from economy.naming import name_of, row_title
from economy.rules.finding import Finding, Rule, Severity
from economy.schema.currencies import CURRENCIES
from economy.snapshot import Snapshot
from economy.tables import Table


def _above_maximum(
    snapshot: Snapshot, table: Table[Any], naming: str, *columns: str
) -> Iterator[tuple[Any, str, int, Any]]:
    """Each row with the first of these columns that is too much."""
    capped = {row.id: row for row in snapshot[CURRENCIES] if row.maximum}
    for row in snapshot[table]:
        if currency := capped.get(getattr(row, naming)):
            amounts = ((column, getattr(row, column) or 0) for column in columns)
            if found := next((each for each in amounts if each[1] > (currency.maximum or 0)), None):
                yield row, *found, currency


def unpayable_prices(table: Table[Any]) -> Rule:
    def rule(snapshot: Snapshot) -> Iterator[Finding]:
        for row, _, price, currency in _above_maximum(snapshot, table, "price_currency", "price"):
            yield Finding(
                "price-above-maximum",
                Severity.ERROR,
                table,
                row,
                "price",
                Message(
                    "{row} costs {price:,} {currency}, but a player holds at most {most:,.0f}.",
                    row=row_title(snapshot, table, row),
                    price=price,
                    currency=name_of(currency),
                    most=currency.maximum,
                ),
                Message("No player could pay it."),
                Message("Lower the price, or raise the currency's maximum."),
            )

    return rule


def overflowing_rewards(table: Table[Any]) -> Rule:
    columns = [name for name in ("amount", "max_amount") if name in table.column_by_name]

    def rule(snapshot: Snapshot) -> Iterator[Finding]:
        for row, column, amount, currency in _above_maximum(snapshot, table, "currency", *columns):
            if currency.overflow != "mailbox":
                yield Finding(
                    "reward-above-maximum",
                    Severity.WARNING,
                    table,
                    row,
                    column,
                    Message(
                        "{row} gives {amount:,} {currency}, but a player holds at most {most:,.0f}.",
                        row=row_title(snapshot, table, row),
                        amount=amount,
                        currency=name_of(currency),
                        most=currency.maximum,
                    ),
                    Message("No player could receive all of it."),
                    Message("Give less, raise the currency's maximum, or let the rest go to the mailbox."),
                    evidence=(amount, currency.maximum, currency.overflow),
                )

    return rule
