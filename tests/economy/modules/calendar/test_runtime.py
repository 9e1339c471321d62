"""`dataAt` in TypeScript and C#, against the game at that time in Python."""

import json
import re
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from economy.changes import Refused
from economy.export import data_file, files_of
from economy.export.files import written_files
from economy.export.left_out import client_view
from economy.export.served_definitions import write_definitions
from economy.modules.calendar.periods import periods
from economy.modules.calendar.shares import holding, player_percent
from economy.modules.calendar.tables import EVENTS
from economy.tables.timing import game_at
from tests.building import add, change, sample_snapshot
from tests.csharp import program, write_csharp
from tests.economy.modules.calendar.games import day, event, heroes, percent, sets, store
from tests.economy.modules.calendar.random_calendars import PLAYERS, random_calendar, shaped_game
from tests.typescript import AS_MODULES, node, tsc

SEEDS = range(6)
_EPOCH, _MILLISECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(milliseconds=1)
# Each distinct result is sent back once.
_IN_TYPESCRIPT = """
return given.map(({ data, asks }) => {
  const [parsed, results] = [JSON.parse(data), []];
  const answers = asks.map(([now, player]) => {
    const then = shop.dataAt(parsed, now, player);
    if (!results.includes(then)) results.push(then), shop.createShop(then);
    return [results.indexOf(then), shop.nextChange(parsed, now, player), shop.eventsAt(parsed, now, player)];
  });
  return { results, answers, untouched: JSON.stringify(parsed) === JSON.stringify(JSON.parse(data)) };
});
"""
_IN_CSHARP = """
return given.Select(game => {
    var data = ShopData.Parse((string)game["data"]);
    var results = new List<ShopData>();
    var answers = game["asks"].Select(ask => {
        var now = (long)ask[0];
        var player = ask[1].HasValues ? new string(ask[1].Skip(1).Select(unit => (char)(int)unit).ToArray()) : null;
        var then = data.DataAt(now, player);
        if (!results.Contains(then)) results.Add(then);
        return new object[] { results.IndexOf(then), data.NextChange(now, player), data.EventsAt(now, player) };
    }).ToList();
    var texts = results.Select(each => { var text = ""; each.Edited(root => text = root.ToString()); return text; });
    return new { results = texts.ToList(), answers };
}).ToList();
"""


def milliseconds(time):
    return (time - _EPOCH) // _MILLISECOND


def asks_of(game):
    """At every boundary and a millisecond either side, for each player."""
    boundaries = [period.start for period in periods(game)[1:]]
    return [(time + step * _MILLISECOND, player) for time in boundaries for step in (-1, 0, 1) for player in PLAYERS]


def given_for(game, spelt=lambda player: player):
    return {"data": data_file(game).decode(), "asks": [(milliseconds(at), spelt(who)) for at, who in asks_of(game)]}


@cache
def expected_in(seed):
    game, known = random_calendar(seed), {}
    snapshots = [game_at(game, *ask) for ask in asks_of(game)]
    return [known.get(id(each)) or known.setdefault(id(each), json.loads(data_file(each))) for each in snapshots]


def assert_agrees(seed, results, answers):
    game, expected = random_calendar(seed), expected_in(seed)
    asks = asks_of(game)
    assert len({json.dumps(each) for each in results}) > 3
    for (time, player), data, (result, next_change, events) in zip(asks, expected, answers, strict=True):
        assert results[result] == data, (seed, time, player)
        assert events == [each.id for each in holding(game[EVENTS], time, player)]
        own = [(milliseconds(at), each) for (at, who), each in zip(asks, expected, strict=True) if who == player]
        assert next_change is None or next_change in {milliseconds(each.start) for each in periods(game)[1:]}
        assert next_change is None or next_change > milliseconds(time)
        assert all(each == data for at, each in own if milliseconds(time) <= at < (next_change or float("inf")))


def compiled(snapshot, folder):
    for name, content in written_files(snapshot, files_of(snapshot).values()).items():
        (folder / name).write_bytes(content)
    assert not tsc(folder, *AS_MODULES, "index.ts")
    return folder


@pytest.fixture(scope="module")
def typescript(tmp_path_factory):
    return compiled(random_calendar(0), tmp_path_factory.mktemp("typescript"))


def test_typescript_agrees_with_python_at_every_boundary(typescript):
    answered = node(typescript, _IN_TYPESCRIPT, [given_for(random_calendar(seed)) for seed in SEEDS])
    for seed, game in zip(SEEDS, answered, strict=True):
        assert game["untouched"]
        assert_agrees(seed, game["results"], game["answers"])


