"""A bad argument gets the same words from C# as from TypeScript."""

from tests.building import sample_snapshot
from tests.csharp import game, program, write_csharp
from tests.economy.modules.test_three_languages import in_typescript
from tests.economy.modules.vector_games import with_every_module

_SHOP = {"floor": 1, "biome": "forest", "seed": 1}
CALLS = {
    "academy": [
        *(["generateShopOffers", _SHOP | bad] for bad in ({"floor": 31}, {"biome": "sea"}, {"seed": 2**32})),
        ["generateShopOffers", _SHOP | {"biome": None}],
        ["rerollCost", -1],
        ["itemPrice", 9],
        ["walletUpgradeCost", -1],
        ["transferHubWalletOchl", 1, 1, 9, -5, "deposit"],
    ],
    "delivery": [
        ["addCurrency", "toString", 1, 1],
        ["spendCurrency", "coin", 1, -1.5],
        ["upgradeCost", "vehicle", 0],
        ["upgradeTotalCost", "vehicle", 5, 4],
        ["affordableUpgrades", "vehicle", 1, -1],
        ["earnerIncome", "bicycle", 1, {"prestiges": -1}],
        ["upgradeOrSave", None, 1, 5],
    ],
    "general-store": [
        ["rollLoot", {"table": "constructor", "seed": 1}],
        ["rollLoot", {"table": "seal_roulette", "seed": -1}],
        ["lootOdds", {"table": "seal_roulette", "coupon": "x"}],
        ["trackDay", "monthly", 1, 8],
        ["missionResult", "none", 1],
        ["purchasesLeft", "gold.pouch", -1],
    ],
}


def test_it_names_the_cause(tmp_path):
    given = [game(sample_snapshot(name), calls) for name, calls in CALLS.items()]
    said = program(write_csharp(with_every_module(), tmp_path / "csharp"))(given, "de-DE")
    assert all(isinstance(each, str) and each.endswith(".") for answers in said for each in answers)
    assert said == in_typescript(given, tmp_path)
