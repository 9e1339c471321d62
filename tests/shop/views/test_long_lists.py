"""What a page leaves out can still be reached."""

import pytest

from shop.models import Comment, Draft
from tests.building import add, save
from tests.shop.shipping.steps import channel, fork


@pytest.fixture
def many_drafts(draft):
    """`try` was changed last, and d00 is the oldest of the rest."""
    fork(draft)
    Draft.objects.bulk_create(Draft(game=draft.game, name=f"d{number:02}") for number in range(60))


def test_drafts_are_paged_from_the_last_changed_and_found_by_name(signed_in, draft, many_drafts):
    def names(**query):
        return [each.draft.name for each in signed_in.get(draft.url("drafts", **query)).context["standings"]]

    assert names()[:3] == ["main", "try", "d59"]
    assert names(page=3)[-1] == "d00"
    assert names(q=" D00") == ["d00"]


def test_a_draft_beyond_a_drop_down_is_suggested_and_followed(signed_in, draft, many_drafts):
    suggestions = draft.url("version_suggestions", only="drafts")
    assert f'data-suggestions="{suggestions}"' in signed_in.get(draft.url("channels")).text
    assert [each["key"] for each in signed_in.get(f"{suggestions}&typed=tr").json()["options"]] == ["try"]
    seen = channel(draft, "staging").moves.first().pk
    signed_in.post(draft.url("move_channel", "staging"), {"kind": "draft:", "to": " try", "seen": seen})
    assert channel(draft, "staging").draft.name == "try"


def test_a_new_comment_is_shown_after_any_number(signed_in, draft):
    Comment.objects.bulk_create(Comment(draft=draft, revision=1, text=f"Old {number}") for number in range(70))
    assert "Old 0<" in signed_in.get(draft.url("review", comments=1)).text
    assert "Newest" in signed_in.post(draft.url("review", comments=1), {"text": "Newest"}, follow=True).text


def test_placeholders_are_fetched_and_confirmed_a_page_at_a_time(signed_in, draft):
    save(draft, *(add("biomes", id=f"z{number:02}", name="Z", source="placeholder") for number in range(40)))
    address = draft.url("unconfirmed_rows", "biomes", source="placeholder")
    overview, last = signed_in.get(draft.url("overview")).text, signed_in.get(f"{address}&page=2").text
    assert address in overview and "z39" not in overview
    assert "z39" in last and "Confirm these" in last
