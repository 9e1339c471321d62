import pytest
from django.core.exceptions import PermissionDenied

from economy.changes import Refused
from economy.changes.merge import Side
from shop import snapshots
from shop.actions.channels import point_channel
from shop.actions.drafts import delete_draft, open_release
from shop.actions.merging import Conflicted, preview_merge
from shop.actions.undo import redo, revert, undo
from shop.models import Door
from tests.building import add, change, delete, save, stored
from tests.shop.shipping.steps import channel, fork, merge, price, release, set_price


def from_the_database(draft):
    snapshots.forget_all()
    return stored(draft)


def test_a_fork_holds_the_same_rows_and_is_edited_apart(draft):
    save(draft, add("custom_columns", name="attack", type="decimal"), change("items", "bow.basic", attack=1.5))
    original, copy = stored(draft), fork(draft)
    assert from_the_database(copy) == original
    set_price(copy, 250)
    assert (price(draft), price(copy)) == (220, 250)
    assert snapshots.snapshot_at(copy, 1) == original


@pytest.mark.parametrize(("name", "code"), [("12", 2), ("１２", 2), ("a b", 2), ("", 2), ("x" * 51, 2), ("MAIN", 1)])
def test_a_bad_or_taken_name_is_refused(draft, command, name, code):
    assert command("fork_draft", name).code == code
    assert draft.game.drafts.count() == 1


def test_a_bad_name_is_told_which_mark_is_the_cause(draft, command):
    assert "cannot hold “%”" in command("fork_draft", "L밴드-15%-인하").error


def test_a_merge_is_one_change_set_and_an_untouched_fork_makes_none(draft, designer):
    copy, revision = fork(draft), draft.revision
    assert merge(copy, draft) is None
    set_price(copy, 250)
    set_price(copy, 400, "bow.basic")
    set_price(draft, 500, "sword.short")
    change_set = merge(copy, draft, designer)
    assert (change_set.revision, change_set.door, change_set.changes.count()) == (revision + 2, Door.MERGE, 2)
    assert stored(draft) == from_the_database(draft)
    assert [price(draft, item) for item in ("dagger.basic", "bow.basic", "sword.short")] == [250, 400, 500]


def test_a_draft_takes_in_main_and_is_merged_again_and_again(draft):
    copy = fork(draft)
    for value in (250, 260, 220):
        set_price(copy, value)
        merge(copy, draft)
        assert price(draft) == value
    set_price(draft, 300)
    assert merge(copy, draft) is None
    merge(draft, copy)
    set_price(copy, 310)
    merge(copy, draft)
    assert price(draft) == 310


def test_undoing_a_merge_puts_its_base_back_and_redoing_moves_it_on(draft, designer):
    copy, before = fork(draft), stored(draft)
    set_price(copy, 250)
    merge(copy, draft, designer)
    merge(draft, copy)
    undo(draft, author=designer, door=Door.GRID)
    assert stored(draft) == before
    assert len(preview_merge(copy, draft).merged.plan.changes) == 1
    merge(draft, copy)
    assert price(copy) == 250
    redo(draft, author=designer, door=Door.GRID)
    set_price(draft, 300)
    assert merge(copy, draft) is None


def test_a_reverted_merge_is_offered_again_even_after_a_later_one(draft):
    copy = fork(draft)
    set_price(copy, 250)
    first = merge(copy, draft)
    set_price(copy, 400, "bow.basic")
    merge(copy, draft)
    revert(draft, first, author=None)
    merge(copy, draft)
    assert (price(draft), price(draft, "bow.basic")) == (250, 400)


def test_a_conflict_settled_our_way_stays_settled_until_that_is_reverted(draft):
    copy = fork(draft)
    set_price(copy, 250)
    set_price(draft, 300)
    decision = merge(copy, draft, otherwise=Side.OURS)
    assert (price(draft), merge(copy, draft)) == (300, None)
    revert(draft, decision, author=None)
    with pytest.raises(Conflicted):
        merge(copy, draft)


