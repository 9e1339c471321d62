"""An own table that supplies items."""

import pytest

from economy.changes import Refused
from economy.changes.merge import merge
from tests.building import add, change, delete, edited, empty_snapshot
from tests.economy.changes.test_own_reverts import reverted
from tests.own_tables import own_table, with_edits

COLUMNS = {"id": "whole", "title": "text", "star": "whole", "kind": "text"}
GEAR = with_edits(empty_snapshot(), own_table("gear", COLUMNS, [(101, "Axe", 2, "무기"), (102, "", None, "hat")]))
MAPPING = {"id_column": "id", "name_column": "title", "tier_column": "star", "category_column": "kind"}
SUPPLY = add("item_sources", table="gear", **MAPPING)
BASE = edited(GEAR, SUPPLY, add("gold_prices", item="101", price=5))


def items(snapshot):
    return [(item.id, item.name, item.tier, item.category) for item in snapshot.rows("items")]


def test_each_row_is_an_item_that_prices_can_name_and_follow():
    assert items(BASE) == [("101", "Axe", 2, "weapon"), ("102", "102", 1, "utility")]
    after = edited(BASE, change("gear", 101, id=7, star=3), delete("gear", 102), change("items", "101", weight=4))
    assert (items(after), after.rows("items").find("7").weight) == ([("7", "Axe", 3, "weapon")], 4)
    assert [price.item for price in after.rows("gold_prices")] == ["7"]


@pytest.mark.parametrize(
    "steps",
    [
        [change("gear", 101, id=102), change("gear", 102, id=101)],
        [change("gear", 101, id=7), add("gear", id=101, title="New")],
        [delete("gear", 102)],
        [change("own_tables", "gear", name="loot_gear"), change("own_columns", ("gear", "star"), name="rank")],
        [change("item_sources", "gear", name_column="kind")],
        [delete("item_sources", "gear")],
    ],
)
def test_the_price_stays_with_its_row_and_the_change_is_undone_exactly(steps):
    after = edited(BASE, *steps)
    [price] = after.rows("gold_prices")
    assert after.rows("items").find(price.item).tier == 2
    assert (reverted(BASE, after, after), reverted(after, BASE, BASE)) == (BASE, after)


@pytest.mark.parametrize(
    "steps, cause",
    [
        ([change("items", "101", name="Pick")], "comes from gear"),
        ([change("items", "102", id="x")], "comes from gear"),
        ([delete("items", "102")], "comes from gear"),
        ([delete("gear", 101)], "still used"),
        ([change("gear", 101, star=-1)], "too small"),
        ([delete("own_columns", ("gear", "star"))], "needs a column “star”"),
        ([delete("own_tables", "gear")], "still used"),
        ([change("item_sources", "gear", id_column="star"), change("gear", 102, star=2)], "already supplies"),
    ],
)
def test_what_would_part_an_item_from_its_row_is_refused(steps, cause):
    with pytest.raises(Refused, match=cause):
        edited(BASE, *steps)


def test_a_merge_supplies_the_rows_that_the_other_side_added():
    other = edited(GEAR, add("gear", id=103, title="Bow"), change("gear", 101, id=1))
    for ours, theirs in ((BASE, other), (other, BASE)):
        after = merge(GEAR, ours, theirs).plan.after
        assert [item[:2] for item in items(after)] == [("1", "Axe"), ("102", "102"), ("103", "Bow")]
        assert [price.item for price in after.rows("gold_prices")] == ["1"]
