"""What the modules declare to the export is true."""

import json
from pathlib import Path

import economy
from economy.export.contents import constants_of
from economy.export.runtime_part import Runtime
from economy.modules import built_in_schema
from tests.building import MODULES, add, edited
from tests.odd_data import odd_snapshot
from tests.typescript import AS_MODULES, tsc

ECONOMY = Path(economy.__file__).parent


def test_the_runtimes_compile_where_they_lie_and_have_exactly_the_functions_declared(tmp_path):
    runtimes = built_in_schema().parts(Runtime)
    paths = {"export/typescript/outline.ts", *(path for runtime in runtimes for path in runtime.sources)}
    modules = [json.dumps(str((ECONOMY / path).with_suffix(".js"))) for path in sorted(paths)]
    (tmp_path / "all.ts").write_text("".join(f"export * from {module};\n" for module in modules))
    checks = [
        f"const {each.prefix}: Record<keyof ReturnType<typeof all.create{each.prefix}Functions>, 0> = "
        f"{json.dumps(dict.fromkeys(each.functions.split(), 0))};\n"
        for each in runtimes
    ]
    (tmp_path / "check.ts").write_text('import * as all from "./all.js";\n' + "".join(checks))
    assert tsc(tmp_path, "--noEmit", *AS_MODULES, "check.ts") == ""


def test_the_first_versions_constants_never_change():
    snapshot = edited(odd_snapshot(), *(add("modules", module=name) for name in MODULES if name != "items"))
    assert {constant.name for constant in constants_of(snapshot) if constant.in_first_version} == {
        *("formatVersion", "offerAlgorithm", "ITEM_DEFS", "ACADEMY_GOLD_BASIC_OFFERS", "ACADEMY_GOLD_BASIC_PRICES"),
        *("BALANCE", "OCHL_WALLET_LADDER", "WALLET_MIGRATIONS", "CARRIAGE_PASSES", "BIOMES", "BIOME_WEIGHTS"),
        *("FLOOR_WEIGHTS", "TIERS", "CURRENCIES", "UPGRADE_TRACKS", "UPGRADE_LEVELS", "EARNERS", "REWARD_TRACKS"),
        *("TRACK_REWARDS", "MISSIONS", "STAGES", "STAGE_STARS", "LOOT_TABLES", "LOOT_ENTRIES", "LOOT_COUPONS"),
        *("NEVER_DROPS", "MERCHANT_CATEGORIES", "MERCHANT_OFFERS"),
        *("CUSTOM_COLUMNS", "CUSTOM_CATEGORIES", "CUSTOM_RARITIES", "MODULES"),
    }
