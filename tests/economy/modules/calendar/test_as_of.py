"""Edits that are made as of an event become its changes, and the usual data stays."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.changes import Delete, Refused, Update, plan_edits
from economy.modules.calendar.viewpoints import AtTime, read_viewpoint
from economy.text.numbers import BadValue
from tests.building import add, change, delete, edited, row_of
from tests.economy.modules.calendar.games import ON, cell_at, day, event, heroes, only, percent, sets, store
from tests.own_tables import own_table, with_edits

OFFERS = "merchant_offers"


def as_of(usual, *steps, name="sale"):
    viewpoint = read_viewpoint(usual, f"~{name}", True)
    return plan_edits(usual, viewpoint.usual_edits(usual, [step(viewpoint.seen(usual)) for step in steps])).after


def changes(snapshot):
    return {(row.event, row.key, row.column, row.how, row.value) for row in snapshot.rows("event_changes")}


def refusal(usual, *steps):
    with pytest.raises(Refused) as refused:
        as_of(usual, *steps)
    [problem] = refused.value.problems
    return problem


@pytest.mark.parametrize(
    ("typed", "how", "value", "price"),
    [
        ("1,250", "set", "1250", 1250),
        ("-20%", "percent", "80", 80),
        ("−12.5 %", "percent", "87.5", 88),
        ("+50%", "percent", "150", 150),
        ("×64%", "percent", "64", 64),
    ],
)
def test_what_is_typed_becomes_a_change(typed, how, value, price):
    game = as_of(store(event("sale"), sets("sale", OFFERS, "buy", "price", 7)), change(OFFERS, "buy", price=typed))
    assert changes(game) == {("sale", "buy", "price", how, value)}
    assert [cell_at(game, time, OFFERS, "buy", "price") for time in (-1, 1)] == [100, price]


@pytest.mark.parametrize("typed", ["100", "×100%", "+0%"])
def test_the_usual_value_takes_the_change_back(typed):
    game = store(event("sale"), percent("sale", OFFERS, "buy", "price", 80))
    assert changes(as_of(game, change(OFFERS, "buy", price=typed))) == set()


def test_the_value_that_is_shown_leaves_a_percent_as_it_is():
    game = store(event("sale"), percent("sale", OFFERS, "buy", "price", 80))
    assert as_of(game, change(OFFERS, "buy", id="buy", price="80", amount="1", note="")) == game


def test_text_that_looks_like_a_percentage_stays_text():
    game = as_of(store(event("sale")), change("items", "sword", name="-20%"))
    assert cell_at(game, 1, "items", "sword", "name") == "-20%"


def test_a_computed_cell_is_set_scaled_and_follows_its_formula_again():
    game = as_of(heroes(event("sale")), change("levels", 2, cost="150"), change("levels", 3, cost="-10%"))
    assert [cell_at(game, 1, "levels", level, "cost") for level in (1, 2, 3)] == [100, 150, 270]
    assert game.rows("levels").by_uid == heroes().rows("levels").by_uid
    for typed in ("", "200"):
        assert changes(as_of(game, change("levels", 2, cost=typed))) == {("sale", "3", "cost", "percent", "90")}


def test_a_constant_a_big_number_and_a_time_are_changed_exactly():
    steps = change("constants", "base", value="×50%"), change("levels", 1, souls="+100%", opens="2090-03-01 09:00")
    game = edited(as_of(heroes(event("sale")), *steps), add("game_settings", name="time_zone", value="Asia/Seoul"))
    cells = [cell_at(game, 1, "levels", 1, column) for column in ("cost", "souls", "opens")]
    assert cells == [50, str(2 * 10**30 + 2), "2090-03-01T09:00:00Z"]


def test_a_new_row_exists_only_then_and_is_edited_and_deleted_as_the_events_own():
    before = store(event("sale"))
    game = as_of(before, add("items", id="axe", name="Axe", category="weapon"))
    game = as_of(game, change("items", "axe", id="frost_axe", name="Frost axe", note="Winter only"))
    assert changes(game) == {("sale", "frost_axe", "", "only", "")}
    assert row_of(game, "items", "frost_axe").name == "Frost axe"
    assert row_of(AtTime(day(5), game.time_zone).seen(game), "items", "frost_axe") is None
    assert as_of(game, delete("items", "frost_axe")) == before


def test_a_row_that_another_event_shares_is_changed_and_left_for_that_one():
    game = store(event("sale"), event("later", 5, 6), only("sale", OFFERS, "guard"), only("later", OFFERS, "guard"))
    game = as_of(game, change(OFFERS, "guard", price="40"))
    assert [cell_at(game, time, OFFERS, "guard", "price") for time in (1, 5)] == [40, 45]
    assert changes(as_of(game, delete(OFFERS, "guard"))) == {("later", "guard", "", "only", "")}


def test_a_grid_has_every_limited_row_and_another_page_only_those_that_exist_then():
    events = event("sale"), event("season", -5, 20), event("later", 30, 31)
    limits = only("season", OFFERS, "guard"), only("later", OFFERS, "sell")
    game = store(*events, *limits, percent("season", OFFERS, "buy", "price", 50))
    seen = [read_viewpoint(game, "~sale", in_a_table).seen(game).rows(OFFERS) for in_a_table in (True, False)]
    assert [{row.id: row.price for row in rows} for rows in seen] == [
        {"buy": 100, "guard": 45, "sell": 1},
        {"buy": 100, "guard": 45},
    ]


@pytest.mark.parametrize(
    ("step", "column", "words"),
    [
        (change(OFFERS, "buy", id="other"), "id", "part of the key"),
        (change(OFFERS, "buy", note="Hello"), "note", "for the team"),
        (change(OFFERS, "buy", price="cheap"), "price", "not a"),
        (change(OFFERS, "buy", price="-120%"), "price", "more than 100%"),
        (change(OFFERS, "buy", item="nothing"), "item", "nothing"),
        (delete(OFFERS, "buy"), None, "cannot take a row away"),
        (add("formulas", table=OFFERS, column="price", formula="1"), None, "cannot change Formulas"),
        (add("custom_columns", table="items", name="mass", type="whole"), None, "usual data"),
    ],
)
def test_what_an_event_cannot_do_is_refused_at_its_cell(step, column, words):
    problem = refusal(store(event("sale")), step)
    assert (problem.column, words in str(problem.message)) == (column, True)


def test_a_colleagues_change_to_the_same_cell_is_a_conflict():
    game = store(event("sale"), sets("sale", OFFERS, "buy", "price", 90))
    uid = row_of(game, OFFERS, "buy").uid
    problem = refusal(game, lambda _: Update(OFFERS, uid, {"price": "-20%"}, {"price": 100}))
    assert (problem.conflict, problem.current) == (True, 90)


def test_an_event_that_has_been_deleted_meanwhile_takes_no_edit():
    game = store(event("sale"))
    viewpoint = read_viewpoint(game, "~sale", True)
    gone = plan_edits(game, [Delete("events", viewpoint.event.uid)]).after
    with pytest.raises(Refused, match="deleted Sale"):
        viewpoint.usual_edits(gone, [change(OFFERS, "buy", price=1)(gone)])


def test_scaling_again_multiplies_the_percent_and_leaves_a_set_value_to_be_set():
    game = store(event("sale"), percent("sale", OFFERS, "buy", "price", 80), sets("sale", OFFERS, "guard", "price", 9))
    viewpoint, table = read_viewpoint(game, "~sale", True), game.tables[OFFERS]
    price = table.column_by_name["price"]
    entries = [viewpoint.scaling(game, table, row, price, Decimal("0.8")) for row in viewpoint.seen(game)[table]]
    assert entries == ["×64%", None, "×80%"]


@given(st.lists(st.tuples(st.sampled_from([1, 2, 3]), st.sampled_from(["cost", "worth"]), st.integers(0, 400))))
def test_typing_as_of_an_event_shows_what_typing_in_the_usual_data_would(entries):
    usual = timed = heroes(event("sale"))
    for level, column, value in entries[:6]:
        step = change("levels", level, **{column: value})
        usual, timed = edited(usual, step), as_of(timed, step)
    for row in usual.rows("levels"):
        assert all(cell_at(timed, 1, "levels", row.extra["id"], name) == row.extra[name] for name in ("cost", "worth"))
    assert timed.rows("levels").by_uid == heroes().rows("levels").by_uid


def test_an_address_names_a_time_in_the_games_zone_and_the_tests_that_the_player_is_in():
    zone = add("game_settings", name="time_zone", value="America/New_York")
    game = store(zone, event("test", share=10), sets("test", OFFERS, "buy", "price", 120))
    for typed, address, price in [
        ("@2090-01-01T17:00Z,TEST", "@2090-01-01T12:00,test", 120),
        ("@2090-01-01 12:00", "@2090-01-01T12:00", 100),
        ("@2026-11-01T06:30Z", "@2026-11-01T01:30-05:00", 100),
    ]:
        viewpoint = read_viewpoint(game, typed, False)
        assert (viewpoint.address, row_of(viewpoint.seen(game), OFFERS, "buy").price) == (address, price)
        assert read_viewpoint(game, address, False) == viewpoint
    for address, words in [("@2026-03-08T02:30", "skip"), ("@soon", "not a date"), ("~gone", "no event “gone”")]:
        with pytest.raises(BadValue, match=words):
            read_viewpoint(game, address, False)


def test_what_is_published_holds_until_its_own_tables_change():
    events = event("season", 0, 30), event("names", 3, 4), event("sale", 10, 12), event("old", -5, 20)
    changed = sets("names", "items", "sword", "name", "Blade"), percent("sale", OFFERS, "buy", "price", 80)
    game = store(*events, *changed, percent("old", OFFERS, "buy", "price", 50))
    snapshot, when = read_viewpoint(game, "~season", False).published(game, [game.tables[OFFERS]])
    assert row_of(snapshot, OFFERS, "buy").price == 50
    assert str(when) == "Season: From 2090-01-01 00:00 until 2090-01-11 00:00 (UTC)."


def test_a_percentage_typed_in_an_empty_cell_starts_from_what_that_stands_for_or_is_refused(sample):
    game = edited(sample, ON, event("sale"))
    sale = as_of(game, change("items", "bow.basic", circle_price="-20%"))
    assert changes(sale) == {("sale", "bow.basic", "circle_price", "set", "15")}
    problem = refusal(store(event("sale")), change("currencies", "gold", maximum="+20%"))
    assert "usually empty" in str(problem.message)


def packs(number_form, price):
    columns = {"id": "text", "price": {"type": "decimal", "number_form": number_form}}
    return with_edits(store(event("sale")), own_table("packs", columns, [("starter", price)]))


@pytest.mark.parametrize(
    ("number_form", "usual", "price"),
    [
        ("$1234.50", 4.99, 3.49),
        ("$1234.5", 4.99, 3.49),
        ("1234,50 €", 0.99, 0.69),
        ("$1234.50", 0.005, 0.0035),
        ("1234.50", 4.99, 3.493),
    ],
)
def test_a_sale_on_a_teams_own_price_is_rounded_down_to_cents(number_form, usual, price):
    game = as_of(packs(number_form, usual), change("packs", "starter", price="-30%"))
    assert cell_at(game, 1, "packs", "starter", "price") == price


def test_a_percent_without_a_sign_is_a_value_where_it_can_be_and_a_question_elsewhere():
    game = as_of(packs("1234.5%", 5), change("packs", "starter", price="30%"))
    assert cell_at(game, 1, "packs", "starter", "price") == 30
    problem = refusal(store(event("sale")), change(OFFERS, "buy", price="30%"))
    assert "Type -30% to take that much off, or x30% to leave that much." in str(problem.message)


def test_a_percentage_that_does_not_fit_its_column_is_not_asked_for_a_sign():
    columns = {"id": "text", "rate": {"type": "whole", "number_form": "1234%", "maximum": 100}}
    game = with_edits(store(event("sale")), own_table("packs", columns, [("starter", 5)]))
    assert "too large" in str(refusal(game, change("packs", "starter", rate="150%")).message)
