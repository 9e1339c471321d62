"""What a programmer can write against the exported types."""

import re
import subprocess
from dataclasses import replace
from pathlib import Path

from bench.harness import made_up_items
from economy.export import export_files
from economy.modules.academy.simulate.tables import PERSONAS
from economy.tables.snapshot import Snapshot
from tests.building import TABLES, add, edited, sample_snapshot
from tests.typescript import TSC, tsc, write_export

EXPORT_PAGE = (Path(__file__).parents[3] / "docs" / "export.md").read_text(encoding="utf-8")
FOR_A_BUNDLER = ["--noEmit", "--module", "esnext", "--moduleResolution", "bundler", "--lib", "es2020"]
ORDINARY_CODE = """
import { ITEM_DEFS, SHOP_DATA, generateShopOffers, type ItemDef, type ItemId } from "./index.js";

const { ITEM_DEFS: items, ACADEMY_GOLD_BASIC_OFFERS: shelf, ACADEMY_GOLD_BASIC_PRICES: prices } = SHOP_DATA;
export const fiery = items.filter((item) => item.tags.includes("fire"));
export const twice = [...items, ...items.filter((item) => item.shopPool)];
export const pooled = items.map((item) => (item.shopPool ? item : undefined));
export const sorted = [...items].sort((a, b) => a.tier - b.tier);
const byId = new Map(items.map((item) => [item.id, item]));
export const offered = generateShopOffers({ floor: 1, biome: "forest", seed: 1 }).map(({ id }) => byId.get(id));
export const shelfPrices: number[] = shelf.map((id) => prices[id]);
export const allPrices: number[] = Object.values(prices);
export const priceOf = (item: ItemDef) => (shelf.includes(item.id) ? prices[item.id] : null);
export const first: "amulet.ember" = ITEM_DEFS[0].id;
// @ts-expect-error: no such item
export const slip: ItemId = "dagger.basik";
"""


def write_large_game(folder):
    """An export of 20,000 items, and game.ts beside it."""
    write_export(edited(sample_snapshot(), *(add("items", **values) for values in made_up_items(20_000))), folder)
    (folder / "game.ts").write_text(ORDINARY_CODE)
    return folder


def check_documented_command(compiler, game):
    """Runs the compile command of docs/export.md in the folder `game`, with `compiler` as its tsc."""

    def complaints():
        done = subprocess.run(["sh", "-ec", command], cwd=game, capture_output=True, text=True, check=False)
        assert bool(done.returncode) == bool(done.stdout), done.stderr
        return done.stdout

    lines = re.findall(r"^(?:echo .*tsconfig|npx tsc ).*", EXPORT_PAGE, re.MULTILINE)
    command = "\n".join(lines).replace("npx tsc", f"node '{compiler}' --skipDefaultLibCheck")
    (game / "src").mkdir()
    shop = write_export(sample_snapshot(), game / "src" / "shop")
    assert complaints() == ""
    (game / "tsconfig.json").write_text('{"files": ["missing.ts"]}')
    with (shop / "shop-data.ts").open("a") as data:
        data.write("export const slip: ItemId = 7;\n")
    assert re.findall(r"error (TS\d+)", complaints()) == ["TS2322"]


def test_ordinary_code_over_shop_data_compiles_at_twenty_thousand_items(tmp_path):
    assert tsc(write_large_game(tmp_path), *FOR_A_BUNDLER, "game.ts", large=True) == ""


def test_the_documented_command_checks_the_export_with_or_without_a_tsconfig(tmp_path):
    check_documented_command(TSC, tmp_path)


def test_each_constant_with_literal_types_points_to_shop_data(sample):
    source = export_files(sample)["shop-data.ts"].decode()
    tables = re.findall(r"^export const ([A-Z_]+) = ", source, re.MULTILINE)
    assert len(tables) == 11
    assert re.findall(r"`SHOP_DATA\.(\w+)`.*\*/\nexport const \1 = ", source) == tables


def test_a_table_that_is_added_to_the_export_is_plainly_typed(sample, tmp_path):
    schema = replace(sample.declared, tables={**TABLES, PERSONAS.name: replace(PERSONAS, constant="PERSONAS")})
    write_export(Snapshot(schema, sample.by_table), tmp_path)
    (tmp_path / "game.ts").write_text("""
        import { PERSONAS, type PersonaDef } from "./index.js";
        export const rows: typeof PERSONAS = [] as PersonaDef[];
        export const named = PERSONAS.filter((persona) => persona.name === "nobody");
    """)
    assert tsc(tmp_path, *FOR_A_BUNDLER, "game.ts") == ""
