import pytest
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from economy.changes import Refused, Update
from shop.actions.edit import apply_edits
from shop.models import Door, Draft
from shop.snapshots import forget_all, snapshot_at
from tests.building import add, change, delete, row_of, save, stored


def reread(draft):
    forget_all()
    return stored(draft)


def test_a_save_is_one_change_set_with_who_why_before_and_after(draft, designer):
    revision = draft.revision
    saved = save(
        draft, change("gold_prices", "sword.short", price=300), delete("tiers", 3), author=designer, reason=" why "
    )
    assert (saved.revision, saved.author_name, saved.reason) == (revision + 1, "designer", "why")
    changes = {each.table: each.as_row_change() for each in saved.changes.all()}
    assert changes["gold_prices"].cells()["price"] == (280, 300)
    assert changes["tiers"].after is None
    assert stored(draft) == reread(draft)


def test_one_bad_edit_stops_them_all(draft):
    before, revision = stored(draft), draft.revision
    with pytest.raises(Refused):
        save(draft, change("tiers", 1, price=5), change("tiers", 2, price="x"))
    assert (reread(draft), draft.revision) == (before, revision)


def test_a_save_that_changes_nothing_leaves_no_change_set(draft):
    assert save(draft, change("tiers", 1, price=" 18 ")) is None


def test_a_repeated_token_applies_once(draft):
    first = save(draft, add("tiers", tier=4, price=5), token="abc")
    assert save(draft, add("tiers", tier=4, price=5), token="abc") == first


def test_rows_can_swap_keys_and_a_deleted_key_can_be_taken_in_one_save(draft):
    save(
        draft, change("tiers", 1, tier=2), change("tiers", 2, tier=1), delete("tiers", 3), add("tiers", tier=3, price=7)
    )
    assert [row.price for row in reread(draft).rows("tiers")] == [42, 18, 7]


def test_a_viewer_and_an_outsider_cannot_save(draft, viewer):
    for author in (viewer, User.objects.create_user("outsider")):
        with pytest.raises(PermissionDenied):
            save(draft, change("tiers", 1, price=5), author=author)


def test_another_draft_s_row_is_out_of_reach(draft, other_draft):
    edit = Update("tiers", row_of(stored(draft), "tiers", 1).uid, {"price": 5})
    with pytest.raises(Refused):
        apply_edits(other_draft, [edit], author=None, door=Door.GRID)
    assert row_of(reread(draft), "tiers", 1).price == 18


def test_a_save_from_an_outdated_draft_object_builds_on_the_newest_revision(draft):
    outdated, uid = Draft.objects.get(pk=draft.pk), row_of(stored(draft), "tiers", 1).uid
    save(draft, change("tiers", 1, price=5))
    apply_edits(outdated, [Update("tiers", uid, {"arcane_percent": 7})], author=None, door=Door.GRID)
    row = row_of(reread(draft), "tiers", 1)
    assert (row.price, row.arcane_percent) == (5, 7)


def test_every_past_revision_is_rebuilt_from_the_change_sets(draft):
    past = {}
    steps = (
        change("biomes", "forest", id="woods"),
        delete("tiers", 3),
        add("custom_columns", name="atk", type="whole"),
        change("items", "rope.silk", atk=3),
    )
    for step in steps:
        snapshot = stored(draft)
        past[draft.revision] = snapshot
        save(draft, step)
    forget_all()
    assert {revision: snapshot_at(draft, revision) for revision in past} == past
