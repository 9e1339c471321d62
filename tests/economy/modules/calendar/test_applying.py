"""The game at a time."""

from datetime import timedelta

import pytest

from economy.modules.calendar.applying import with_events
from economy.modules.calendar.periods import combinations_of, periods
from economy.modules.calendar.shares import player_percent
from economy.tables.timing import game_at
from tests.building import add, change, edited, row_of
from tests.economy.modules.calendar.games import cell_at, day, event, heroes, only, percent, sets, store
from tests.own_tables import cells

PRICE = ("merchant_offers", "buy", "price")


def test_an_event_holds_from_its_start_up_to_but_not_including_its_end():
    game, moment = store(event("sale", 1, 3), percent("sale", *PRICE, 80)), timedelta(milliseconds=1)
    times = (day(1) - moment, day(1), day(3) - moment, day(3), None)
    assert [row_of(game_at(game, time), *PRICE[:2]).price for time in times] == [100, 80, 80, 100, 100]


def test_a_set_applies_first_and_then_each_percent_in_order_of_id_half_up():
    steps = event("B"), event("a"), event("z"), percent("B", *PRICE, 50), percent("a", *PRICE, "110%")
    # 6 → 6.6 → 7 → 3.5 → 4. In the other order, or rounded once, it would be 3.
    assert cell_at(store(*steps, sets("z", *PRICE, 6)), 1, *PRICE) == 4


@pytest.mark.parametrize(
    ("step", "place", "expected"),
    [
        (percent("e", "skills", 1, "power", 33.3), ("skills", 1, "power"), 0.4995),
        (percent("e", "levels", 1, "souls", 50), ("levels", 1, "souls"), "500000000000000000000000000000.5"),
        (percent("e", "merchant_offers", "buy", "limit", 50), ("merchant_offers", "buy", "limit"), None),
        (sets("e", "hero_skills", "ARI/2", "skill", 1), ("hero_skills", ("ari", 2), "skill"), 1),
        (sets("e", "Heroes", "bo", "Rivals", "BO, ari"), ("heroes", "bo", "rivals"), ("bo", "ari")),
        (sets("e", "heroes", "bo", "hp", ""), ("heroes", "bo", "hp"), None),
        (sets("e", "levels", 1, "opens", "2090-05-01 09:00+09:00"), ("levels", 1, "opens"), "2090-05-01T00:00:00Z"),
    ],
)
def test_a_change_works_on_any_table_and_type(step, place, expected):
    assert cell_at(heroes(event("e"), step), 1, *place) == expected


def test_a_table_without_a_key_names_a_row_by_its_first_cells():
    game = heroes(event("e"), sets("e", "tips", "Block/3", "weight", 9))
    assert cells(game_at(game, day(1)), "tips") == [("Rest", 1), ("Rest", 1), ("Block", 9)]


def test_a_limited_row_exists_during_any_of_its_events_and_as_edited():
    game = store(event("a", 0, 1), event("b", 2, 3), *(only(each, "merchant_offers", "guard") for each in "ab"))
    found = [bool(row_of(game_at(game, day(time)), "merchant_offers", "guard")) for time in (-1, 0, 1, 2, 3)]
    assert found == [False, True, False, True, False]
    assert row_of(game, "merchant_offers", "guard")
    assert row_of(with_events(game, (), keep_rows=True), "merchant_offers", "guard")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([percent("e", "constants", "base", "value", 50)], [(50, 51), (100, 101), (200, 201)]),
        ([sets("e", "levels", 2, "cost", 7)], [(100, 101), (7, 8), (14, 15)]),
        ([percent("e", "levels", 2, "cost", 50)], [(100, 101), (100, 101), (200, 201)]),
        # Not 80, 128 and 205: a sale on a whole column takes 20% off each usual value.
        ([percent("e", "levels", n, "cost", 80) for n in (1, 2, 3)], [(80, 81), (160, 161), (320, 321)]),
        (
            [
                sets("e", "constants", "base", "value", 10),
                *(percent("e", "levels", 3, c, 50) for c in ("cost", "worth")),
            ],
            [(10, 11), (20, 21), (20, 11)],
        ),
        ([only("later", "levels", 2)], [(100, 101), (200, 201)]),
    ],
)
def test_formulas_follow(steps, expected):
    game = heroes(event("e"), event("later", 5, 6), *steps)
    assert [row[1:3] for row in cells(game_at(game, day(1)), "levels")] == expected


def test_supplied_items_follow():
    source = add("item_sources", table="heroes", id_column="id", name_column="name")
    game = heroes(source, event("e"), sets("e", "heroes", "ari", "name", "Santa"), only("e", "heroes", "bo"))
    assert cell_at(game, 1, "items", "ari", "name") == "Santa"
    assert [bool(row_of(game_at(game, day(time)), "items", "bo")) for time in (1, 2)] == [True, False]


def test_the_game_at_a_time_shares_other_tables_and_is_not_changed_twice():
    game = store(event("sale"), percent("sale", *PRICE, 80))
    then = game_at(game, day(1))
    assert then.rows("items") is game.rows("items")
    assert game_at(game, day(0.5)) is then
    assert cell_at(then, 1, *PRICE) == 80


def test_events_do_nothing_while_the_module_is_off():
    game = store(event("sale"), percent("sale", *PRICE, 80))
    assert cell_at(edited(game, change("modules", "calendar", on=False)), 1, *PRICE) == 100


def test_a_share_takes_that_percent_of_players_and_a_higher_one_keeps_them():
    def inside(share):
        game = store(event("test", share=share), sets("test", *PRICE, 90))
        assert cell_at(game, 1, *PRICE) == (90 if share == 100 else 100)
        return {number for number in range(2000) if cell_at(game, 1, *PRICE, player=str(number)) == 90}

    none, tenth, half, everyone = map(inside, (0, 10, 50, 100))
    assert none < tenth < half < everyone
    assert (len(none), len(everyone)) == (0, 2000)
    assert (len(tenth), len(half)) == (pytest.approx(200, abs=40), pytest.approx(1000, abs=70))


def test_two_tests_draw_their_players_apart():
    both = sum(all(player_percent(name, f"p{number}") < 50 for name in ("t1", "t2")) for number in range(4000))
    assert both == pytest.approx(1000, abs=85)


def test_periods_and_the_combinations_in_them():
    events = event("season", 0, None), event("test", 1, 2, share=10), event("idle", 1, 3), event("nobody", share=0)
    game = store(*events, *(percent(name, *PRICE, 90) for name in ("season", "test", "nobody")))
    assert [(each.start, [on.id for on in each.events]) for each in periods(game)] == [
        (None, []),
        (day(0), ["nobody", "season"]),
        (day(1), ["idle", "nobody", "season", "test"]),
        (day(2), ["idle", "season"]),
        (day(3), ["season"]),
    ]
    assert {ids: [each.start for each in own] for ids, own in combinations_of(game).periods.items()} == {
        (): [None],
        ("season",): [day(0), day(1), day(2)],
        ("season", "test"): [day(1)],
    }
