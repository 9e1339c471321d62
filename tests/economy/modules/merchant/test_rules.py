import pytest

from economy.checks.impact import impact
from tests.building import add, change, edited, sample_snapshot
from tests.economy.modules.rule_checks import (
    check_slip,
)

SLIPS = [
    ("merchant-profit-loop", change("merchant_offers", "diamond.weekly", price=5000)),
    ("merchant-endless-gift", change("merchant_offers", "gold.gift", limit=None)),
    ("merchant-worse-bundle", change("merchant_offers", "gold.chest", price=600)),
    ("merchant-empty-category", add("merchant_categories", id="new", name="New")),
    ("price-above-maximum", change("merchant_offers", "shards.event", price=10_000)),
]


@pytest.mark.parametrize(("code", "slip"), SLIPS)
def test_a_rule_fires_and_its_mend_clears_it(code, slip):
    check_slip(code, slip)


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        (change("merchant_offers", "revive", limit=1), "for 30 days takes 900 Gems, was 2,700."),
        (change("merchant_offers", "cannon.b", price=100), "Gold → Trainer Cannon (B) → Gold makes a profit of 20%."),
    ],
)
def test_impact(step, sentence):
    before = sample_snapshot("skybound")
    assert sentence in " ".join(str(each) for part in impact(before, edited(before, step)) for each in part.sentences)
