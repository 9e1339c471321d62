"""The calendar on the command line: --at, releases, files and a build without the database."""

import json

import pytest

from economy.checks.validation import validate
from economy.export import data_file
from economy.modules.calendar.shares import player_percent
from economy.tables.timing import game_at
from shop.actions.edit import apply_edits
from shop.models import Door
from tests.building import add, change, delete, edited, save, stored
from tests.economy.modules.calendar.games import ON, day, event, heroes, only, percent, sets, store
from tests.economy.modules.calendar.test_rules import LOOP, PAYOUT, PRICE, two_sales
from tests.own_tables import own_table
from tests.shop.commands.test_out_folder import contents
from tests.shop.commands.test_pull import EVERYTHING, pull, relay  # noqa: F401
from tests.shop.commands.test_validate_file import validated  # noqa: F401
from tests.shop.shipping.steps import go_live

CIRCLE = ("--floor", 3, "--biome", "forest", "--json")
DURING, AFTER = "2090-01-02", "2090-01-03T09:00"
TESTER = next(player for player in map(str, range(99)) if player_percent("test", player) < 10)


@pytest.fixture
def planned(draft):
    """The academy in Seoul, with a sale that a formula follows, a limited row and a test."""
    pets = {"id": "text", "cost": "whole", "hidden": {"type": "whole", "designers_only": True}, "tags": "list"}
    apply_edits(draft, own_table("pets", pets, [("cat", 0, 7, "a"), ("elf", 0, 9)]), author=None, door=Door.GRID)
    save(
        draft,
        ON,
        add("game_settings", name="time_zone", value="Asia/Seoul"),
        add("formulas", table="pets", column="cost", formula="hidden * 10"),
        *(event("sale"), sets("sale", "pets", "cat", "hidden", 4321), only("sale", "pets", "elf")),
        *(
            percent("sale", "gold_prices", "dagger.basic", "price", 90),
            sets("sale", "settings", "shopSlots", "value", 2),
        ),
        *(event("test", share=10), sets("test", "pets", "cat", "tags", "x, y")),
    )
    return draft


def test_export_table_at_a_time_in_the_games_zone(planned, command):
    def pets(*options):
        return [
            (row["id"], row["cost"], row["tags"]) for row in command("export_table", "pets", "--json", *options).json
        ]

    assert pets() == [("cat", 70, ["a"]), ("elf", 90, [])]
    assert pets("--at", "2090-01-03T08:59:59.999") == [("cat", 43210, ["a"]), ("elf", 90, [])]
    assert pets("--at", AFTER) == pets("--at", "2090-01-03T00:00Z") == [("cat", 70, ["a"])]
    assert pets("--at", DURING, "--player", TESTER)[0] == ("cat", 43210, ["x", "y"])
    assert len(command("export_table", "event_changes", "--json", "--at", DURING).json) == 5


def test_offers_and_odds_at_a_time(planned, command):
    times = ((), ("--at", DURING), ("--at", AFTER))
    usual, *counts = (len(command("offers", *CIRCLE, "--seed", 1, *time).json["offers"]) for time in times)
    assert counts == [2, usual] != [2, 2]
    assert command("odds", *CIRCLE, "--at", DURING).json["slots"] == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--at", "soon"), "--at: “soon” is not a date"),
        (("--at", ""), "is not a date"),
        (("--at", "1988-05-08 02:30"), "the clocks skip it"),
        (("--at", "1988-10-09 02:30"), "comes twice in Asia/Seoul"),
        (("--player", "1"), "--player needs --at"),
    ],
)
def test_a_wrong_time_is_a_wrong_call(planned, command, tmp_path, options, words):
    for call in (("export_table", "pets"), ("odds", *CIRCLE), ("export_game", "--out", tmp_path / "out")):
        ran = command(*call, *options)
        assert ran.code == 2 and words in ran.error
    assert not (tmp_path / "out").exists()


def test_an_overlap_blocks_the_release_and_validate_names_it(other_draft, command):
    game = ("--game", other_draft.game.slug)
    sales = two_sales()
    rows = [(name, row) for name, table in sales.tables.items() if not table.permanent_rows for row in sales[table]]
    save(other_draft, *(add(name, **sales.tables[name].data_of(row)) for name, row in rows))
    assert command("release", *game).code == 1
    (finding,) = command("validate", *game, "--json").json["findings"]
    assert (finding["code"], finding["events"]) == (LOOP, ["cheap", "rich"])
    assert finding["periods"] == [{"starts": "2090-01-03T00:00:00Z", "ends": "2090-01-04T00:00:00Z"}]
    assert [command("validate", *game, "--at", day(number).isoformat()).code for number in (1, 2, 3)] == [0, 1, 0]
    save(other_draft, change("events", "rich", starts=day(3)))
    assert command("release", *game).code == 0


