"""What Review says of events and tests."""

from economy.changes.comparison import compare
from economy.checks.impact import impact
from economy.tables import timing
from economy.tables.row_titles import row_title
from tests.building import change, delete, edited
from tests.economy.modules.calendar.games import day, event, heroes, only, percent, sets, store

PRICE = ("merchant_offers", "buy", "price")
DATES = "2090-01-01 00:00 to 2090-01-03 00:00 (UTC)"


def told(before, after):
    return {str(section.title): [*map(str, section.sentences)] for section in impact(before, after)}


def test_a_new_event_has_its_cells_and_their_consequences_also_with_the_module_just_switched_on():
    before = edited(store(), change("modules", "calendar", on=False))
    sections = told(before, store(event("sale"), percent("sale", *PRICE, 80)))
    assert sections["Calendar"] == [f"Sale is new: {DATES}."]
    cell, *consequences = sections[f"During Sale, {DATES}"]
    assert cell == "Merchant offers › buy › Price: 80, in the place of 100."
    assert any("80 Gold" in each and "100 Gold" in each for each in consequences)


def test_a_test_shows_both_arms():
    steps = event("test", share=12.5), sets("test", *PRICE, 90), only("test", "merchant_offers", "guard")
    sections = told(store(), store(*steps))
    assert sections[f"The 12.5% of players in Test, {DATES}"][:2] == [
        "Merchant offers › buy › Price: 90, against 100 in the other arm.",
        "Merchant offers › guard exists.",
    ]
    assert sections["The 87.5% of players outside Test"][:2] == [
        "Merchant offers › buy › Price: 100, against 90 in the other arm.",
        "Merchant offers › guard does not exist.",
    ]


def test_a_usual_value_shows_in_the_events_that_rest_on_it_until_they_are_over(monkeypatch):
    copies = [
        step
        for name in ("a", "b")
        for step in (event(name, *{"a": (0, 1), "b": (7, 8)}[name]), percent(name, *PRICE, 80))
    ]
    before = store(*copies, event("other"), percent("other", "merchant_offers", "guard", "price", 50))
    after = edited(before, change(*PRICE[:2], price=200))
    (title,) = (each for each in told(before, after) if each.startswith("During"))
    assert title.startswith("During A, B, 2090-01-01 00:00 to 2090-01-02 00:00, 2090-01-08")
    assert told(before, after)[title][0].endswith("160, in the place of 200.")
    assert told(before, before) == {}
    monkeypatch.setattr(timing, "now", lambda: day(9))
    assert "Merchant" in told(before, after) and title not in told(before, after)


def test_cells_that_formulas_move_are_listed():
    sentences = told(heroes(), heroes(event("e"), sets("e", "levels", 3, "cost", 7)))[f"During E, {DATES}"]
    assert sentences[:2] == [
        "levels › id 3 › cost: 7, in the place of 400.",
        "levels › id 3 › worth: 8, in the place of 401.",
    ]


def test_dates_and_shares():
    before = store(event("a"), event("b"), event("c", share=10))
    after = edited(before, change("events", "a", ends=""), delete("events", "b"), change("events", "c", share=20))
    assert told(before, after)["Calendar"] == [
        f"A has new dates: from 2090-01-01 00:00 on (UTC). They were: {DATES}.",
        f"B is gone: {DATES}.",
        "C is for 20% of players, was 10%.",
    ]


def test_a_changed_change_reads_as_words():
    cell = ("merchant_offers", "buy", "price")
    before = store(event("sale"), percent("sale", *cell, 80))
    after = edited(before, change("event_changes", ("sale", *cell), value="112.5"))
    (line,) = compare(before, after)
    assert str(row_title(after, line.table, line.row)) == "Sale: Merchant offers › buy › Price"
    assert line.worded == ["−20%", "+12.5%"]
