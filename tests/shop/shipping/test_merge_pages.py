"""What the merge, drafts and review pages tell people."""

import pytest
from django.test import Client

from shop.actions.undo import revert
from tests.building import add, delete, save
from tests.shop.shipping.steps import fork, go_live, merge, price, release, set_price

HTMX = {"HX-Request": "true"}


@pytest.fixture
def disputed(draft):
    """A fork that has the dagger at 275, where main has 250."""
    copy = fork(draft)
    set_price(copy, 275)
    set_price(draft, 250)
    return copy


@pytest.fixture
def second(colleague):
    browser = Client()
    browser.force_login(colleague)
    return browser


def answering(browser, into, answer, typed=""):
    """Opens the preview now, and gives what sends it."""
    url = into.url("merge", **{"from": "try"})
    page = browser.get(url).context
    [(conflict, _)] = page["conflicts"]
    form = {"seen": page["seen"], f"answer {conflict.name}": answer, f"typed {conflict.name}": typed}
    return lambda **options: browser.post(url, form, **options)


def dropped(response):
    return [(each.key, each.before, each.after) for each in response.context["overtaken"].differences]


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(("answer", "value"), [("ours", 250), ("typed", 260)])
def test_the_second_to_answer_sees_who_merged_and_how(draft, disputed, signed_in, second, headers, answer, value):
    first, late = answering(signed_in, draft, "theirs"), answering(second, draft, answer, "260")
    first()
    response = late(headers=headers)
    assert (response.status_code, price(draft), dropped(response)) == (409, 275, [("dagger.basic", 275, value)])
    assert "designer merged try into main" in response.text


def test_the_second_is_told_although_their_preview_was_of_an_earlier_revision(draft, disputed, signed_in, second):
    late = answering(second, draft, "ours")
    set_price(draft, 400, "bow.basic")
    answering(signed_in, draft, "theirs")()
    assert dropped(late()) == [("dagger.basic", 275, 250)]


def test_the_same_answer_is_not_called_ones_own_merge(draft, disputed, signed_in, second):
    first, late = (answering(browser, draft, "theirs") for browser in (signed_in, second))
    first()
    response = late()
    assert (dropped(response), "same result" in response.text) == ([], True)


def test_another_answer_from_ones_own_second_tab_is_not_called_merged(draft, disputed, signed_in):
    first, late = (answering(signed_in, draft, answer) for answer in ("theirs", "ours"))
    first()
    assert dropped(late()) == [("dagger.basic", 275, 250)]


def test_a_merge_that_was_reverted_meanwhile_is_shown_again(draft, disputed, signed_in, second):
    first, late = answering(signed_in, draft, "theirs"), answering(second, draft, "ours")
    first()
    revert(draft, draft.change_sets.first(), author=None)
    response = late()
    assert (response.status_code, response.context["conflict_count"]) == (409, 1)
    assert "since the preview" in response.text and "designer merged" not in response.text


def test_a_preview_that_renews_itself_says_that_a_draft_has_changed(draft, disputed, signed_in):
    send = answering(signed_in, draft, "theirs")
    assert "since the preview" not in send(headers=HTMX).text
    set_price(disputed, 999)
    assert "since the preview" in send(headers=HTMX).text


def test_nothing_is_said_of_the_result_beside_an_open_conflict(draft, disputed, signed_in):
    text = signed_in.get(draft.url("merge", **{"from": "try"})).text
    assert [each for each in ('id="impact"', "No differences", "no new finding") if each in text] == []
    assert 'id="impact"' in answering(signed_in, draft, "theirs")(headers=HTMX).text


def test_what_both_sides_hold_is_not_called_unmerged(draft, signed_in):
    copy = fork(draft)
    for each in (draft, copy):
        set_price(each, 250)
        save(each, add("tiers", tier=9, price=1), delete("carriage_passes", 6))
    page = signed_in.get(copy.url("delete_draft"))
    assert (page.context["ahead"], page.context["behind"], "would be lost" in page.text) == (0, 0, False)
    assert signed_in.get(copy.url("review")).context["lines"] == []
    set_price(copy, 400, "bow.basic")
    assert "1 change is not in main" in signed_in.get(copy.url("delete_draft")).text


def test_changes_that_went_straight_to_main_are_not_called_lost(draft, signed_in):
    child = fork(fork(draft), "child")
    set_price(child, 250)
    merge(child, draft)
    assert "All of its changes are in main" in signed_in.get(child.url("delete_draft")).text


def test_the_review_of_main_compares_with_what_players_have_and_says_so(draft, signed_in):
    def shown(**query):
        page = signed_in.get(draft.url("review", **query))
        return [line.difference.before for line in page.context["lines"]], str(page.context["compared"])

    set_price(draft, 230)
    release(draft)
    set_price(draft, 240)
    assert shown() == ([220], "Players have no release yet, so this compares with main as it was first set up.")
    go_live(draft)
    set_price(draft, 250)
    release(draft)
    assert shown() == ([240], "Compared with release 2, which players have now.")
    assert shown(**{"from": 1}) == ([230], "Compared with: Release 1. Players have release 2.")
