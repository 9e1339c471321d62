"""A draft that was opened from a release gives its own changes, and not the release's."""

import pytest

from economy.changes.merge import Side
from shop.actions.drafts import delete_draft, open_release
from shop.actions.merging import Conflicted
from shop.actions.undo import revert
from tests.building import add, change, row_of, save, stored
from tests.shop.shipping.steps import fork, merge, price, release, set_price

BOW, SWORD = "bow.basic", "sword.short"


def prices(draft):
    return price(draft), price(draft, BOW)


@pytest.fixture
def event(draft):
    """A fork that was never merged. It has the dagger at 250, where main has 220."""
    copy = fork(draft, "event")
    set_price(copy, 250)
    return copy


@pytest.fixture
def fix(event):
    """Opened from that fork's release. It has the bow at 400, where the others have 260."""
    opened = open_release(release(event), "fix", author=None)
    set_price(opened, 400, BOW)
    return opened


def test_only_the_fix_is_merged_and_the_fork_still_merges_later(draft, event, fix):
    merge(fix, draft)
    assert prices(draft) == (220, 400)
    assert merge(fix, draft) is None
    merge(event, draft)
    assert prices(draft) == (250, 400)


def test_a_second_fix_does_not_bring_the_first_again(draft, fix):
    merge(fix, draft)
    set_price(draft, 260, BOW)
    set_price(fix, 510, SWORD)
    merge(fix, draft)
    assert (*prices(draft), price(draft, SWORD)) == (220, 260, 510)


def test_the_hotfix_takes_main_in_and_keeps_its_release(draft, fix):
    merge(fix, draft)
    set_price(draft, 410, BOW)
    merge(draft, fix)
    assert prices(fix) == (250, 410)
    set_price(draft, 400, BOW)
    assert merge(fix, draft) is None


def test_a_reverted_fix_is_offered_again_alone(draft, fix):
    revert(draft, merge(fix, draft), author=None)
    merge(fix, draft)
    assert prices(draft) == (220, 400)


def test_a_fix_that_reached_main_through_the_fork_too_is_not_brought_twice(draft, event, fix):
    merge(fix, draft)
    merge(fix, event)
    set_price(draft, 260, BOW)
    merge(event, draft)
    assert prices(draft) == (250, 260)


def test_a_fork_of_the_hotfix_gives_only_the_fixes(draft, fix):
    child = fork(fix, "child")
    delete_draft(fix, author=None)
    merge(child, draft)
    assert prices(draft) == (220, 400)


def test_a_fix_to_what_main_never_had_is_a_question(draft, event, fix):
    set_price(fix, 240)
    with pytest.raises(Conflicted, match="never had") as stopped:
        merge(fix, draft)
    assert [each.values() for each in stopped.value.conflicts] == [[250, 220, 240]]
    merge(fix, draft, otherwise=Side.THEIRS)
    assert merge(event, draft) is None
    assert prices(draft) == (240, 400)


def test_a_fix_to_a_row_that_main_never_had_is_a_question(draft, event):
    save(event, add("items", id="lantern", name="등불", category="weapon", weight=3))
    fix = open_release(release(event), "fix", author=None)
    save(fix, change("items", "lantern", weight=4))
    with pytest.raises(Conflicted, match="never had"):
        merge(fix, draft)
    merge(fix, draft, otherwise=Side.OURS)
    assert row_of(stored(draft), "items", "lantern") is None
    merge(event, draft)
    assert row_of(stored(draft), "items", "lantern").weight == 3


def test_the_fork_does_not_bring_back_the_value_that_was_fixed(draft, event, fix):
    set_price(fix, 220)
    merge(fix, draft)
    merge(event, draft)
    assert prices(draft) == (220, 400)


@pytest.mark.parametrize("reverted", [False, True])
def test_the_release_of_a_merged_fork_gives_only_the_fix(draft, event, fix, reverted):
    change_set = merge(event, draft)
    if reverted:
        revert(draft, change_set, author=None)
    else:
        set_price(draft, 220)
    merge(fix, draft)
    assert prices(draft) == (220, 400)


def test_the_changes_of_a_deleted_fork_come_when_they_are_asked_for(draft, event, fix, command):
    delete_draft(event, author=None)
    ran = command("merge_draft", "fix")
    assert (prices(draft), "--with-release" in ran.out) == ((220, 400), True)
    assert command("merge_draft", "fix", "--json").json["left_behind"] == 1
    assert command("merge_draft", "fix", "--with-release", "--json").json["left_behind"] == 0
    assert prices(draft) == (250, 400)


def test_the_page_says_what_stays_behind_and_merges_it_on_request(draft, fix, signed_in):
    def listed(differences):
        return [(each.key, each.after) for each in differences]

    page = signed_in.get(draft.url("merge", **{"from": "fix"}))
    assert "Only the fix is merged" in page.text
    assert listed(line.difference for line in page.context["lines"]) == [(BOW, 400)]
    assert listed(page.context["left_behind"]) == [("dagger.basic", 250)]
    assert listed(line.difference for line in signed_in.get(fix.url("review")).context["lines"]) == [(BOW, 400)]
    whole = draft.url("merge", **{"from": "fix", "with_release": 1})
    signed_in.post(whole, {"seen": signed_in.get(whole).context["seen"]})
    assert prices(draft) == (250, 400)
