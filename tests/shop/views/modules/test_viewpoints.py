"""A time or an event in the address: every page shows it and passes it on, and no door changes the usual data."""

import json
import re
from html import unescape

import pytest

from economy.changes.diff import diff
from shop.navigation import links, side_bar
from shop.pages import GAME
from tests.building import add, change, row_of, save, stored
from tests.databases import sample_draft
from tests.economy.modules.calendar.games import ON, event, only, percent, sets
from tests.shop.views.modules.test_cards import OpenCard

SALE, IN_SALE, AFTER = "~sale", "@2090-01-01T12:00", "@2090-06-01T00:00"


@pytest.fixture
def game(draft):
    steps = event("sale"), event("test", share=10), percent("sale", "gold_prices", "dagger.basic", "price", 80)
    save(draft, add("game_settings", name="time_zone", value="UTC"))
    save(draft, ON, *steps, sets("test", "tiers", 1, "price", 777), only("sale", "items", "cloak.moss"))
    return draft


def changes(draft):
    return {
        (row.key, row.column, row.how, row.value) for row in stored(draft).rows("event_changes") if row.event == "sale"
    }


def post(client, draft, address, table, path="edits/", **body):
    return client.post(draft.url_from(address, "table", table) + path, body, content_type="application/json")


def update(draft, table, key, **values):
    return {"op": "update", "uid": row_of(stored(draft), table, key).uid, "values": values}


@pytest.mark.parametrize("sample", ["academy", "skybound", "delivery", "card-rpg"])
def test_every_page_opens_at_a_time_and_its_links_keep_the_time(signed_in, sample):
    draft = sample_draft(sample)
    snapshot = stored(draft)
    # Without its first row, a table leaves others that refer to nothing.
    limits = [
        only("sale", table.name, table.key_text(next(iter(snapshot[table]))))
        for table in snapshot.active_tables.values()
        if table.customisable and table.key_columns and snapshot[table] and not table.permanent_rows
    ]
    save(draft, ON, event("sale"), *limits)
    start = draft.get_absolute_url()
    headings = {subject.title: subject.heading for subject in side_bar(draft, start, editable=True).subjects}
    for link in (link for link in links(draft) if not link.table):
        url = link.url.replace(start, f"{start[:-1]}{AFTER}/")
        page = signed_in.get(url, follow=True)
        assert page.status_code in (200, 400), url
        content = page.text.partition('<main id="content"')[2]
        if "usual data.</strong>" in page.text:
            assert headings[link.section] != GAME or link.identity == "item_sources", url
            assert str(link.section) not in ("Economy", "Formulas"), url
            assert "map" not in url and "worth" not in url
        elif "calendar" not in url:
            assert re.findall(f'="({re.escape(start)}[^"]*)', content) == [], url


def test_preview_has_the_game_of_the_time_and_of_the_arm(signed_in, game):
    def page(address, view="circle", **query):
        return signed_in.get(game.url_from(address, view, **query), follow=True).text

    assert [('offer-price">778<' in page(address)) for address in (f"{IN_SALE},test", IN_SALE, "")] == [
        True,
        False,
        False,
    ]
    assert [bool(re.search(r">\s*176\b", page(address, "hub"))) for address in (IN_SALE, AFTER, "")] == [
        True,
        False,
        False,
    ]
    assert [("cloak.moss" in page(address, "odds")) for address in (IN_SALE, SALE, AFTER)] == [True, True, False]


def test_a_page_has_the_findings_of_its_own_time(signed_in):
    draft = sample_draft("general-store")
    save(draft, percent("potion_price_test", "merchant_offers", "sword.iron", "price", 22))
    for address, has_loop in [("@2090-01-14T12:00,potion_price_test", True), ("@2090-01-10T12:00", False)]:
        assert ("merchant-profit-loop" in signed_in.get(draft.url_from(address, "merchant")).text) == has_loop


