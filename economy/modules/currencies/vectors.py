"""Calls of the currencies' functions with their answers, and how any module's answers name goods."""

from collections.abc import Iterator, Mapping
from typing import Any

from economy.export.vectors import Case, Dice, Vectors
from economy.maths.amounts import add_amounts, is_beyond_doubles
from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from economy.modules.currencies.goods import Good, given_by
from economy.modules.currencies.tables import CURRENCIES
from economy.tables.snapshot import Snapshot


def named(good: Good) -> dict[str, object]:
    return {"currency": good.id if good.is_currency else None, "item": None if good.is_currency else good.id}


def goods(good: Good, amount: object) -> dict[str, object]:
    return named(good) | {"amount": amount}


def listed(amounts: Mapping[Good, object]) -> list[dict[str, object]]:
    return [goods(good, amount) for good, amount in amounts.items()]


def holdings_for(price: Mapping[Good, float], dice: Dice) -> dict[Good, float]:
    """Just enough or more. Half of the time, one good is one short or is left out."""
    held = {good: max(add_amounts(amount, dice.pick([0, 0, 7])), 0) for good, amount in price.items()}
    if held and dice.flip():
        short = dice.pick(list(held))
        held[short] = dice.pick([0, max(add_amounts(price[short], -1), 0)])
    return {good: amount for good, amount in held.items() if amount}


def holdings(held: Mapping[Good, float]) -> dict[str, dict[str, float]]:
    kinds = {"currencies": True, "items": False}
    return {kind: {good.id: held[good] for good in held if good.is_currency == kinds[kind]} for kind in kinds}


def reward_of(row: Any) -> dict[str, object] | None:
    return goods(good, row.amount) if (good := given_by(row)) else None


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not snapshot[CURRENCIES]:
        return
    row = dice.pick(snapshot[CURRENCIES])
    most = row.maximum or 10**20
    half = most // 2 if is_beyond_doubles(most) else most / 2
    amounts = (0.0, 0.1, 1.0, float(dice.between(2, 100_000)), half, most - 1, most, most + 1)
    balance, amount = dice.pick(amounts), dice.pick(amounts)
    yield Case("currencyMaximum", [row.id], row.maximum)
    yield Case("addCurrency", [row.id, balance, amount], add_currency(row, balance, amount)._asdict())
    yield Case("spendCurrency", [row.id, balance, amount], spend_currency(balance, amount)._asdict())
    yield Case("claimMailbox", [row.id, balance, amount], claim_mailbox(row, balance, amount)._asdict())


VECTORS = Vectors(_cases)
