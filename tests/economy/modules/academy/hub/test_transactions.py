from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from economy.modules.academy import hub as transactions
from economy.modules.academy.hub import HOUR, Hub, Packed, Refusal, Stack, from_save, to_save
from economy.modules.academy.wallet import capacity_at
from tests.building import change, delete, edited, sample_snapshot
from tests.economy.modules.academy.hub.playing import random_game

MATERIALS = Hub(warehouse=(Stack("mat.hide", 30), Stack("mat.ink", 12), Stack("mat.stardust", 3)))
FULL = Hub(gold=9000, warehouse=(Stack("potion.basic", 4), *[Stack("sword.knight")] * 47))


def refusal(transaction, *arguments):
    with pytest.raises(Refusal) as caught:
        transaction(*arguments)
    return caught.value.code


def test_the_materials_sell_for_312_gold_and_for_156_at_the_lower_prices(sample):
    lower = edited(sample, *(change("material_prices", star, gold=gold) for star, gold in ((1, 2), (2, 5), (3, 12))))
    assert transactions.bulk_sale(sample, MATERIALS, 3, False, 2) == Hub(gold=312)
    assert transactions.bulk_sale(lower, MATERIALS, 3, False, 2) == Hub(gold=156)


def test_a_partial_sale_keeps_the_row(sample):
    hub = transactions.sell_stack(sample, MATERIALS, 1, 5)
    assert (hub.gold, hub.warehouse) == (50, (Stack("mat.hide", 30), Stack("mat.ink", 7), Stack("mat.stardust", 3)))
    assert transactions.sell_stack(sample, hub, 1, 7).warehouse == (Stack("mat.hide", 30), Stack("mat.stardust", 3))
    assert refusal(transactions.sell_stack, sample, hub, 1, 8) == "stack-short"


def test_a_bulk_sale_goes_up_to_a_star_takes_gear_on_request_and_is_confirmed_twice(sample):
    hub = replace(MATERIALS, warehouse=(*MATERIALS.warehouse, Stack("sword.knight"), Stack("sword.dawn")))
    assert transactions.bulk_sale(sample, hub, 2, False, 2).gold == 240
    assert transactions.bulk_sale(sample, hub, 2, True, 2) == Hub(
        252, warehouse=(Stack("mat.stardust", 3), Stack("sword.dawn"))
    )
    assert refusal(transactions.bulk_sale, sample, hub, 2, True, 1) == "not-confirmed"


@pytest.mark.parametrize(
    ("stack", "code"),
    [
        (Stack("item.wallet.ochl.s"), "wallet-item"),
        (Stack("orb.slime", hatch_ready_at=0), "unhatched-orb"),
        (Stack("mat.unknown"), "unregistered-item"),
        (Stack("scrap.gear"), "not-bought"),
        (Stack("oopart.engine"), "not-bought"),
    ],
)
def test_what_never_sells(sample, stack, code):
    hub = Hub(warehouse=(stack,))
    assert refusal(transactions.sell_stack, sample, hub, 0, 1) == code
    assert refusal(transactions.bulk_sale, sample, hub, 3, True, 2) == "nothing-to-sell"


def test_a_full_warehouse_takes_only_what_fits_an_open_stack(sample):
    assert transactions.buy_basic(sample, FULL, "potion.basic").warehouse[0] == Stack("potion.basic", 5)
    assert refusal(transactions.buy_basic, sample, FULL, "potion.basic", 2) == "warehouse-full"
    assert refusal(transactions.buy_basic, sample, FULL, "dagger.basic") == "warehouse-full"
    assert refusal(transactions.buy_basic, sample, Hub(gold=219), "dagger.basic") == "gold-short"
    assert transactions.buy_basic(sample, Hub(gold=220), "DAGGER.basic") == Hub(warehouse=(Stack("dagger.basic"),))


def test_step_1_is_paid_from_the_vault_and_later_ones_from_either(sample):
    assert refusal(transactions.upgrade_wallet, sample, Hub(vault=500), "wallet") == "wrong-source"
    assert transactions.upgrade_wallet(sample, Hub(vault=500), "vault") == Hub(vault=330, step=1)
    assert refusal(transactions.upgrade_wallet, sample, Hub(wallet=150, step=1), "wallet") == "wallet-too-small"
    assert transactions.upgrade_wallet(sample, Hub(wallet=600, step=4), "wallet") == Hub(wallet=40, step=5)


def test_up_to_step_6_the_ladder_takes_in_2460(sample):
    early_access, hub = edited(sample, change("settings", "walletMaxStep", value=6)), Hub(vault=10_000)
    for _ in range(6):
        hub = transactions.upgrade_wallet(early_access, hub, "vault")
    assert hub.vault == 10_000 - 2460
    assert refusal(transactions.upgrade_wallet, early_access, hub, "vault") == "top-step"
    assert (
        refusal(transactions.upgrade_wallet, edited(sample, delete("wallet_ladder", 7)), hub, "vault") == "no-such-step"
    )