def test_drafts_that_each_merged_the_same_two_have_both_as_their_base(draft):
    left, right, both = (fork(draft, name) for name in ("left", "right", "both"))
    set_price(left, 250)
    set_price(right, 400, "bow.basic")
    for into in (draft, both):
        merge(left, into)
        merge(right, into)
    delete_draft(left, author=None)
    set_price(both, 220)
    set_price(both, 410, "bow.basic")
    snapshots.forget_all()
    merge(both, draft)
    assert (price(draft), price(draft, "bow.basic")) == (220, 410)


def test_a_fix_to_an_old_release_merges_without_taking_main_back(draft):
    old = release(draft)
    set_price(draft, 250)
    fix = open_release(old, "fix", author=None)
    assert price(fix) == 220
    set_price(fix, 400, "bow.basic")
    merge(fix, draft)
    assert (price(draft), price(draft, "bow.basic")) == (250, 400)


def test_only_what_was_previewed_is_merged_and_only_once(draft):
    copy = fork(draft)
    set_price(copy, 250)
    stale = preview_merge(copy, draft).seen
    set_price(copy, 260)
    with pytest.raises(Refused, match="since the preview"):
        merge(copy, draft, seen=stale)
    seen = preview_merge(copy, draft).seen
    assert merge(copy, draft, seen=seen) == merge(copy, draft, seen=seen) == draft.change_sets.first()


def test_the_commands_report_conflicts_and_differences(draft, command):
    assert command("fork_draft", "시험").code == 0
    copy = draft.game.drafts.get(name="시험")
    set_price(copy, 275)
    save(copy, add("tiers", tier=9, price=1))
    assert command("diff", "main", "시험", "--json").json["changes"] == [
        {"table": "gold_prices", "key": "dagger.basic", "column": "price", "before": 220, "after": 275},
        {
            "table": "tiers",
            "key": "9",
            "column": None,
            "before": None,
            "after": {"tier": 9, "price": 1, "arcane_percent": 100},
        },
    ]
    assert "220 → 275 (+25.0%)" in command("diff", "시험@1", "시험").out
    set_price(draft, 250)
    before, ran = stored(draft), command("merge_draft", "시험", "--json")
    [conflict] = ran.json["conflicts"]
    assert (ran.code, ran.json["merged"], stored(draft)) == (1, False, before)
    expected = {
        "table": "gold_prices",
        "key": "dagger.basic",
        "column": "price",
        "base": 220,
        "ours": 250,
        "theirs": 275,
    }
    assert expected.items() <= conflict.items()
    assert command("merge_draft", "시험", "--take", "theirs", "--json").json["merged"] is True
    assert command("diff", "main", "시험", "--json").json == {"changes": []}


def test_unknown_versions_are_wrong_calls(draft, command):
    calls = [
        ("merge_draft", "main"),
        ("merge_draft", "nope"),
        *(("diff", "main", name) for name in ("1", "9" * 30, "main@0", "main@x", "²")),
    ]
    assert [command(*call).code for call in calls] == [2] * len(calls)


def test_main_and_followed_drafts_are_not_deleted_and_releases_outlive_theirs(draft):
    copy = fork(draft)
    made = release(copy)
    point_channel(channel(draft, "staging"), copy, author=None)
    for kept in (draft, copy):
        with pytest.raises(Refused):
            delete_draft(kept, author=None)
    point_channel(channel(draft, "staging"), draft, author=None)
    delete_draft(copy, author=None)
    snapshots.forget_all()
    assert stored(open_release(made, "try", author=None)) == stored(draft)


def test_a_merge_stays_within_the_game_and_the_role(draft, other_draft, viewer):
    with pytest.raises(Refused):
        merge(other_draft, draft)
    with pytest.raises(PermissionDenied):
        merge(fork(draft), draft, viewer)


def test_a_worker_catches_up_with_anothers_saves_without_reading_the_tables(draft, monkeypatch):
    stamp, known = draft.stamp, stored(draft)
    save(draft, add("tiers", tier=9, price=1), change("items", "dagger.basic", id="knife", tags="a, b"))
    save(draft, delete("tiers", 9), change("gold_prices", "knife", price=250))
    expected = from_the_database(draft)
    snapshots.forget_all()
    snapshots.remember_as(stamp, known)
    monkeypatch.delattr(snapshots, "_read")
    assert stored(draft) == expected != known
