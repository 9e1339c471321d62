"""Amounts above 2^53 and decimal weights in the export, and that a game without them notices nothing."""

import json
from pathlib import Path
from zipfile import ZipFile

import jsonschema

from economy.export import data_file, export_files
from tests.building import add, change, edited, empty_snapshot, sample_snapshot
from tests.economy.modules.idle_game import ODD, idle_game
from tests.shop.sheets.files import Read
from tests.typescript import AS_MODULES, node, tsc, write_export

RELEASED = Path(__file__).parents[2] / "released" / "1.0.0.zip"
# As it was written against the types of 1.0.0.
OLD_PROGRAM = """
import { addCurrency, buyFromMerchant, createShop, readShopData, rollLoot, upgradeCost, SHOP_DATA } from "./index.js";
import type { Goods, PurchaseRequest, ShopData } from "./index.js";
import { SHOP_DATA as OLD_DATA } from "../old/shop-data.js";

const request: PurchaseRequest = { offer: "x", held: 5 };
const sum = (goods: readonly Goods[]): number => goods.reduce((total, each) => total + each.amount, request.held);
export function play(parsed: unknown): number {
  const purchase = buyFromMerchant(request);
  const data: ShopData = readShopData(parsed);
  const version: 1 = SHOP_DATA.formatVersion;
  const prices = SHOP_DATA.MERCHANT_OFFERS[0].price * 2 + data.MERCHANT_OFFERS[0].price + data.LOOT_ENTRIES[0].weight;
  const drops = sum(rollLoot({ table: "x", seed: 1 }).drops) + (purchase.ok ? purchase.pay.amount : 0);
  return version + prices + drops + (upgradeCost("x", 1) ?? 0) + addCurrency("gold", 1, 2).balance;
}
export const rolledBack = createShop(OLD_DATA);
"""
SAME_LOOT = """
    const rolls = (game) => given.data.LOOT_TABLES.flatMap(({ id }) =>
        Array.from({ length: 300 }, (_, seed) => game.rollLoot({ table: id, seed, misses: seed % 60 })));
    return rolls(shop.createShop(given.data));
"""


def data_of(snapshot):
    return json.loads(data_file(snapshot))


def test_only_a_column_with_a_value_above_2_53_is_text():
    def with_cost(cost):
        levels = add("upgrade_levels", track="vehicle", level=7, cost=cost, effect=2)
        data = data_of(edited(sample_snapshot("delivery"), levels, add("upgrade_levels", track="vehicle", level=8)))
        return data["formatVersion"], [(row["cost"], row["effect"]) for row in data["UPGRADE_LEVELS"][-2:]]

    assert with_cost(2**53) == (1, [(2**53, 2), (None, None)])
    assert with_cost(2**53 + 1) == (2, [("9007199254740993", 2), (None, None)])
    assert [row["cost"] for row in data_of(idle_game())["UPGRADE_LEVELS"]][:2] == ["0.1", "12.25"]


def test_a_decimal_weight_needs_the_second_format_and_a_whole_one_has_no_point():
    entry = add("loot_entries", loot_table="box", slot=1, currency="coin", weight="3.0")
    game = edited(
        sample_snapshot("delivery"), add("modules", module="loot"), add("loot_tables", id="box", name="x"), entry
    )
    assert b'"weight": 3,' in data_file(game) and data_of(game)["formatVersion"] == 1
    assert data_of(edited(game, change("loot_entries", ("box", 1), weight=2.5)))["formatVersion"] == 2


def test_the_schema_the_import_and_typescript_take_large_amounts(tmp_path):
    files = export_files(idle_game())
    data, schema = (json.loads(files[name]) for name in ("shop-data.json", "shop-data.schema.json"))
    jsonschema.validate(data, schema)
    data["MERCHANT_OFFERS"][0]["price"] = "1e26"
    assert not jsonschema.Draft202012Validator(schema).is_valid(data)
    assert not Read("*", files["shop-data.json"], idle_game()).plan.changes
    assert tsc(write_export(idle_game(), tmp_path), *AS_MODULES, "index.ts") == ""
    (tmp_path / "package.json").write_text('{"type": "module"}')
    body = """
        const buy = (held) => shop.buyFromMerchant({ offer: "drill", held });
        const [enough, short] = [given, shop.subtractAmounts(given, 1)].map(buy);
        return [enough.pay.amount, short.refusal, shop.upgradeTotalCost("typed", 1, 7), shop.upgradeCost("steps", 3)];
    """
    total = f"{2 * ODD + 1 + 2**54 + 1 + 12}.35"
    assert node(tmp_path, body, str(ODD)) == [str(ODD), "price", total, str(ODD + 6)]


def test_programs_of_the_first_version_compile_and_its_seeds_draw_the_same_loot(tmp_path):
    with ZipFile(RELEASED) as archive:
        archive.extractall(tmp_path, [name for name in archive.namelist() if "general-store" in name])
    old = (tmp_path / "exports" / "general-store").rename(tmp_path / "old")
    data = json.loads((old / "shop-data.json").read_text(encoding="utf-8"))
    new = write_export(Read("*", json.dumps(data), empty_snapshot()).after, tmp_path / "new")
    (new / "game.ts").write_text(OLD_PROGRAM)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    assert tsc(tmp_path, *AS_MODULES, "new/game.ts", "old/index.ts") == ""
    drawn = node(new, SAME_LOOT, {"data": data})
    assert drawn == node(old, SAME_LOOT, {"data": data}) and len({json.dumps(each) for each in drawn}) > 100
