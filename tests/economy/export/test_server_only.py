"""What the client gets of a game with server-only columns and tables."""

import json
import random
from functools import cache

import pytest

from economy.changes import Add, Refused, Update
from economy.checks import validate, validate_against
from economy.export import data_file
from economy.export.exported_part import exported_part
from economy.export.left_out import can_be_server_only, can_go_whole, client_view, left_out
from economy.export.team_templates import rendered
from economy.export.vectors import cases_of, offered_cases
from tests.building import add, change, delete, edited, sample_snapshot
from tests.csharp import mcs, program, write_csharp
from tests.economy.export.csharp.random_schemas import random_game
from tests.economy.export.test_export import validator_of
from tests.economy.export.test_exported_part import as_pulled, every_file, sent
from tests.economy.export.test_own_tables import heroes, shaped, with_tables
from tests.economy.modules.test_three_languages import IN_NODE, OF_THE_DATA, same
from tests.economy.modules.vector_games import with_every_module
from tests.own_tables import own_table, refers_to, with_edits
from tests.typescript import AS_MODULES, node, tsc

SECRET = {"server_only": True}


def mark(table, column=""):
    return add("server_only", table=table, column=column)


@cache
def store(secret=1):
    """Two of them differ only in what is server-only."""
    sample = sample_snapshot("general-store")
    entry, star = (next(iter(sample.rows(name))) for name in ("loot_entries", "stage_stars"))
    base = edited(
        sample,
        mark("loot_entries", "weight"),
        mark("never_drops"),
        mark("stages"),
        add("custom_columns", name="cheat_score", type="choice", choices=[f"c{secret}"], help=f"h{secret}", **SECRET),
        add("checks", id="capped", table="loot_entries", condition=f"weight < {secret}00000"),
        change("loot_entries", (entry.loot_table, entry.slot), weight=entry.weight + secret),
        change("stage_stars", (star.stage, star.star), threshold=secret),
        change("never_drops", next(iter(sample.rows("never_drops"))).item, reason=f"r{secret}"),
    )
    return with_tables(
        own_table("brains", {"id": "text", "greed": "whole"}, [("wolf", secret), (f"b{secret}", 1)], **SECRET),
        own_table("moods", {"brain": refers_to("brains")}, [(f"b{secret}",)], key=(), shape="nested", parent="brains"),
        own_table(
            "foes",
            {"id": "text", "brain": refers_to("brains"), "crit_chance": {"type": "big", **SECRET}},
            [("grey", "wolf", 10 ** (secret * 10))],
        ),
        base=base,
    )


def with_an_event(secret):
    game = store(secret)
    entry, star = (next(iter(game.rows(name))) for name in ("loot_entries", "stage_stars"))
    changes = [
        ("loot_entries", f"{entry.loot_table}/{entry.slot}", "weight", "percent", f"{secret}50"),
        ("stage_stars", f"{star.stage}/{star.star}", "threshold", "set", f"7{secret}"),
        ("brains", f"b{secret}", "", "only", ""),
        ("foes", "grey", "crit_chance", "set", f"{secret}"),
        ("foes", "grey", "", "only", ""),
        ("loot_entries", f"{entry.loot_table}/{entry.slot}", "amount", "set", "77"),
    ]
    names = ("table", "key", "column", "how", "value")
    return edited(
        game if "calendar" in game.modules else edited(game, add("modules", module="calendar")),
        add("events", id="hunt", name="Hunt", starts="2031-01-01 00:00", ends="2031-01-08 00:00"),
        *(add("event_changes", event="hunt", **dict(zip(names, each, strict=True))) for each in changes),
    )


def data_for_client(snapshot):
    return json.loads(data_file(client_view(snapshot)))


def test_the_server_gets_everything_and_the_client_the_rest():
    whole, data = json.loads(data_file(store())), data_for_client(store())
    assert whole.keys() - data.keys() == {"NEVER_DROPS", "STAGES", "STAGE_STARS", "BRAINS", "CHECKS", "CUSTOM_COLUMNS"}
    assert whole["LOOT_ENTRIES"][0].keys() - data["LOOT_ENTRIES"][0].keys() == {"weight"}
    assert data["FOES"] == [{"id": "grey", "brain": "wolf"}]
    assert data["LEFT_OUT_FUNCTIONS"] == ["stageStars", "rollLoot", "lootOdds"]
    assert "LEFT_OUT_FUNCTIONS" not in whole
    plain = edited(sample_snapshot("card-rpg"), mark("loot_entries", "weight"))
    assert (json.loads(data_file(plain))["formatVersion"], data_for_client(plain)["formatVersion"]) == (1, 2)
    validator_of(client_view(store())).validate(data)


