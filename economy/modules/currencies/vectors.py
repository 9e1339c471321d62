"""Calls of the currencies' functions with their answers, and how any module's answers name goods."""

from collections.abc import Iterator
from typing import Any

from economy.export.vectors import Case, Dice, Vectors
from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from economy.modules.currencies.goods import Good, given_by
from economy.modules.currencies.tables import CURRENCIES
from economy.tables.snapshot import Snapshot


def named(good: Good) -> dict[str, object]:
    return {"currency": good.id if good.is_currency else None, "item": None if good.is_currency else good.id}


def goods(good: Good, amount: object) -> dict[str, object]:
    return named(good) | {"amount": amount}


def reward_of(row: Any) -> dict[str, object] | None:
    return goods(good, row.amount) if (good := given_by(row)) else None


def _cases(snapshot: Snapshot, dice: Dice) -> Iterator[Case]:
    if not snapshot[CURRENCIES]:
        return
    row = dice.pick(snapshot[CURRENCIES])
    most = float(row.maximum or 1e20)
    amounts = (0.0, 0.1, 1.0, float(dice.between(2, 100_000)), most / 2, most - 1, most, most + 1)
    balance, amount = dice.pick(amounts), dice.pick(amounts)
    yield Case("currencyMaximum", [row.id], row.maximum)
    yield Case("addCurrency", [row.id, balance, amount], add_currency(row, balance, amount)._asdict())
    yield Case("spendCurrency", [row.id, balance, amount], spend_currency(balance, amount)._asdict())
    yield Case("claimMailbox", [row.id, balance, amount], claim_mailbox(row, balance, amount)._asdict())


VECTORS = Vectors(_cases)
