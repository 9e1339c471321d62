"""The exported functions under Node give exactly what Python gives."""

import pytest

from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from tests.economy.modules.runtime_calls import GAMES, check_calls


def currency_calls(snapshot, pick, _):
    amounts = [0, 0.1, 1, 999.9, 1000, 99_999, 1e14, 1e20]
    for row in snapshot.rows("currencies"):
        yield ["currencyMaximum", row.id], row.maximum
        for balance, gain in ((pick(amounts), pick(amounts)) for _ in range(40)):
            yield ["addCurrency", row.id, balance, gain], add_currency(row, balance, gain)._asdict()
            yield ["spendCurrency", row.id, balance, gain], spend_currency(balance, gain)._asdict()
            yield ["claimMailbox", row.id, balance, gain], claim_mailbox(row, balance, gain)._asdict()


@pytest.mark.parametrize("game", GAMES)
def test_the_runtime_equals_python(run, game):
    check_calls(run, game, currency_calls, 100)


def test_bad_arguments_are_named(run):
    cases = {
        'There is no currency "toString".': ["addCurrency", "toString", 1, 1],
        "amount must be a finite number of 0 or more, not -1.": ["spendCurrency", "coin", 1, -1],
        'balance must be a finite number of 0 or more, not "5k".': ["addCurrency", "coin", "5k", 1],
    }
    assert run(list(cases.values())) == list(cases)
