import pytest

from shop.actions.channels import last_move_id
from shop.actions.merging import preview_merge
from tests.building import add, change, delete, row_of, save, stored
from tests.shop.shipping.steps import channel, fork, go_live, price, release, set_price, with_a_past

MARKUP = "<b>굵게</b>"


@pytest.fixture
def browser(client, publisher):
    client.force_login(publisher)
    return client


def test_the_review_shows_a_forks_own_changes_and_any_other_pair(draft, browser):
    copy = with_a_past(draft)
    set_price(draft, 400, "bow.basic")

    def shown(page, **query):
        lines = browser.get(page.url("review", **query)).context["lines"]
        return [(line.difference.key, line.difference.before, line.difference.after) for line in lines]

    assert shown(copy) == [("dagger.basic", 250, 260)]
    assert shown(draft) == [("bow.basic", 260, 400)]
    assert shown(draft, **{"from": 2, "to": 1}) == [("dagger.basic", 250, 220)]
    assert "+4.0%" in browser.get(copy.url("review")).text
    assert "There is no release “7”" in browser.get(draft.url("review", to=7)).text


def test_peoples_words_stay_text_and_a_refused_comment_is_not_lost(draft, browser):
    save(draft, change("items", "bow.basic", name=MARKUP))
    place = {"table": "items", "uid": row_of(stored(draft), "items", "bow.basic").uid, "column": "name"}
    page = browser.post(draft.url("review"), {"text": MARKUP, **place}, follow=True)
    assert [comment.key for comment in page.context["lines"][0].comments] == ["bow.basic"]
    made = browser.post(draft.url("new_release"), {"note": MARKUP, "revision": draft.revision}, follow=True)
    token = browser.post(draft.url("new_token", "staging"), {"label": MARKUP})
    for response in (page, made, token, browser.get(draft.url("releases"))):
        assert "&lt;b&gt;굵게" in response.text and MARKUP not in response.text
    assert token.context["new_token"] not in browser.get(draft.url("channels")).text
    assert "long thought" in browser.post(draft.url("review"), {"text": "long thought\x07"}).text


def test_the_merge_preview_has_the_findings_of_the_result_which_neither_side_has(draft, browser):
    copy = fork(draft)
    set_price(copy, 20)
    save(draft, change("gear_prices", 1, gold=25))
    page = browser.get(draft.url("merge", **{"from": "try"}))
    assert page.context["findings"].errors == []
    assert [(each.code, each.key) for each in page.context["new_findings"]] == [("resale-profit", "dagger.basic")]


def test_more_conflicts_than_a_form_holds_are_settled_at_once(draft, browser):
    copy = fork(draft)
    for side, weight in ((draft, 1), (copy, 2)):
        save(side, *(add("items", id=f"n{n}", name="새", category="weapon", weight=weight) for n in range(410)))
    url, form = draft.url("merge", **{"from": "try"}), {"seen": preview_merge(copy, draft).seen}
    refused = browser.post(url, form)
    assert (refused.status_code, refused.context["conflicts_not_shown"]) == (409, 310)
    kept, _ = refused.context["conflicts"][0]
    assert browser.post(url, form | {"otherwise": "theirs", f"answer {kept.name}": "ours"}).status_code == 302
    assert [row_of(stored(draft), "items", key).weight for key in ("n0", "n1", "n409")] == [1, 2, 2]


def test_a_release_of_a_draft_that_moved_on_is_refused_and_keeps_its_note(draft, browser):
    reviewed = draft.revision
    set_price(draft, 250)
    response = browser.post(draft.url("new_release"), {"revision": reviewed, "note": "여름 세일"})
    assert (response.status_code, "여름 세일" in response.text, draft.game.releases.count()) == (409, True, 0)


def test_a_release_downloads_as_it_was_stored(draft, browser):
    zipped = browser.get(draft.url("game_export_zip")).content
    release(draft)
    set_price(draft, 250)
    assert browser.get(draft.url("release_zip", 1)).content == zipped
    assert b'"dagger.basic": 220' in browser.get(draft.url("release_file", 1, "shop-data.json")).content


def test_a_row_that_is_deleted_and_changed_shows_only_the_change(draft, browser):
    save(draft, add("items", id="hat", name="Hat", category="armor", tier=1, weight=3))
    save(fork(draft), change("items", "hat", weight=4))
    save(draft, delete("items", "hat"))
    text = browser.get(draft.url("merge", **{"from": "try"})).text
    assert "<span>Weight: 3</span>" in text and "<span>Weight: 4</span>" in text


def test_a_rollback_first_says_what_players_will_get(draft, browser):
    url = draft.url("rollback", "production")
    assert "nothing earlier" in browser.get(url).text
    for value in (230, 240):
        set_price(draft, value)
        go_live(draft)
    assert f'href="{url}"' in browser.get(draft.url("channels")).text
    page = browser.get(url)
    assert "Release 1" in page.text.partition("Players will get")[2]
    assert [line.difference.worded for line in page.context["lines"]] == [["240", "230"]]
    assert "230" in browser.get(page.context["impact_url"]).text
    assert channel(draft, "production").release.number == 2


def test_a_double_click_rolls_back_once(draft, browser):
    for value in (230, 240, 250):
        set_price(draft, value)
        go_live(draft)
    form = {"seen": last_move_id(channel(draft, "production"))}
    for _ in range(2):
        browser.post(draft.url("rollback", "production"), form)
    assert (channel(draft, "production").release.number, price(draft)) == (2, 250)


def test_the_switcher_stays_on_the_page_and_forks_get_a_name(draft, browser):
    assert [browser.post(draft.url("drafts"))["Location"] for _ in range(2)] == [
        f"/games/academy/publisher-{n}/" for n in (1, 2)
    ]
    assert "/games/academy/publisher-2/tables/tiers/" in browser.get(draft.url("table", "tiers")).text


@pytest.mark.parametrize("page", ["drafts", "review", "merge", "releases", "new_release", "channels", "members"])
def test_an_empty_game_has_the_page(other_draft, browser, page):
    assert browser.get(other_draft.url(page)).status_code == 200
