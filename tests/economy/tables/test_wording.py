"""Cells as people read them."""

from economy.tables.columns import decimal, whole
from economy.tables.wording import worded
from economy.text.messages import Message

LABEL = Message("ID")


def test_an_amount_has_commas_and_an_id_has_none():
    assert [worded(1001, whole(LABEL)), worded(1234.5, decimal(LABEL))] == ["1,001", "1,234.5"]
    assert [worded(1001, whole(LABEL, key=True)), worded(1001, whole(LABEL, refers_to="tiers"))] == ["1001", "1001"]