def test_an_offers_card_and_the_constants_page_edit_as_of_the_event(signed_in):
    draft = sample_draft("general-store")
    before = stored(draft)
    card = OpenCard(signed_in, draft.url_from("~weapon_sale", "offer_card", id="sword.iron"))
    assert "cannot take a row away" in card.send("delete").text
    assert "HX-Redirect" in card.add("get", "gold", "50").send()
    constant = {"uid": row_of(before, "constants", "stage_gold").uid, "value": "1000", "seen": "500"}
    assert signed_in.post(draft.url_from("~weapon_sale", "save_constants"), constant).status_code == 204
    added = {
        each.row.cells()["table"]: each.row.how for each in diff(before, stored(draft)) if each.table == "event_changes"
    }
    assert added == {"offer_lines": "only", "constants": "set"}
    assert {each.table for each in diff(before, stored(draft))} == {"event_changes", "offer_lines"}
    at_a_time = OpenCard(signed_in, draft.url_from("@2090-01-14T12:00", "offer_card", id="sword.iron"))
    assert "only to look at" in at_a_time.send(limit="5").text


def test_a_time_in_the_query_leads_to_its_address(signed_in, game):
    answer = signed_in.get(game.url("circle", at="2090-01-01T21:00+09:00", test="test", floor=3))
    assert answer["Location"] == game.url_from(f"{IN_SALE},test", "circle", floor=3)


@pytest.mark.parametrize(
    ("address", "words"), [("@soon", "is not a date"), ("~gone", "no event “gone”"), (f"{IN_SALE},x", "no event “x”")]
)
def test_an_address_that_names_nothing_says_so_and_saves_nothing(signed_in, game, address, words):
    page = signed_in.get(game.url_from(address, "circle"))
    assert (page.status_code, words in page.text) == (404, True)
    before = stored(game)
    assert post(signed_in, game, address, "tiers", edits=[update(game, "tiers", 1, price="1")]).status_code == 404
    assert stored(game) is before


def test_with_the_calendar_off_an_events_address_is_refused(signed_in, game):
    save(game, change("modules", "calendar", on=False))
    assert "calendar is off" in signed_in.get(game.url_from(SALE, "table", "tiers")).text


def test_the_grid_saves_changes_shows_the_usual_values_and_undoes(signed_in, game):
    before = changes(game)
    since = signed_in.get(game.url_from(SALE, "table_rows", "gold_prices")).json()["stamp"]
    edit = update(game, "gold_prices", "bow.basic", price="99")
    state = post(signed_in, game, SALE, "gold_prices", edits=[edit], since=since).json()["state"]
    assert [row[3] for row in state["rows"]] == [99]
    assert state["usual"][edit["uid"]] == {"price": [260, "Sale: set to 99"]}
    assert changes(game) - before == {("bow.basic", "price", "set", "99")}
    state = post(signed_in, game, SALE, "gold_prices", "undo/", since=state["stamp"]).json()["state"]
    assert ([row[3] for row in state["rows"]], changes(game)) == ([260], before)


@pytest.mark.parametrize(("step", "entries"), [("", ["×40%", "×50%"]), ("10", ["90", "130"])])
def test_a_bulk_change_by_percent_stays_a_percent_unless_it_is_rounded(signed_in, game, step, entries):
    rows = [row_of(stored(game), "gold_prices", key).uid for key in ("dagger.basic", "bow.basic")]
    asked = {"operation": "percent", "amount": "-50", "step": step}
    asked["selection"] = json.dumps({"rows": rows, "columns": ["price"]})
    preview = signed_in.post(game.url_from(SALE, "table_bulk", "gold_prices"), asked).text
    cells = json.loads(re.search(r'id="bulk-cells"[^>]*>(.*?)</script>', preview)[1])
    assert [cell[2:] for cell in cells] == [[entries[0], 176], [entries[1], 260]]


