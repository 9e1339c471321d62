"""The exported TypeScript, under the real compiler and Node."""

import json
import random

import pytest

from economy.export import export_files
from economy.maths.rng import LARGEST_SEED
from economy.modules.academy.circle.offers import MOST_REROLLS, circle_of
from economy.modules.academy.tables import BIOMES
from tests.building import sample_snapshot
from tests.odd_data import odd_snapshot
from tests.typescript import node, tsc, write_export

STRICTEST = [
    *("--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes", "--noUnusedLocals", "--noUnusedParameters"),
    *("--noImplicitReturns", "--verbatimModuleSyntax", "--erasableSyntaxOnly", "--declaration"),
]
GAME = """
import parsed from "./odd/shop-data.json" with { type: "json" };
import { ACADEMY_GOLD_BASIC_PRICES, createShop, generateShopOffers } from "./odd/index.js";
import type { ItemCategory, ItemDef, ItemId } from "./odd/index.js";

export const ids: ItemId[] = generateShopOffers({ floor: 1, biome: "숲", seed: 1 }).map((offer) => offer.id);
export const price: 301 = ACADEMY_GOLD_BASIC_PRICES.constructor;
export const category: ItemCategory = "Relic";
export const attack = (item: ItemDef): number | null => item.attackPower;
export const upgrade = (item: ItemDef): ItemId | null => item.upgradesTo;
export const fromJson: { id: string }[] = createShop(parsed).generateShopOffers({ floor: 1, biome: "9", seed: 1 });
// @ts-expect-error: no such item
export const slip: ItemId = "dagger.basik";
// @ts-expect-error: no such choice
export const element: ItemDef["element"] = "water";
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sample and the odd data, compiled as Node's own modules together with a game that uses them."""
    folder = tmp_path_factory.mktemp("game")
    write_export(sample_snapshot(), folder / "sample")
    write_export(odd_snapshot(), folder / "odd")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "game.ts").write_text(GAME, encoding="utf-8")
    options = ["--module", "nodenext", "--lib", "es2020", "--resolveJsonModule", "--outDir", "built", *STRICTEST]
    assert tsc(folder, *options, "game.ts", "sample/index.ts") == ""
    return folder / "built"


def test_it_compiles_with_no_option_but_strict(tmp_path):
    assert tsc(write_export(odd_snapshot(), tmp_path), "--noEmit", "index.ts") == ""