def test_csharp_agrees_with_python_at_every_boundary(tmp_path):
    def in_units(player):
        """JSON readers mend half a character, so it travels as numbers."""
        return [] if player is None else [0, *memoryview(player.encode("utf-16-le", "surrogatepass")).cast("H")]

    run = program(write_csharp(random_calendar(0), tmp_path), _IN_CSHARP)
    for seed, game in zip(SEEDS, run([given_for(random_calendar(seed), in_units) for seed in SEEDS]), strict=True):
        assert_agrees(seed, [*map(json.loads, game["results"])], game["answers"])


def test_the_random_calendars_reach_every_shape_and_put_overlaps_right():
    patches = [each for seed in SEEDS for each in json.loads(data_file(random_calendar(seed)))["EVENT_PATCHES"]]
    assert {each["how"] for each in patches} == {"set", "hide", "usual"}
    assert {"GUILDS", "PERKS", "CONFIG", "TIPS", "BALANCE", "ACADEMY_GOLD_BASIC_PRICES", "OCHL_WALLET_LADDER"} <= {
        each["path"][0] for each in patches
    }
    assert {"souls", "dues", "pay", "maximum"} <= {each["path"][-1] for each in patches}
    assert any(len(each["events"]) > 2 for each in patches)


def test_the_constants_give_what_the_file_gives(typescript):
    game = random_calendar(0)
    assert node(typescript, "return shop.dataAt(shop.SHOP_DATA, given, '1')", milliseconds(day(3))) == json.loads(
        data_file(game_at(game, day(3), "1"))
    )


def test_the_next_change_is_the_players_own_and_one_period_has_one_object(typescript):
    price = ("merchant_offers", "buy", "price")
    events = event("sale", 0, 4), event("test", 1, 2, share=50), event("banner", 3, 9)
    game = store(*events, percent("sale", *price, 80), sets("test", "merchant_offers", "guard", "price", 1))
    inside, outside = (next(p for p in map(str, range(99)) if (player_percent("test", p) < 50) == s) for s in (1, 0))
    body = """
        const [data, now, ...players] = given, at = (time, player) => shop.dataAt(data, time, player);
        return [
          players.map((player) => shop.nextChange(data, now, player)),
          shop.nextChange(data, now + 4 * 864e5),
          at(now) === at(now + 5, players[0]) && at(now).ITEM_DEFS === data.ITEM_DEFS,
          shop.dataAt(at(now), now) === at(now),
        ];
    """
    answer = node(typescript, body, [json.loads(data_file(game)), milliseconds(day(0)), inside, outside, None])
    assert answer == [[milliseconds(day(number)) for number in (1, 4, 4)], None, True, True]


def test_a_bad_argument_is_named(typescript):
    body = """
        const calls = [[shop.SHOP_DATA, new Date()], [shop.SHOP_DATA, NaN], [shop.SHOP_DATA, 0, 7], [null, 0]];
        return calls.map((call) => { try { shop.dataAt(...call); } catch (error) { return error.message; } });
    """
    assert [message.split(" must ")[0] for message in node(typescript, body)] == ["now", "now", "player", "data"]


def test_a_game_without_a_calendar_has_the_functions_for_a_later_release(tmp_path):
    game = random_calendar(1)
    body = (
        "return [shop.dataAt(shop.SHOP_DATA, 0) === shop.SHOP_DATA, shop.dataAt(shop.readShopData(given[0]), given[1])]"
    )
    same, then = node(compiled(sample_snapshot(), tmp_path), body, [json.loads(data_file(game)), milliseconds(day(3))])
    assert same and then == json.loads(data_file(game_at(game, day(3))))
    assert json.loads(data_file(shaped_game()))["formatVersion"] == 1


def test_the_client_gets_no_server_only_cell_through_the_calendar(typescript):
    marks = add("server_only", table="merchant_offers", column="limit"), change("own_tables", "tips", server_only=True)
    secrets = sets("e", "merchant_offers", "buy", "limit", 987001), sets("e", "tips", "Block/3", "weight", 987002)
    own = change("own_columns", ("levels", "cost"), server_only=True), sets("e", "levels", 3, "cost", 987003)
    whole = heroes(event("e"), *marks, *secrets, *own)
    # The server's come first, since the two views share what has been worked out.
    assert b"987001" in data_file(whole) and b"987001" in data_file(game_at(whole, day(1)))
    view = client_view(whole)
    sent = data_file(view) + write_definitions(view, "")
    assert set(re.findall(rb"98700\d|Block", sent)) == {b"987004"}  # The worth, which is not marked.
    then = node(typescript, "return shop.dataAt(...given)", [json.loads(data_file(view)), milliseconds(day(1))])
    assert then == json.loads(data_file(game_at(view, day(1)))) and then["LEVELS"][2]["worth"] == 987004
    with pytest.raises(Refused, match="exported whole"):
        heroes(add("server_only", table="events", column="share"))