def test_a_game_with_nothing_server_only_has_one_view(sample):
    assert client_view(sample) is sample


@pytest.mark.parametrize("game", [store, with_an_event])
def test_no_byte_that_the_client_can_get_depends_on_a_server_only_cell(game):
    def for_client(snapshot):
        view, dump = client_view(snapshot), {"all.j2": "{{ [data, tables, schema] | json }}"}
        return every_file(view) | rendered(dump, view, data_file(view)) | {"sent": json.dumps(sent(view)).encode()}

    files = for_client(game(1))
    assert files == for_client(game(2))
    assert every_file(game(1)).keys() - files.keys() == {"brains.csv", "moods.csv"}
    for name, content in files.items():
        assert not any(word in content.lower() for word in (b"cheat", b"crit_chance", b"critchance", b"greed")), name
    assert every_file(as_pulled(client_view(game(1)))) == every_file(client_view(game(1)))
    called = {case["function"] for case in json.loads(files["shop-vectors.json"])["cases"]}
    assert ("upgradeCost" in called, "rollLoot" in called) == (True, False)


@pytest.mark.parametrize(
    ("shape", "column", "gone"),
    [
        ("list", "slot", []),
        ("by_key", "skill", []),
        ("by_key", "slot", ["hero_skills"]),
        ("nested", "hero", ["hero_skills"]),
    ],
)
def test_a_table_that_would_lose_its_shape_is_left_out_whole(shape, column, gone):
    game = shaped(heroes(), "hero_skills", shape, parent="heroes")
    game = edited(game, change("own_columns", ("hero_skills", column), **SECRET))
    assert [table.name for table in left_out(game).tables] == gone
    assert every_file(as_pulled(client_view(game))) == every_file(client_view(game))
    assert data_for_client(game)["formatVersion"] == 1


@pytest.mark.parametrize(
    ("table", "column", "said"),
    [
        ("pets", "", "no table"),
        ("items", "colour", "no column"),
        ("items", "id", "A key goes with its rows"),
        ("items", "", "Mark its columns"),
        ("gold_prices", "price", "cannot be marked"),
        ("formulas", "", "cannot be marked"),
        ("foes", "", "in its editor"),
        ("items", "cheat_score", "in its editor"),
    ],
)
def test_a_mark_that_would_hide_nothing_is_refused(table, column, said):
    with pytest.raises(Refused, match=said):
        edited(store(), mark(table, column))


def test_losing_a_mark_that_players_have_is_a_warning_even_after_a_rename():
    def exposed(*steps):
        found = validate_against(edited(store(), *steps), store())
        return [(each.table.name, each.column) for each in found if each.code == "server-only-exposed"]

    assert exposed(change("own_columns", ("foes", "crit_chance"), name="crit")) == []
    assert exposed(change("own_columns", ("foes", "crit_chance"), name="crit", server_only=False)) == [("foes", "crit")]
    assert exposed(delete("server_only", ("loot_entries", "weight"))) == [("loot_entries", "weight")]
    assert exposed(delete("server_only", ("stages", ""))) == [("stages", None), ("stage_stars", None)]


def write_every_file(view, folder):
    for name, content in every_file(view).items():
        (folder / name).write_bytes(content)
    (folder / "package.json").write_text('{"type": "module"}')


def _calls(view, cases):
    return {"data": data_file(view).decode(), "calls": [[case.function, *case.arguments] for case in cases]}


def test_the_clients_typescript_compiles_and_runs_without_the_functions_that_went(tmp_path):
    view = client_view(store())
    write_every_file(view, tmp_path)
    (tmp_path / "game.ts").write_text(
        """import * as shop from "./index.js";
        import { createShopClient } from "./shop-client.js";
        const client = createShopClient({ url: "u", token: "t", initial: shop.SHOP_DATA });
        const item: shop.ItemId | null = shop.upgradeTrack("x").item;
        // @ts-expect-error
        shop.rollLoot;
        // @ts-expect-error
        client.current?.shop.lootOdds;
        // @ts-expect-error
        shop.SHOP_DATA.LOOT_ENTRIES[0]?.weight;"""
    )
    assert tsc(tmp_path, *AS_MODULES, "game.ts") == ""
    cases = list(offered_cases(view, 20))
    (answers,) = node(tmp_path, IN_NODE, [_calls(view, cases)])
    assert same(answers, json.loads(json.dumps([case.answer for case in cases])))
    more = data_for_client(edited(store(), mark("merchant_offers", "limit")))
    body = """const hasRoll = "rollLoot" in shop.createShop(shop.SHOP_DATA);
        try { shop.createShop(given); } catch (error) { return [error.message, hasRoll]; }"""
    refusal, has_roll = node(tmp_path, body, more)
    assert ("is for the client" in refusal, "purchasesLeft" in refusal, has_roll) == (True, True, False)


