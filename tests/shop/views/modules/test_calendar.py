"""The calendar page: what it marks, and what its forms save."""

import re
from datetime import timedelta

import pytest

from economy.tables import timing
from tests.building import add, change, row_of, save, stored
from tests.economy.modules.calendar.games import ON, day, event, only, percent, sets
from tests.shop.shipping.steps import go_live


@pytest.fixture
def game(draft):
    save(draft, add("game_settings", name="time_zone", value="UTC"))
    save(draft, ON, event("sale", 5, 7), percent("sale", "gold_prices", "dagger.basic", "price", 80))
    return draft


def send(client, draft, do, key="sale", address="", **fields):
    uid = row_of(stored(draft), "events", key).uid if key else ""
    return client.post(draft.url_from(address, "calendar", event=key), {"do": do, "uid": uid, **fields})


def dates(draft):
    return {row.id: (row.starts[:16], row.ends and row.ends[:16]) for row in stored(draft).rows("events")}


def spans(page, kind):
    return re.findall(rf'class="{kind}[^"]*" data-span="([^"]*)"', page)


def test_bars_overlaps_and_findings_stand_at_their_days(signed_in, game):
    rivals = [sets(name, "tiers", 1, "price", price) for name, price in (("sale", 1), ("season", 2))]
    save(game, event("season", 6, None), *rivals)
    page = signed_in.get(game.url("calendar", **{"from": "2090-01-02"})).text
    assert spans(page, "bar") == ["4.0000 6.0000", "5.0000 43.0000"]
    assert spans(page, "overlap") == spans(page, "trouble error") == ["5.0000 6.0000"]


def test_a_promotion_is_marked(signed_in, game):
    go_live(game)
    assert re.search(r'class="promotion".*?#1 → production', signed_in.get(game.url("calendar")).text, re.DOTALL)


def test_the_page_goes_to_the_event_that_is_asked_for_and_lists_its_changes(signed_in, game):
    page = signed_in.get(game.url("calendar", event="sale")).text
    assert len(spans(page, "bar")) == 1 and "−20%" in page and "<ins>176</ins>" in page
    assert "There is no event “gone”" in signed_in.get(game.url("calendar", event="gone")).text


@pytest.mark.parametrize("start", ["0001-01-01", "9999-12-31", "soon"])
def test_any_window_opens(signed_in, game, start):
    save(game, add("events", id="ever", name="Ever", starts="0001-01-02", ends="9999-12-30"))
    assert len(spans(signed_in.get(game.url("calendar", weeks=53, **{"from": start})).text, "bar")) == 1


def test_a_new_event_gets_an_id_is_added_once_and_leads_back_as_of_it(signed_in, game):
    url = game.url("calendar", new=1, back=game.url("table", "tiers", row="x"))
    fields = {"do": "add", "name": "SALE!", "starts": "2090-02-01", "share": "10%", "token": "a" * 16}
    assert {signed_in.post(url, fields)["Location"] for _ in "12"} == {
        game.url_from("~sale_2", "table", "tiers", row="x")
    }
    assert (dates(game)["sale_2"], len(dates(game))) == (("2090-02-01T00:00", None), 2)
    elsewhere = signed_in.post(game.url("calendar", new=1, back="//example.org/x/"), fields | {"token": "b" * 16})
    assert elsewhere["Location"] == game.url_from("~sale_3", "calendar")


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(signed_in, game):
    answer = send(signed_in, game, "add", None, name="Late", starts="2090-02-02", ends="2090-02-01")
    assert (answer.status_code, "Ends: The end must be after the start." in answer.text) == (422, True)
    assert 'value="Late"' in answer.text


def test_a_move_keeps_the_time_of_day_when_the_clocks_change_and_names_a_skipped_time(signed_in, game):
    save(game, change("game_settings", "time_zone", value="America/New_York"))
    save(game, add("events", id="night", name="Night", starts="2027-03-13 02:30", ends="2027-03-13 12:00"))
    seen = {"seen_starts": "2027-03-13T07:30:00Z", "seen_ends": "2027-03-13T17:00:00Z"}
    assert "the clocks skip it" in send(signed_in, game, "move", "night", starts_by=1, ends_by=1, **seen).text
    send(signed_in, game, "move", "night", starts_by=2, ends_by=2, **seen)
    assert dates(game)["night"] == ("2027-03-15T06:30", "2027-03-15T16:00")
    assert send(signed_in, game, "move", "night", ends_by=1, **seen).status_code == 409


def test_an_event_is_copied_and_repeated_with_its_changes(signed_in, game):
    send(signed_in, game, "copy", copy_starts="2090-03-01")
    send(signed_in, game, "repeat", until="2090-01-20")
    starts = ["2090-01-06", "2090-01-13", "2090-01-20", "2090-03-01"]
    assert sorted(start[:10] for start, _ in dates(game).values()) == starts
    assert len(stored(game).rows("event_changes")) == 4
    assert "×3" in signed_in.get(game.url("calendar", event="sale")).text
    assert "is not a date" in send(signed_in, game, "repeat", until="later").text


def test_a_renamed_event_is_followed_by_the_address(signed_in, game):
    led = send(signed_in, game, "change", address="~sale", id="winter", seen_id="sale")["Location"]
    assert "/main~winter/" in led and signed_in.get(led).status_code == 200


def test_a_deleted_event_takes_its_own_rows_along_and_comes_back_with_undo(signed_in, game):
    save(game, add("items", id="axe", name="Axe", category="weapon"), only("sale", "items", "axe"))
    before = stored(game)
    assert "/main/" in send(signed_in, game, "delete", address="~sale")["Location"]
    assert (dates(game), row_of(stored(game), "items", "axe")) == ({}, None)
    send(signed_in, game, "undo", None)
    assert stored(game) == before


def test_a_viewer_sees_the_calendar_and_moves_nothing(signed_in, game, viewer):
    signed_in.force_login(viewer)
    assert "data-uid" not in signed_in.get(game.url("calendar", event="sale")).text
    assert send(signed_in, game, "move", starts_by=1, ends_by=1).status_code == 403


def test_next_weekend_is_the_coming_one(signed_in, game, monkeypatch):
    for today, saturday in [(day(5), "2090-01-07"), (day(6) + timedelta(hours=1), "2090-01-14")]:
        monkeypatch.setattr(timing, "now", lambda today=today: today)
        assert f'name="starts" value="{saturday} 00:00"' in signed_in.get(game.url("calendar")).text
