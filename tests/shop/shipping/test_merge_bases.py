"""What two drafts are taken to share, after reverts and across third drafts."""

import pytest

from economy.changes.merge import Side, Typed
from shop.actions.merging import Conflicted, preview_merge
from shop.actions.undo import redo, revert, undo
from shop.models import Door
from tests.building import add, delete, save
from tests.shop.shipping.steps import fork, merge, price, set_price

BOW = "bow.basic"


@pytest.fixture
def merged_fork(draft, designer):
    """A fork that took the dagger from 220 to 250, and its merge into main."""
    copy = fork(draft)
    set_price(copy, 250)
    return copy, merge(copy, draft, designer)


def test_what_the_fork_took_from_main_is_not_its_own_after_a_revert(draft, merged_fork):
    copy, change_set = merged_fork
    set_price(draft, 999, BOW)
    merge(draft, copy)
    set_price(draft, 260, BOW)
    revert(draft, change_set, author=None)
    merge(copy, draft)
    assert (price(draft), price(draft, BOW)) == (250, 260)


def test_a_later_merge_stays_made_when_an_earlier_one_is_undone(draft, merged_fork):
    copy, first = merged_fork
    set_price(copy, 400, BOW)
    merge(copy, draft)
    set_price(draft, 260, BOW)
    revert(draft, first, author=None)
    merge(copy, draft)
    assert (price(draft), price(draft, BOW)) == (250, 260)


def test_a_change_that_both_made_stays_shared_once_the_fork_has_taken_main(draft):
    copy = fork(draft)
    for each in (draft, copy):
        set_price(each, 250)
    set_price(copy, 400, BOW)
    change_set = merge(copy, draft)
    merge(draft, copy)
    revert(draft, change_set, author=None)
    set_price(draft, 220)
    merge(copy, draft)
    assert (price(draft), price(draft, BOW)) == (220, 400)


@pytest.mark.parametrize("typed", [False, True])
def test_a_reverted_answer_is_asked_again_after_the_fork_has_taken_it(draft, typed):
    copy = fork(draft)
    set_price(copy, 250)
    set_price(draft, 300)
    [conflict] = preview_merge(copy, draft).merged.conflicts
    change_set = merge(copy, draft, answers={conflict.name: Typed("275") if typed else Side.THEIRS})
    merge(draft, copy)
    revert(draft, change_set, author=None)
    with pytest.raises(Conflicted):
        merge(copy, draft)


def test_a_reverted_merge_does_not_come_back_with_a_fork_made_since(draft, merged_fork):
    copy, change_set = merged_fork
    other = fork(draft, "other")
    revert(draft, change_set, author=None)
    set_price(other, 400, BOW)
    merge(other, draft)
    merge(draft, other)
    merge(other, copy)
    assert [price(each) for each in (draft, other, copy)] == [220, 220, 250]
    merge(copy, draft)
    merge(other, draft)
    merge(draft, other)
    assert [price(each) for each in (draft, other)] == [250, 250]


def test_a_fork_that_undid_taking_main_in_takes_nothing_from_its_sibling(draft):
    copy = fork(draft)
    set_price(draft, 250)
    sibling = fork(draft, "sibling")
    revert(copy, merge(draft, copy), author=None)
    merge(copy, sibling)
    merge(sibling, draft)
    assert (price(sibling), price(draft)) == (250, 250)


@pytest.mark.parametrize("sibling_took_it", [False, True])
def test_main_and_a_sibling_still_share_what_a_fork_declined(draft, sibling_took_it):
    copy = fork(draft)
    set_price(draft, 250)
    sibling = fork(draft, "sibling")
    revert(copy, merge(draft, copy), author=None)
    merge(copy, draft)
    if sibling_took_it:
        merge(copy, sibling)
    set_price(draft, 220)
    merge(sibling, draft)
    assert price(draft) == 220


def test_a_row_that_was_deleted_and_entered_again_is_offered_again(draft):
    copy = fork(draft)
    save(copy, delete("gold_prices", "dagger.basic"))
    save(copy, add("gold_prices", item="dagger.basic", price=250))
    change_set = merge(copy, draft)
    merge(draft, copy)
    revert(draft, change_set, author=None)
    merge(copy, draft)
    assert price(draft) == 250


def test_a_fork_of_the_fork_offers_the_reverted_changes_too(draft, merged_fork):
    copy, change_set = merged_fork
    merge(draft, copy)
    child = fork(copy, "child")
    revert(draft, change_set, author=None)
    merge(child, draft)
    assert price(draft) == 250


def test_undo_and_redo_of_a_merge_count_each_time(draft, merged_fork, designer):
    copy, _ = merged_fork
    offered = []
    for step in (undo, redo, undo):
        step(draft, author=designer, door=Door.GRID)
        set_price(draft, 300 + len(offered), BOW)
        merge(draft, copy)
        offered.append(len(preview_merge(copy, draft).merged.plan.changes))
    assert (offered, price(copy)) == ([1, 0, 1], 250)


def test_one_disputed_cell_does_not_unshare_the_rest(draft):
    left, right, both = (fork(draft, name) for name in ("left", "right", "both"))
    set_price(left, 250)
    set_price(left, 400, BOW)
    set_price(right, 240)
    for into in (draft, both):
        merge(left, into)
        merge(right, into, otherwise=Side.THEIRS)
    set_price(draft, 260, BOW)
    merge(both, draft)
    assert (price(draft), price(draft, BOW)) == (240, 260)
