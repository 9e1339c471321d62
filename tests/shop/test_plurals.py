"""English words agree with their number. Korean has one form."""

import re

import pytest
from django.utils import translation

from economy.messages import Plural
from economy.rules import validate
from shop.actions.samples import load_sample
from tests.building import change, edited


@pytest.mark.parametrize(("count", "english"), [(0, "0 slots"), (1, "1 slot"), (1200, "1,200 slots")])
def test_a_plural_is_worded_for_its_count_and_reader(count, english):
    slots = Plural("{count:,} slot", "{count:,} slots", count=count)
    with translation.override("en"):
        assert str(slots) == english
    with translation.override("ko"):
        assert re.fullmatch(rf"[가-힣 ]*{count:,}[가-힣 ]+", str(slots))


@pytest.mark.parametrize(("days", "said"), [(1, "In 1 day:"), (1000, "In 1,000 days:")])
def test_the_merchant_counts_its_days(signed_in, days, said):
    assert said in signed_in.get(load_sample("general-store").url("merchant", days=days)).text


def test_a_finding_agrees_with_what_it_lists(sample):
    findings = validate(edited(sample, change("items", "rope.silk", category="material")))
    assert any(each.message.startswith("This material has an id") for each in findings)