def test_the_clients_csharp_compiles_and_runs_without_the_functions_that_went(tmp_path):
    view = client_view(store())
    cases = list(offered_cases(view, 20))
    more = data_file(client_view(edited(store(), mark("merchant_offers", "limit")))).decode()
    body = 'return new[] { Answers(given["games"]), Attempt(() => ShopData.Parse((string)given["more"])) };'
    (answers,), refusal = program(write_csharp(view, tmp_path), body)({"games": [_calls(view, cases)], "more": more})
    assert same(answers, json.loads(json.dumps([case.answer for case in cases])))
    assert "is for the client" in str(refusal)
    (tmp_path / "Game.cs").write_text(
        """class Game { object Roll(Shopsmith.Shop shop) => shop.RollLoot("x", 1);
        object Weight(Shopsmith.ShopData data) => data.LootEntries[0].Weight; }"""
    )
    complaints = mcs(tmp_path, "-out:game.exe")
    assert ("RollLoot" in complaints, "server-only" in complaints) == (True, True)


def randomly_marked(game, seed):
    """About a fifth of all that can be marked is."""
    rng = random.Random(seed)
    own = [(name, row.uid) for name in ("own_tables", "own_columns") for row in game.rows(name)]
    marks = [Update(*each, {rng.choice(["server_only"] * 3 + ["designers_only"]): True}) for each in own]
    marks += [Add("server_only", {"table": table, "column": column}) for table, column in every_mark(game)]
    for edit in marks:
        if rng.random() < 0.2 and len(validate(marked := with_edits(game, [edit])).errors) <= len(
            validate(game).errors
        ):
            game = marked
    return game


@pytest.mark.parametrize("seed", [*range(8), 36])
def test_pull_writes_both_views_of_a_random_game_as_the_server_does(seed):
    game = randomly_marked(random_game(seed), seed)
    for view in (game, client_view(game)):
        assert every_file(as_pulled(view)) == every_file(view)


def every_mark(snapshot):
    for table in snapshot.active_tables.values():
        if not table.own and snapshot[table] and can_be_server_only(snapshot.declared, table):
            columns = [each.name for each in table.data_columns if not (each.key or each.custom or each.server_only)]
            yield from ((table.name, name) for name in [*columns, *[""] * can_go_whole(snapshot.declared, table)])


def with_stand_ins(view, schema):
    """The data as the client's code sees it, in the server's shape."""
    part = exported_part(view)
    return type(view).of(schema, {name: part.by_uid(name).values() for name in part.tables})


@cache
def marked_games():
    """For each thing that can be marked: its name, the game and the client's view of it."""
    games = [sample_snapshot(name) for name in ("academy", "delivery", "general-store", "skybound")]
    fullest = {each: game for game in games for each in every_mark(game)}
    return [(each, game, client_view(edited(game, mark(*each)))) for each, game in fullest.items()]


def test_whatever_is_marked_the_functions_that_stay_answer_as_on_the_server(tmp_path):
    """So each module's `FunctionReads` names all that its functions read. The data has the stand-ins filled in."""
    write_every_file(with_every_module(), tmp_path)
    assert tsc(tmp_path, *AS_MODULES, "index.ts") == ""
    of_game = cache(lambda at: list(cases_of(next(game for _, game, _ in marked_games() if id(game) == at), 12)))
    given, wanted = [], []
    for _, game, view in marked_games():
        gone, part = left_out(view).functions, exported_part(view)
        assert isinstance(list(cases_of(part, 1)), list)  # The client's vectors are made from the stand-ins.
        filled = with_stand_ins(view, game.declared)
        wanted.append([case for case in of_game(id(game)) if case.function not in {*gone, *OF_THE_DATA}])
        given.append(_calls(filled, wanted[-1]))
    for (each, _, _), cases, answers in zip(marked_games(), wanted, node(tmp_path, IN_NODE, given), strict=True):
        pairs = zip(cases, answers, strict=True)
        assert {case.function for case, got in pairs if not same(got, json.loads(json.dumps(case.answer)))} == set(), (
            each
        )
    assert len(wanted) > 100