@pytest.mark.parametrize(("name", "snapshot_of"), [("sample", sample_snapshot), ("odd", odd_snapshot)])
def test_node_draws_what_python_draws(built, name, snapshot_of):
    snapshot, pick = snapshot_of(), random.Random(name)
    circle, requests, expected = circle_of(snapshot), [], []
    places = [(floor, row.id, arcane) for floor in range(1, 31) for row in snapshot[BIOMES] for arcane in (False, True)]
    for floor, biome, arcane in places:
        pool = circle.pool(floor, biome, arcane)
        for seed in [0, 2**31, LARGEST_SEED, *(pick.getrandbits(32) for _ in range(10_000 // len(places)))]:
            reroll = pick.choice([0, 0, 1, 2, 7, MOST_REROLLS])
            requests.append({"floor": floor, "biome": biome.upper(), "seed": seed, "reroll": reroll, "arcane": arcane})
            expected.append([{"id": offer.item.id, "price": offer.price} for offer in circle.draw(pool, seed, reroll)])
    assert len(requests) >= 10_000
    assert node(built / name, "return given.map(shop.generateShopOffers)", requests) == expected


def test_the_constants_equal_the_json(built):
    data = json.loads(export_files(odd_snapshot())["shop-data.json"])
    assert node(built / "odd", "return Object.fromEntries(given.map((name) => [name, shop[name]]))", list(data)) == data


def test_forbidden_items_stay_out_whatever_the_data_says(built):
    data = json.loads(export_files(odd_snapshot())["shop-data.json"])
    data["CUSTOM_CATEGORIES"].append({"name": "junk", "countsAs": "scrap"})
    data["CUSTOM_RARITIES"].append({"name": "mythic", "countsAs": "epic"})
    egg = next(item for item in data["ITEM_DEFS"] if item["id"] == "egg")
    forbidden = [
        *({"category": category} for category in ("material", "scrap", "oopart", "wallet", "cosmetic", "junk")),
        *({"id": "MAT.x"}, {"id": "item.wallet.x"}, {"category": "consumable", "statBuff": True}),
        *({"shopBasic": False}, {"tier": 2}, {"rarity": "rare"}, {"rarity": "mythic"}),
    ]
    data["ITEM_DEFS"] = [egg, *(egg | {"id": "forbidden"} | cells for cells in forbidden)]
    body = "return shop.createShop(given).generateShopOffers({floor: 1, biome: 'forest', seed: 1})"
    assert node(built / "odd", body, data) == [{"id": "egg", "price": 19}]


def test_prices_and_transfers(built):
    def moved(vault, wallet, amount):
        return {"vaultOchl": vault, "walletOchl": wallet, "moved": amount}

    answers = {
        "itemPrice(2)": 42,
        "rerollCost(2)": 11,
        "academyBasicGoldPrice('Dagger.Basic')": 220,
        "academyBasicGoldPrice('constructor')": None,
        "walletUpgradeCost(0)": 170,
        "walletUpgradeCost(14)": 11500,
        "walletUpgradeCost(15)": None,
        "transferHubWalletOchl(500, 100, 150, 30, 'deposit')": moved(470, 130, 30),
        "transferHubWalletOchl(500, 100, 150, 99, 'deposit')": moved(450, 150, 50),
        "transferHubWalletOchl(20, 100, 150, 99, 'deposit')": moved(0, 120, 20),
        "transferHubWalletOchl(500, 200, 150, 10, 'deposit')": moved(500, 200, 0),
        "transferHubWalletOchl(500, 100, 150, 999, 'withdraw')": moved(600, 0, 100),
    }
    body = f"return [{', '.join(f'shop.{call}' for call in answers)}]"
    assert dict(zip(answers, node(built / "sample", body), strict=True)) == answers


def test_a_bad_call_throws_and_names_the_cause(built):
    def offers(cells):
        return f"generateShopOffers({{floor: 1, biome: 'forest', seed: 1, ...{{{cells}}}}})"

    causes = {
        offers("floor: 31"): "floor must be a whole number from 1 to 30, not 31.",
        offers("floor: '7'"): 'floor must be a whole number from 1 to 30, not "7".',
        offers("biome: 'constructor'"): 'There is no biome "constructor". Biomes: forest, forge,',
        offers("biome: undefined"): "There is no biome undefined.",
        offers("seed: 2 ** 32"): "seed must be",
        offers("seed: 0.5"): "seed must be",
        offers("reroll: -1"): "reroll must be",
        offers("arcane: 'false'"): "arcane must be true or false",
        "itemPrice(9)": "There is no price for tier 9.",
        "walletUpgradeCost(-1)": "step must be",
        "transferHubWalletOchl(1, 1, 9, -5, 'deposit')": "amount must be",
        "transferHubWalletOchl(NaN, 1, 9, 5, 'deposit')": "vaultOchl must be",
        "transferHubWalletOchl(1, 1, 9, 5, 'steal')": "direction must be",
        "createShop({...shop.SHOP_DATA, offerAlgorithm: 2})": "This runtime knows offerAlgorithm 1, but the data has 2",
        "createShop({...shop.SHOP_DATA, formatVersion: 3})": "This runtime knows formatVersion 1 and 2",
        "createShop(null)": "This runtime knows formatVersion 1",
    }
    attempts = ", ".join(f"() => shop.{call}" for call in causes)
    body = (
        f"return [{attempts}].map((go) => {{ try {{ go(); return ''; }} catch (error) {{ return error.message; }} }})"
    )
    for (call, cause), thrown in zip(causes.items(), node(built / "sample", body), strict=True):
        assert thrown.startswith(cause), call
