"""The hub in the exported runtime, under Node, against the hub in Python."""

import random
import re
from dataclasses import asdict

import pytest

from economy.export import export_files
from economy.modules.academy.hub import Refusal, lost_on_return, migrate_wallets, quote_bulk_sale, to_save
from tests.building import edited, sample_snapshot
from tests.economy.modules.academy.hub.playing import TRANSACTIONS, random_game, random_hub
from tests.economy.modules.academy.trials import SCRAP_SELLS
from tests.odd_data import odd_snapshot
from tests.typescript import node, tsc, write_export

GAME = """
import { newHub, type OchlPaySource, upgradeWallet } from "./index.js";
export const pay = (source: OchlPaySource) => upgradeWallet(newHub(), source);
// @ts-expect-error: a step may take either, but a payment comes from one.
pay("either");
"""
PLAY = """
function frozen(value) {
  if (value && typeof value === "object") Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
return given.map(({ hub, moves }) => moves.map(([name, ...rest]) => {
  const result = shop[name](frozen(hub), ...rest);
  if (!result.ok && result.hub !== hub) throw new Error("A refusal gave another hub.");
  hub = result.hub;
  return result.ok ? [hub, shop.lostOnReturn(hub), shop.quoteBulkSale(hub, 2, true)] : result.refusal;
}));
"""


def with_scrap_on_sale():
    return edited(sample_snapshot(), SCRAP_SELLS)


@pytest.fixture(scope="module", params=[with_scrap_on_sale, odd_snapshot])
def game(request, tmp_path_factory):
    snapshot = request.param()
    folder = write_export(snapshot, tmp_path_factory.mktemp("hub"))
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "game.ts").write_text(GAME)
    assert tsc(folder, "--module", "nodenext", "--lib", "es2020", "game.ts") == ""
    return snapshot, folder


def expected_from_node(snapshot, outcome):
    if isinstance(outcome, Refusal):
        return outcome.code
    sale = quote_bulk_sale(snapshot, outcome, 2, True)
    lost = [{"id": stack.id, "qty": stack.qty} for stack in lost_on_return(snapshot, outcome)]
    return [to_save(outcome), lost, asdict(sale) | {"rows": list(sale.rows)}]


def test_node_plays_random_games_as_python_does(game):
    snapshot, folder = game
    games = [list(random_game(snapshot, seed)) for seed in range(150)]
    given = [{"hub": to_save(turns[0][0]), "moves": [move for _, move, _ in turns]} for turns in games]
    for turns, answers in zip(games, node(folder, PLAY, given), strict=True):
        for (_, move, outcome), answer in zip(turns, answers, strict=True):
            assert answer == expected_from_node(snapshot, outcome), move
    played = [turn for turns in games for turn in turns]
    assert {move[0] for _, move, outcome in played if not isinstance(outcome, Refusal)} == set(TRANSACTIONS)
    declared = re.search(r"type HubRefusal =([^;]*)", export_files(snapshot)["shop-runtime.ts"].decode())[1]
    met = {outcome.code for _, _, outcome in played if isinstance(outcome, Refusal)}
    # A ladder with a gap cannot be exported.
    assert met == set(re.findall(r'"(.*?)"', declared)) - {"no-such-step"}


def test_node_migrates_old_saves_as_python_does(game):
    snapshot, folder = game
    hubs = [random_hub(snapshot, random.Random(seed)) for seed in range(200)]
    migrated = node(folder, "return given.map(shop.migrateOchlWalletsFromWarehouse)", [*map(to_save, hubs)])
    assert migrated == [to_save(migrate_wallets(snapshot, hub)) for hub in hubs]


def test_settling_a_bare_old_save_and_the_games_own_fields(game):
    body = """return [
        shop.settleTrialOchlToVault(90), shop.settleTrialOchlToVault(90, 48),
        shop.migrateOchlWalletsFromWarehouse({ ochlWalletTier: "m", name: "A" }),
        shop.buyBasic({ ...shop.newHub(), metaGold: 220, name: "A" }, "dagger.basic").hub.name,
        shop.buyBasic({ ...shop.newHub(), metaGold: 999 }, "dagger.basic", 1.5).refusal,
    ]"""
    assert node(game[1], body) == [90, 138, {"name": "A", "ochlWalletStep": 6, "hubWarehouse": []}, "A", "bad-amount"]
