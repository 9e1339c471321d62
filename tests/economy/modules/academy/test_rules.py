"""Each rule fires just past its line, and stays quiet just before it."""

import pytest

from economy.changes import plan_edits
from economy.checks.validation import validate
from tests.building import add, change, delete, edited, empty_snapshot, sample_snapshot


def item(id, category="weapon", **values):
    return add("items", id=id, name="시험", category=category, **values)


def step(number, **values):
    return change("wallet_ladder", number, **values)


def setting(key, value):
    return change("settings", key, value=value)


def bar(biome, *tags):
    return [add("biome_weights", biome=biome, tag=tag, percent=0) for tag in tags]


def wallet_text(text):
    return change("items", "item.wallet.ochl.s", description=text)


ERROR, WARNING = "error", "warning"
POOLED = {"shop_pool": True}
ORB = {"category": "chimera_orb", "shop_pool": True, "shop_basic": True}
SWAMP = add("biomes", id="swamp", name="늪")
ALL_BUT_ORBS = ("weapon", "armor", "accessory", "utility", "consumable")

# code -> (edits to the sample, severity, key, column)
FIRING = {
    "circle-forbidden-item": [
        *(
            ([item("x", category, **POOLED)], ERROR, "x", "shop_pool")
            for category in ("material", "scrap", "oopart", "wallet", "cosmetic")
        ),
        ([item("MAT.sword", **POOLED)], ERROR, "MAT.sword", "shop_pool"),
        ([item("item.wallet.x", **POOLED)], ERROR, "item.wallet.x", "shop_pool"),
        ([item("x", "consumable", stat_buff=True, **POOLED)], ERROR, "x", "shop_pool"),
        ([item("x", **ORB | {"shop_basic": False})], ERROR, "x", "shop_pool"),
        ([item("x", **ORB, tier=2)], ERROR, "x", "shop_pool"),
        ([item("x", **ORB, rarity="rare")], ERROR, "x", "shop_pool"),
        (
            [add("custom_categories", name="ore", counts_as="material"), item("x", "ore", **POOLED)],
            ERROR,
            "x",
            "shop_pool",
        ),
    ],
    "circle-price-missing": [([item("x", "utility", tier=4, **POOLED)], ERROR, "x", "circle_price")],
    "pool-too-small": [([SWAMP, *bar("swamp", *ALL_BUT_ORBS)], ERROR, "swamp", "id")],
    "gold-offer-not-basic": [
        ([add("gold_prices", item="sword.knight", price=500)], ERROR, "sword.knight", "item"),
        ([add("gold_prices", item="orb.slime", price=500)], ERROR, "orb.slime", "item"),
        ([change("items", "potion.basic", stat_buff=True, shop_pool=False)], ERROR, "potion.basic", "item"),
    ],
    "resale-profit": [([change("gold_prices", "dagger.basic", price=4)], ERROR, "dagger.basic", "price")],
    "sell-price-missing": [
        ([delete("material_prices", 2)], ERROR, "2", "gold"),
        ([item("x", tier=4)], ERROR, "4", "gold"),
    ],
    "retired-item": [([item("item.wallet.ochl.L", "wallet")], ERROR, "item.wallet.ochl.L", "id")],
    "ladder-shape": [
        ([delete("wallet_ladder", 8)], ERROR, "9", "step"),
        ([delete("wallet_ladder", 0)], ERROR, "0", "step"),
        ([step(0, cost=1)], ERROR, "0", "cost"),
        ([step(0, capacity=1)], ERROR, "0", "capacity"),
        ([step(5, capacity=600)], ERROR, "5", "capacity"),
        ([step(8, band="M")], ERROR, "8", "band"),
        ([step(8, band="")], ERROR, "8", "band"),
        ([step(8, pay_source="")], ERROR, "8", "pay_source"),
        ([step(1, pay_source="either")], ERROR, "1", "pay_source"),
        ([setting("walletMaxStep", 16)], ERROR, "16", "step"),
    ],
    "ladder-unpayable": [
        ([step(5, cost=601)], WARNING, "5", "cost"),
        ([step(5, cost=601, pay_source="wallet")], ERROR, "5", "cost"),
    ],
    "migration-shrinks": [([change("wallet_migrations", "s", legacy_capacity=401)], ERROR, "s", "step")],
    "carriage-unpayable": [
        ([change("carriage_passes", 24, price=151)], WARNING, "24", "price"),
        ([change("carriage_passes", 24, price=10_001)], ERROR, "24", "price"),
        ([change("carriage_passes", 24, price=1151), setting("walletMaxStep", 6)], ERROR, "24", "price"),
    ],
    "ladder-cost-falls": [([step(6, cost=559)], WARNING, "6", "cost")],
    "first-unlock-pace": [([step(1, cost=138)], WARNING, "1", "cost"), ([step(1, cost=277)], WARNING, "1", "cost")],
    "item-never-offered": [
        ([item("x", weight=0, **POOLED)], WARNING, "x", "weight"),
        ([item("x", min_floor=31, **POOLED)], WARNING, "x", "min_floor"),
        ([item("x", tier=3, max_floor=4, **POOLED)], WARNING, "x", "tier"),
        (
            [item("x", tags="cursed", **POOLED)]
            + [row for biome in ("forest", "forge", "glacier", "library") for row in bar(biome, "Cursed")],
            WARNING,
            "x",
            "tags",
        ),
    ],
    "biome-tag-unused": [
        (bar("forest", "frsot"), WARNING, "forest/frsot", "tag"),
        (bar("forest", "material"), WARNING, "forest/material", "tag"),
    ],
    "ladder-not-on-sale": [([setting("walletMaxStep", 0)], WARNING, "walletMaxStep", "value")],
    "material-unsellable": [([item("ore", "material"), item("dust", "material")], WARNING, None, None)],
    "scrap-sellable": [([item("mat.bolt", "scrap")], WARNING, "mat.bolt", "id")],
    "wallet-wording": [
        ([wallet_text(text)], WARNING, "item.wallet.ochl.s", "description")
        for text in ("Carried into every run.", "Keep it in your backpack", "배낭에 넣어 둡니다.", "들고 다니는 지갑")
    ],
    "unconfirmed-values": [([change("gear_prices", 1, source="placeholder")], WARNING, None, None)],
}
QUIET = {
    "circle-forbidden-item": [
        [item("x", "material")],
        [item("x", **ORB, rarity="uncommon")],
        [item("x", stat_buff=True, **POOLED), item("matador", **POOLED)],
    ],
    "circle-price-missing": [[item("x", "utility", tier=4, circle_price=0, **POOLED), item("y", "utility", tier=4)]],
    "pool-too-small": [[SWAMP, *bar("swamp", *ALL_BUT_ORBS), setting("shopSlots", 3)]],
    "gold-offer-not-basic": [[add("gold_prices", item="rope.silk", price=9)]],
    "resale-profit": [[change("gold_prices", "dagger.basic", price=5), change("gold_prices", "potion.basic", price=1)]],
    "sell-price-missing": [[item("x", "utility", tier=4)]],
    "retired-item": [[item("item.wallet.ochl.xl", "wallet")]],
    "ladder-shape": [[step(5, capacity=601), step(7, band="M"), setting("walletMaxStep", 6)]],
    "ladder-unpayable": [
        [step(5, cost=600, pay_source="wallet")],
        [step(5, cost=700, pay_source="vault")],
        [step(8, cost=1800, pay_source="wallet"), setting("walletMaxStep", 7)],
    ],
    "migration-shrinks": [[change("wallet_migrations", "s", step=4)]],
    "carriage-unpayable": [[change("carriage_passes", 6, price=150)]],
    "ladder-cost-falls": [[step(6, cost=560)]],
    "first-unlock-pace": [[step(1, cost=139)], [step(1, cost=276)]],
    "item-never-offered": [[item("x", weight=0), item("y", tier=3, max_floor=5, **POOLED)]],
    "biome-tag-unused": [bar("forest", "FROST", "utility")],
    "ladder-not-on-sale": [[setting("walletMaxStep", 1)]],
    "material-unsellable": [[item("MAT.ore", "material"), item("bolt", "scrap")]],
    "scrap-sellable": [[item("scrap.bolt", "scrap")]],
    "wallet-wording": [
        [wallet_text(text)]
        for text in ("Never carried into a run.", "배낭에 들어가지 않습니다.", "소지금을 보관합니다.")
    ],
    "unconfirmed-values": [[change("gear_prices", 1, gold=6)]],
}


