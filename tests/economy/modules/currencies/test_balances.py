import pytest

from economy.modules.currencies.balances import add_currency, claim_mailbox, spend_currency
from economy.modules.currencies.tables import Currency


@pytest.mark.parametrize(
    ("overflow", "balance", "expected"),
    [
        ("discard", 90, (100, 10, 20, 0, 0)),
        ("refuse", 90, (90, 0, 0, 30, 0)),
        ("mailbox", 90, (100, 10, 0, 0, 20)),
        ("refuse", 70, (100, 30, 0, 0, 0)),
        ("mailbox", 150, (150, 0, 0, 0, 30)),
    ],
)
def test_a_gain_of_30_with_a_maximum_of_100(overflow, balance, expected):
    assert add_currency(Currency(id="g", name="g", maximum=100, overflow=overflow), balance, 30) == expected


def test_spending_and_the_mailbox():
    assert [spend_currency(10, price) for price in (10, 11)] == [(True, 0), (False, 10)]
    assert claim_mailbox(Currency(id="g", name="g", maximum=100), 95, 20) == (100, 15)