@pytest.mark.parametrize("time", [(), ("--at", DURING), ("--at", AFTER), ("--at", DURING, "--player", TESTER)])
def test_pull_and_a_release_write_what_the_draft_does(planned, command, relay, pull, tmp_path, time):  # noqa: F811
    go_live(planned)
    relay.load(planned, "production")
    assert pull(*EVERYTHING, *time).code == 0
    command("export_game", "--out", tmp_path / "draft", *EVERYTHING, *time)
    command("export_game", "--out", tmp_path / "release", "--release", 1, *EVERYTHING, *time)
    files = contents(tmp_path / "draft")
    assert contents(tmp_path / "pulled") == contents(tmp_path / "release") == files
    assert (b"43210" in files["pets.csv"], b"elf" in files["pets.csv"]) == (DURING in time, AFTER not in time)


def test_a_change_to_what_stays_behind_is_neither_exported_nor_lost_by_an_import(planned, command, tmp_path):
    before = stored(planned)
    (path := tmp_path / "shop-data.json").write_bytes(data_file(before))
    assert b"43210" in path.read_bytes() and b'"4321"' not in path.read_bytes() and b"hidden" not in path.read_bytes()
    assert command("import_tables", path, "--replace").code == 0
    assert stored(planned).by_uid("event_changes") == before.by_uid("event_changes")


def test_a_file_is_checked_in_every_period(validated):  # noqa: F811
    assert [each["events"] for each in validated(two_sales(), "--json").json["findings"]] == [["cheap", "rich"]]
    assert [validated(two_sales(), "--at", day(number).isoformat()).code for number in (1, 2)] == [0, 1]


def test_a_file_is_checked_by_the_results_that_its_formulas_had(validated):  # noqa: F811
    formula = 'IF(id = "sell", ROUND(LOOKUP(merchant_offers.price, "buy") * share, 0), 1)'
    follows = (
        add("constants", name="share", value="0.7"),
        add("formulas", table=PAYOUT[0], column="amount", formula=formula),
    )
    # Half price would make a loop, were it not for the formula that the file lacks.
    safe = store(*follows, event("sale"), percent("sale", *PRICE, 50))
    assert validated(safe, "--json").json["findings"] == []
    unsafe = edited(safe, event("greed", 1, 3), sets("greed", "constants", "share", "value", 1.1))
    (finding,) = validated(unsafe, "--json").json["findings"][:1]
    assert (finding["code"], finding["events"][-1]) == (LOOP, "greed")
    assert [validated(unsafe, "--at", day(number).isoformat()).code for number in (0, 2)] == [0, 1]


@pytest.mark.parametrize("damage", [7, [{}], [{"events": [], "how": "set", "path": ["NONE", "1"], "json": "1"}]])
def test_damaged_patches_are_named(validated, damage):  # noqa: F811
    document = json.loads(data_file(two_sales())) | {"EVENT_PATCHES": damage}
    ran = validated(json.dumps(document).encode())
    assert ran.code == 1 and "EVENT_PATCHES does not fit the rest of the file." in ran.out


def test_the_file_grows_with_the_events_and_not_with_their_combinations():
    tests = [
        each for n in (1, 2, 3) for each in (event(f"t{n}", 0, 99, share=50), sets(f"t{n}", "levels", n, "souls", n))
    ]
    sales = [each for n in range(10) for each in (event(f"s{n}", n, n + 1), percent(f"s{n}", *PRICE, 80 + n))]
    game = heroes(*tests, *sales)
    assert len(json.loads(data_file(game))["EVENT_PATCHES"]) == 3 + 3 + 10
    assert json.loads(data_file(game_at(game, day(1))))["EVENT_PATCHES"] == []


def test_a_workbook_brings_a_broken_change_into_a_new_game_as_a_finding(planned, other_draft, command, tmp_path):
    save(planned, delete("pets", "elf"))
    assert command("export_tables", "--out", book := tmp_path / "game.xlsx", "--game", planned.game.slug).code == 0
    assert command("import_tables", book, "--game", other_draft.game.slug).code == 0
    assert len(stored(other_draft).rows("event_changes")) == 5
    assert [each.code for each in validate(stored(other_draft)).errors] == ["event-change-broken"]