def raised(code, steps):
    known = {(finding.name, finding.severity) for finding in validate(sample_snapshot())}
    findings = validate(edited(sample_snapshot(), *steps))
    return [each for each in findings if each.code == code and (each.name, each.severity) not in known]


FIRING_CASES = [(code, *case) for code, cases in FIRING.items() for case in cases]


@pytest.mark.parametrize(("code", "steps", "severity", "key", "column"), FIRING_CASES)
def test_a_rule_fires_on_its_cell_and_its_mend_clears_it(code, steps, severity, key, column):
    [finding] = raised(code, steps)
    assert (finding.severity, finding.key, finding.column) == (severity, key, column)
    assert all(str(part).endswith(".") for part in (finding.problem, finding.effect, finding.advice))
    if finding.mend:
        broken = edited(sample_snapshot(), *steps)
        mended = plan_edits(broken, validate(broken).named(finding.name).mend.edits).after
        assert validate(mended).named(finding.name) is None


@pytest.mark.parametrize(("code", "steps"), [(code, steps) for code, cases in QUIET.items() for steps in cases])
def test_a_rule_stays_quiet(code, steps):
    assert raised(code, steps) == []


def test_the_sample_has_only_the_warnings_that_the_design_earns(sample):
    findings = validate(sample)
    assert findings.errors == []
    assert {finding.code for finding in findings} == {"ladder-unpayable", "unconfirmed-values"}
    unpayable = [int(finding.key) for finding in findings if finding.code == "ladder-unpayable"]
    assert unpayable == [2, 3, 4, 11, 12, 13, 14, 15]