def test_a_selection_is_taken_back_limited_and_freed(signed_in, game):
    rows = [row_of(stored(game), "gold_prices", "dagger.basic").uid]
    limit, item = ("dagger.basic", "", "only", ""), ("cloak.moss", "", "only", "")
    for path, expected in [("take-back/", {item}), ("limit/", {item, limit}), ("unlimit/", {item})]:
        assert post(signed_in, game, SALE, "gold_prices", path, rows=rows, columns=["price"]).status_code == 200
        assert changes(game) == expected
    assert post(signed_in, game, "", "gold_prices", "limit/", rows=rows).status_code == 422
    signed_in.post(game.url_from(SALE, "calendar_limit"), {"table": "gold_prices", "row": rows[0]})
    notes = signed_in.get(game.url("table_rows", "gold_prices")).json()["rowNotes"]
    assert notes == {rows[0]: "Exists only during Sale."}


def test_a_rows_form_edits_as_of_the_event(signed_in, game):
    url = game.url_from(SALE, "row", "gold_prices", row_of(stored(game), "gold_prices", "dagger.basic").uid)
    page = signed_in.get(url).text
    assert "Usually 220." in page and "−20%" in page
    drawn = unescape(re.search('name="drawn" value="([^"]*)"', page)[1])
    assert signed_in.post(url, {"drawn": drawn, "cell.price": "150"})["Location"] == url
    assert ("dagger.basic", "price", "set", "150") in changes(game)
    assert "cannot take a row away" in signed_in.post(url, {"drawn": "{}", "delete": ""}).text
    assert row_of(stored(game), "gold_prices", "dagger.basic").price == 220


def test_a_row_says_that_it_does_not_exist_then(signed_in, game):
    page = signed_in.get(game.url_from(AFTER, "row", "items", row_of(stored(game), "items", "cloak.moss").uid))
    assert "does not exist at this time" in page.text


def test_nothing_is_edited_at_a_time_and_a_viewer_edits_no_event(signed_in, game, viewer):
    before, edits = stored(game), [update(game, "tiers", 1, price="1")]
    assert '"editable": false' in signed_in.get(game.url_from(IN_SALE, "table", "tiers")).text
    assert "only to look at" in post(signed_in, game, IN_SALE, "tiers", edits=edits).json()["problems"][0]["message"]
    signed_in.force_login(viewer)
    for path in ("edits/", "limit/"):
        assert post(signed_in, game, SALE, "tiers", path, edits=edits, rows=[edits[0]["uid"]]).status_code == 403
    assert stored(game) is before


def test_a_formula_is_not_saved_as_of_an_event(signed_in, game):
    before = stored(game)
    answer = post(signed_in, game, SALE, "tiers", "formula/", fields={"column": "price", "formula": "tier"}, seen="")
    assert "An event cannot change Formulas" in answer.json()["problems"][0]["message"]
    assert stored(game) is before


@pytest.mark.parametrize("page", [("import_file",), ("custom_column",), ("review",), ("table", "formulas")])
def test_a_page_that_has_the_usual_data_says_so(signed_in, game, page):
    text = signed_in.get(game.url_from(SALE, *page), follow=True).text
    assert "This page shows and changes the usual data." in text and "Editing as of" not in text


def test_the_menu_leads_to_the_same_page_and_names_a_bad_time(signed_in, game):
    here = {"HX-Request": "true", "HX-Current-URL": "http://testserver" + game.url_from(SALE, "circle", floor=3)}

    def menu(**query):
        return signed_in.get(game.url_from(SALE, "calendar_menu", **query), headers=here)

    assert game.url_from("~test", "circle", floor=3) in menu().text
    led = menu(time="2090년 1월 1일 오후 12:00", test="test")["HX-Redirect"]
    assert led == game.url_from(f"{IN_SALE},test", "circle", floor=3)
    assert "on no calendar or clock" in menu(time="2090-02-30").text


def test_published_odds_are_those_of_the_event_and_say_when_they_hold(signed_in, game):
    def published(address):
        return signed_in.get(game.url_from(address, "odds_table", "html", floors="1", language="en"))

    during = published(SALE)
    assert "Sale: From 2090-01-01 00:00 until 2090-01-03 00:00 (UTC)." in during.text
    assert "academy-odds-sale-en.html" in during["Content-Disposition"]
    assert "Moss Cloak" in during.text and "Moss Cloak" not in published(AFTER).text
