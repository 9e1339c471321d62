"""Merges, reverts and hotfixes as 1.0.0 stored them, where a draft forgot a merge that it took back."""

from importlib import import_module

import pytest
from django.apps import apps

from shop.actions.drafts import open_release
from shop.actions.undo import revert
from shop.models import Draft
from tests.shop.shipping.steps import fork, merge, price, release, set_price

BOW = "bow.basic"


@pytest.fixture
def upgrade(draft, monkeypatch):
    """Until this is called, lineage is stored in the old way."""

    def held_by(each):
        brought = each.intakes.filter(undone=False).values_list("brought", flat=True)
        return set(each.checkpoints.values_list("pk", flat=True)).union(*brought)

    for module in ("checkpoints", "bases"):
        monkeypatch.setattr(f"shop.lineage.{module}.held_by", held_by)
    for module in ("merging", "drafts"):
        monkeypatch.setattr(f"shop.actions.{module}.follow_reversals", lambda game: None)

    def run():
        monkeypatch.undo()
        Draft.objects.update(release=None)
        import_module("shop.migrations.0015_lineage_of_reverts").upgrade(apps, None)

    return run


def test_a_reverted_merge_is_offered_again_and_nothing_else(draft, upgrade):
    copy = fork(draft)
    set_price(copy, 250)
    change_set = merge(copy, draft)
    set_price(draft, 999, BOW)
    merge(draft, copy)
    set_price(draft, 260, BOW)
    revert(draft, change_set, author=None)
    later = fork(draft, "later")
    upgrade()
    assert merge(later, draft) is None
    merge(copy, draft)
    merge(draft, later)
    assert [(price(each), price(each, BOW)) for each in (draft, later)] == [(250, 260)] * 2


@pytest.mark.parametrize("reverted_again", [False, True])
def test_a_merge_that_was_made_again_counts_until_it_is_reverted(draft, upgrade, reverted_again):
    copy = fork(draft)
    set_price(copy, 250)
    revert(draft, merge(copy, draft), author=None)
    second = merge(copy, draft)
    upgrade()
    if reverted_again:
        revert(draft, second, author=None)
    else:
        set_price(draft, 220)
    merge(copy, draft)
    assert price(draft) == (250 if reverted_again else 220)


def test_a_fork_that_took_main_in_after_the_revert_still_offers_its_change(draft, upgrade):
    copy = fork(draft)
    set_price(copy, 250)
    revert(draft, merge(copy, draft), author=None)
    set_price(draft, 400, BOW)
    merge(draft, copy)
    upgrade()
    merge(copy, draft)
    assert price(draft) == 250


def test_a_hotfix_and_its_fork_are_known_as_such(draft, upgrade):
    event = fork(draft, "event")
    set_price(event, 250)
    fix = open_release(release(event), "fix", author=None)
    set_price(fix, 400, BOW)
    fork(fix, "child")
    upgrade()
    drafts = {each.name: each for each in draft.game.drafts.all()}
    assert [name for name, each in drafts.items() if each.release] == ["fix", "child"]
    merge(drafts["child"], draft)
    assert (price(draft), price(draft, BOW)) == (220, 400)