def test_a_game_with_no_biome_cannot_be_exported():
    assert ("pool-too-small", None) in [(finding.code, finding.key) for finding in validate(empty_snapshot()).errors]


def test_the_buttons_take_a_new_game_from_its_items_and_prices_to_no_errors():
    items = [*(item(f"sword{number}") for number in range(4)), item("mat.ore", "material")]
    prices = add("tiers", tier=1, price=20), add("gear_prices", tier=1, gold=5), add("material_prices", star=1, gold=4)
    snapshot, pressed = edited(empty_snapshot(), SWAMP, *items, *prices), []
    while errors := validate(snapshot).errors:
        pressed.append(str(errors[0].mend.label))
        snapshot = plan_edits(snapshot, errors[0].mend.edits).after
    assert pressed == ["Put all that may be sold in the pool", "Weigh every tier alike", "Add step 0"]


def test_a_thin_pool_is_one_finding_for_each_run_of_floors():
    filler = item("x", **ORB, min_floor=10, max_floor=19)
    findings = raised("pool-too-small", [SWAMP, *bar("swamp", *ALL_BUT_ORBS), filler])
    assert [str(finding.problem) for finding in findings] == [
        "In 늪 (swamp), on floors 1–9, the pool falls to 3 for 4 slots.",
        "In 늪 (swamp), on floors 20–30, the pool falls to 3 for 4 slots.",
    ]


def test_a_pool_that_only_arcane_empties_is_too_small_too():
    steps = [change("tiers", tier, arcane_percent=0) for tier in (1, 2)]
    assert "floors 1–4 with arcane" in str(raised("pool-too-small", steps)[0].problem)


def test_an_accepted_warning_comes_back_when_its_values_change(sample):
    finding = validate(sample).warnings[0]
    accepted = edited(
        sample, add("accepted_warnings", finding=finding.name, reason="meant", fingerprint=finding.fingerprint)
    )
    assert validate(accepted).named(finding.name).accepted_because == "meant"
    assert validate(edited(accepted, step(9, cost=1901))).named(finding.name).accepted
    assert not validate(edited(accepted, step(2, cost=241))).named(finding.name).accepted


def test_an_error_cannot_be_accepted_by_typing_a_row(sample):
    broken = edited(sample, change("items", "mat.iron", shop_pool=True))
    [error] = validate(broken).errors
    typed = edited(broken, add("accepted_warnings", finding=error.name, reason="no", fingerprint=error.fingerprint))
    assert len(validate(typed).errors) == 1
