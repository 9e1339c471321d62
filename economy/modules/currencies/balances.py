"""A player's balance of one currency."""

from typing import NamedTuple

from economy.maths.amounts import add_amounts, exceeds, subtract_amounts
from economy.modules.currencies.tables import Currency


class Gain(NamedTuple):
    balance: float
    # Where the amount went. The four add up to it.
    added: float
    discarded: float = 0
    refused: float = 0
    mailed: float = 0


class Payment(NamedTuple):
    paid: bool
    balance: float


class Claim(NamedTuple):
    balance: float
    mailbox: float


def add_currency(currency: Currency, balance: float, amount: float) -> Gain:
    filled, added = _fill(currency, balance, amount)
    excess = subtract_amounts(amount, added)
    if not excess:
        return Gain(filled, added)
    if currency.overflow == "refuse":
        return Gain(balance, 0, refused=amount)
    return Gain(filled, added, mailed=excess) if currency.overflow == "mailbox" else Gain(filled, added, excess)


def spend_currency(balance: float, amount: float) -> Payment:
    return Payment(False, balance) if exceeds(amount, balance) else Payment(True, subtract_amounts(balance, amount))


def claim_mailbox(currency: Currency, balance: float, mailbox: float) -> Claim:
    filled, added = _fill(currency, balance, mailbox)
    return Claim(filled, subtract_amounts(mailbox, added))


def _fill(currency: Currency, balance: float, amount: float) -> tuple[float, float]:
    """The new balance, and how much fitted. A balance above a lowered maximum is kept."""
    total, maximum = add_amounts(balance, amount), currency.maximum
    if maximum is None or not exceeds(total, maximum):
        return total, amount
    if not exceeds(maximum, balance):
        return balance, 0
    room = subtract_amounts(maximum, balance)
    return maximum, amount if exceeds(room, amount) else room
