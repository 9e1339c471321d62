from datetime import UTC, datetime
from html import unescape

import pytest

from shop.models import ChangeSet
from tests.building import change, delete, row_of, save, stored


@pytest.fixture
def revisions(draft, designer, colleague):
    saved = [
        save(draft, change("items", "rope.silk", weight=9), author=designer, reason="<b>rarer</b>"),
        save(draft, change("items", "rope.silk", id="rope.hemp"), author=colleague),
        save(draft, change("items", "rope.hemp", weight=7), change("tiers", 1, price=19), author=colleague),
        save(draft, change("tiers", 2, price=43), author=designer),
    ]
    # 00:30 on 2 March in Seoul.
    ChangeSet.objects.filter(pk=saved[0].pk).update(created_at=datetime(2020, 3, 1, 15, 30, tzinfo=UTC))
    return [change_set.revision for change_set in saved]


def listed(client, draft, **filters):
    entries = client.get(draft.url("history", **filters)).context["entries"]
    return [entry.change_set.revision for entry in entries if entry.change_set.author_name]


def test_history_narrows_to_a_table_a_row_and_a_cell_and_follows_a_rename(signed_in, draft, revisions):
    a, b, c, d = revisions
    row = row_of(stored(draft), "items", "rope.hemp").uid
    assert listed(signed_in, draft) == [d, c, b, a]
    assert listed(signed_in, draft, table="tiers") == [d, c]
    assert listed(signed_in, draft, table="items", row=row) == [c, b, a]
    assert listed(signed_in, draft, table="items", row=row, column="weight") == [c, a]


def test_history_filters_by_person_door_and_local_date(signed_in, draft, revisions):
    a, b, c, d = revisions
    assert listed(signed_in, draft, person="colleague") == [c, b]
    assert listed(signed_in, draft, door="admin") == []
    assert listed(signed_in, draft, since="2020-03-02", until="2020-03-02") == [a]
    assert listed(signed_in, draft, since="2020-03-03", person="designer") == [d]
    assert "valid date" in signed_in.get(draft.url("history", since="soon")).text


def test_a_change_set_shows_before_after_and_its_reason_as_text(signed_in, draft, revisions):
    page = signed_in.get(draft.url("change_set", revisions[0])).text
    assert "<del>8</del> → <ins>9</ins>" in page
    assert "&lt;b&gt;rarer" in page


def test_reverting_says_so_when_a_cell_has_changed_since(signed_in, draft, revisions):
    refused = signed_in.post(draft.url("revert", revisions[0]))
    assert (refused.status_code, "from “9” to “7”" in refused.text) == (409, True)
    signed_in.post(draft.url("revert", revisions[1]))
    assert row_of(stored(draft), "items", "rope.silk").weight == 7


def test_one_cell_of_a_larger_change_is_reverted_alone_and_is_in_doubt_again(signed_in, draft):
    before = row_of(stored(draft), "tiers", 1)
    both = save(draft, change("tiers", 1, price=19, arcane_percent=7), change("tiers", 2, price=43))
    cell = f"tiers/{before.uid}/price"
    assert f'value="{cell}"' in signed_in.get(draft.url("history", table="tiers", row=before.uid, column="price")).text
    signed_in.post(draft.url("revert", both.revision), {"cell": cell})
    first, second = row_of(stored(draft), "tiers", 1), row_of(stored(draft), "tiers", 2)
    assert (first.price, first.arcane_percent, second.price) == (before.price, 7, 43)
    assert (first.source, first.unconfirmed) == ("placeholder", ("price",))


def test_a_cell_is_not_reverted_alone_over_a_later_change_or_when_it_is_a_key(signed_in, draft, revisions):
    uid = row_of(stored(draft), "items", "rope.hemp").uid
    cells = [(0, f"items/{uid}/weight", 409), (1, f"items/{uid}/id", 409), (2, f"items/{uid}/tier", 409), (2, "x", 404)]
    for index, cell, status in cells:
        assert signed_in.post(draft.url("revert", revisions[index]), {"cell": cell}).status_code == status
    assert draft.change_sets.first().revision == revisions[-1]


def test_a_row_that_was_deleted_since_is_linked_to_its_history_and_not_to_the_grid(signed_in, draft):
    edited = save(draft, change("gear_prices", 3, gold=1), change("gear_prices", 2, gold=1))
    kept, gone = (row_of(stored(draft), "gear_prices", tier).uid for tier in (2, 3))
    save(draft, delete("gear_prices", 3))
    page = unescape(signed_in.get(draft.url("change_set", edited.revision)).text)
    assert draft.url("table", "gear_prices", row=kept) in page
    assert draft.url("table", "gear_prices", row=gone) not in page
    assert draft.url("history", table="gear_prices", row=gone) in page
