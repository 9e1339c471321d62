"""Two drafts add lines to one offer or level, and each takes the next free slot."""

import pytest

from economy.changes.merge import merge
from tests.building import add, change, edited, sample_snapshot


@pytest.fixture
def store():
    return sample_snapshot("general-store")


def line(slot, amount=1, offer="pack.starter", **what):
    return add("offer_lines", offer=offer, side="get", slot=slot, amount=amount, **what)


def added(merged):
    assert merged.whole and not merged.conflicts
    rows = merged.plan.after.rows("offer_lines")
    return [(row.slot, row.currency or row.item, row.amount) for row in rows if row.slot > 4]


def test_both_lines_are_kept_and_later_merges_go_on_from_there(store):
    ours, theirs = edited(store, line(5, 30, currency="card_shard")), edited(store, line(5, 2, item="sword.iron"))
    merged = merge(store, ours, theirs)
    assert added(merged) == [(5, "card_shard", 30), (6, "sword.iron", 2)]
    later = edited(theirs, line(6, item="mail.chain"), change("offer_lines", ("pack.starter", "get", 5), amount=3))
    into_ours, into_theirs = merge(theirs, merged.plan.after, later), merge(theirs, later, merged.plan.after)
    assert added(into_ours) == [(5, "card_shard", 30), (6, "sword.iron", 3), (7, "mail.chain", 1)]
    assert added(into_theirs) == [(5, "card_shard", 30), (6, "mail.chain", 1), (7, "sword.iron", 3)]


def test_a_line_that_both_added_comes_once_whatever_its_slot(store):
    ours = edited(store, line(5, item="sword.iron"), line(6, item="mail.chain"))
    theirs = edited(store, line(5, item="mail.chain"), line(6, currency="card_shard"), line(7, item="sword.iron"))
    assert added(merge(store, ours, theirs)) == [(5, "sword.iron", 1), (6, "mail.chain", 1), (8, "card_shard", 1)]


def test_two_amounts_of_one_thing_are_a_conflict(store):
    ours, theirs = (edited(store, line(5, amount, item="sword.iron")) for amount in (1, 2))
    assert [(each.key, each.column) for each in merge(store, ours, theirs).conflicts] == [
        ("pack.starter/get/5", "amount")
    ]


def test_lines_follow_an_offer_that_one_side_renamed(store):
    ours = edited(edited(store, line(5, item="sword.iron")), change("merchant_offers", "pack.starter", id="welcome"))
    theirs = edited(store, line(5, item="mail.chain"))
    assert added(merge(store, ours, theirs)) == [(5, "sword.iron", 1), (6, "mail.chain", 1)]


def test_two_offers_with_one_id_are_not_added_together(store):
    offer = add("merchant_offers", id="kit", category="common", price_currency="gold", price=9)
    ours, theirs = (edited(store, offer, line(1, offer="kit", item=item)) for item in ("sword.iron", "mail.chain"))
    assert [(each.key, each.column) for each in merge(store, ours, theirs).conflicts] == [("kit/get/1", "item")]


def test_a_level_keeps_both_costs(store):
    ours, theirs = (
        edited(store, add("upgrade_costs", track="equipment", level=2, slot=9, item=item))
        for item in ("sword.iron", "mail.chain")
    )
    costs = merge(store, ours, theirs).plan.after.rows("upgrade_costs")
    assert [costs.find("equipment", 2, slot).item for slot in (9, 10)] == ["sword.iron", "mail.chain"]