@pytest.mark.parametrize(("price", "needed"), [(90, 1), (160, 2), (280, 3)])
def test_a_pass_needs_a_wallet_that_holds_its_price(sample, price, needed):
    snapshot = edited(sample, change("carriage_passes", 6, price=price))
    assert transactions.buy_pass(snapshot, Hub(vault=1000), 6, 0).vault == 1000 - price
    for step in (1, 2, 3):
        hub = transactions.transfer_ochl(snapshot, Hub(vault=1000, step=step), 1000, "deposit")
        if step < needed:
            assert refusal(transactions.buy_pass, snapshot, hub, 6, 0) == "wallet-too-small"
        else:
            assert transactions.buy_pass(snapshot, hub, 6, 0).wallet == hub.wallet - price


def test_three_passes_at_once_until_one_runs_out(sample):
    hub = Hub(vault=1000)
    for hours in (6, 12, 24):
        hub = transactions.buy_pass(sample, hub, hours, 0)
    assert refusal(transactions.buy_pass, sample, hub, 6, 6 * HOUR - 1) == "too-many-carriages"
    assert [each.ends_at // HOUR for each in transactions.buy_pass(sample, hub, 6, 6 * HOUR).carriages] == [12, 24, 12]


def test_a_run_from_setting_out_to_settling(sample):
    home = Hub(vault=300, wallet=150, step=1, warehouse=(Stack("dagger.basic"), Stack("sword.knight")))
    hub = transactions.set_out(sample, home, 200)
    assert (hub.vault, hub.run.reserve, hub.run.backpack) == (100, 200, (Packed("dagger.basic", 1, True),))
    assert refusal(transactions.transfer_ochl, sample, hub, 10, "withdraw") == "on-a-run"
    hub = transactions.reroll(
        sample, transactions.reroll(sample, transactions.enter_circle(sample, hub, 3, "forest", 7))
    )
    offer = transactions.circle_offers(sample, hub.run.circle)[0]
    hub = transactions.collect(transactions.buy_offer(sample, hub, 0), 138, [("mat.hide", 4)])
    assert refusal(transactions.buy_offer, sample, hub, 0) == "sold-out"
    warehouse = (*home.warehouse, Stack(offer.item.id), Stack("mat.hide", 4))
    assert transactions.return_home(sample, hub) == replace(
        home, vault=300 - 5 - 8 - offer.price + 138, warehouse=warehouse
    )


def test_ruins_have_no_circle(sample):
    assert (
        refusal(transactions.enter_circle, sample, transactions.set_out(sample, Hub(), 0, True), 1, "forest", 1)
        == "no-circle-in-ruins"
    )


def test_loot_that_does_not_fit_is_lost(sample):
    hub = transactions.collect(transactions.set_out(sample, FULL, 0), 0, [("potion.basic", 3), ("mat.hide", 9)])
    assert transactions.lost_on_return(sample, hub) == [Stack("potion.basic", 2), Stack("mat.hide", 9)]
    assert transactions.return_home(sample, hub).warehouse == (Stack("potion.basic", 5), *FULL.warehouse[1:])


@pytest.mark.parametrize(
    ("step", "tier", "items", "expected"),
    [(0, "s", "", 3), (0, "m", "", 6), (0, "s", "m", 6), (0, None, "s", 3), (9, "m", "s", 9), (1, None, "l", 1)],
)
def test_an_old_save_takes_the_highest_step_and_loses_its_wallet_items(sample, step, tier, items, expected):
    wallets = [Stack(f"item.wallet.ochl.{each}") for each in items]
    old = Hub(wallet=120, step=step, legacy_tier=tier, warehouse=(*wallets, Stack("mat.hide")))
    assert transactions.migrate_wallets(sample, old) == Hub(wallet=120, step=expected, warehouse=(Stack("mat.hide"),))


def all_ochl(hub):
    return hub.vault + hub.wallet + (hub.run.reserve if hub.run else 0)


@given(st.integers(0, 10**9))
def test_random_play_keeps_the_invariants(seed):
    sample, saved = sample_snapshot(), None
    for before, move, after in random_game(sample, seed):
        if saved:
            assert to_save(before) == saved, "a refused move changed the hub"
        saved = to_save(before) if isinstance(after, Refusal) else None
        if isinstance(after, Refusal):
            assert "{" not in str(after.message)
            continue
        assert min(after.gold, after.vault, after.wallet, after.run.reserve if after.run else 0) >= 0
        assert after.wallet <= capacity_at(sample, after.step)
        assert len(after.warehouse) <= 48
        assert all(stack.qty > 0 for stack in after.warehouse)
        assert len(after.carriages) <= 3
        assert from_save(to_save(after)) == after
        if move[0] in ("transferOchl", "setOut", "returnHome", "buyBasic", "sellStack", "bulkSale"):
            assert all_ochl(after) == all_ochl(before)
        if before.run:
            assert (after.wallet, after.gold) == (before.wallet, before.gold)
